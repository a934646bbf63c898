import { withLineFeeds } from "../headers.ts";
import { Unreadable } from "../unreadable.ts";

const COMPOUND_FILE_START = "d0cf11e0a1b11ae1";
/** A byte order mark, or two ASCII characters of two bytes each. */
const UTF16_START = /^(?:fffe|feff|(?:[2-7].00){2}|(?:00[2-7].){2})/;
const UTF8_MARK = "efbbbf";

const LINE_FEED = 0x0a;
const DASH = 0x2d;
/** A mail of 10 MB in base64 has 137,000 lines. */
const PREVIEW_LINES = 150_000;
const PREVIEW_BYTES = 12 * 1024 * 1024;

/** The bytes of a mail, however an editor saved them. Throws for a file that is no mail. */
export function asMailSource(file: Buffer): Buffer {
  const start = file.toString("hex", 0, 8);
  if (start === COMPOUND_FILE_START) {
    throw new Unreadable("it is an Outlook .msg file or another Office file", "save the mail as an .eml file");
  }
  if (UTF16_START.test(start)) {
    throw new Unreadable("it is saved as UTF-16", "save the mail's source unchanged, as an .eml file");
  }
  return withLineFeeds(start.startsWith(UTF8_MARK) ? file.subarray(UTF8_MARK.length / 2) : file);
}

/** As many whole lines as can be split into parts quickly. The splitter's work grows with their number. */
export function previewedLines(file: Buffer): Buffer {
  const source = file.subarray(0, PREVIEW_BYTES);
  let end = 0;
  for (let cost = 0; cost < PREVIEW_LINES; ) {
    const next = source.indexOf(LINE_FEED, end) + 1;
    if (next === 0) return end === 0 ? source.subarray(0, PREVIEW_LINES) : source;
    // A line that may be a boundary is compared with that of every part around it.
    cost += source[end] === DASH || source[end + 1] === DASH ? next - end : 1;
    if (cost < PREVIEW_LINES) end = next;
  }
  return source.subarray(0, end);
}
