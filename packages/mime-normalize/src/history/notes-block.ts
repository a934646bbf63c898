import { fold } from "../characters.ts";
import { ADDRESS, DATE, TIME } from "./attribution.ts";
import { roleOfLabel } from "./header-block.ts";
import { type Line, skipBlanks } from "./lines.ts";

export interface NotesBlock {
  /** The line after its last. */
  readonly end: number;
  readonly author: string;
}

const MAX_LINES = 30;
const MAX_LINES_ABOVE_DATE = 5;
const CELL_GAP = /\t| {2,}|\|/;
const NAME = String.raw`(?:"[^"]{1,80}"|[\p{Lu}\p{Lo}][\p{L}.'’,-]*(?: [\p{Lu}\p{Lo}][\p{L}.'’,-]*){0,3})`;
/** "Ann Lee", "Ann Lee/London/Example@Example" or "Ann Lee <ann@example.com>", which R5 follows with the date. */
const SENDER = new RegExp(String.raw`^(?:${NAME}(?:/[^/]{1,40}){0,5} ?)?(?:<?\S+@\S+)?(?: (?:on|am) \d.{8,24})?$`, "u");
const DATE_ALONE = /^\d[\d ./:-]{9,20}(?: ?[A-Z][A-Z\d]{1,3}){0,2}$/;

/**
 * The table that Lotus Notes puts above the mail that it answers. The sender and the date have no label, and the
 * other labels stand above or beside their values, often without a colon.
 */
export function notesBlockAt(lines: readonly Line[], start: number): NotesBlock | undefined {
  const dated = dateLine(lines, start);
  if (dated === undefined) return undefined;
  let hasRecipient = false;
  for (let at = start; at < start + MAX_LINES; at++) {
    const cells = cellsOf(lines[at]);
    const roles = cells.map((cell) => roleOfLabel(cell.replace(/ ?:.*/, "")));
    if (roles.includes("from")) return undefined;
    hasRecipient ||= roles.includes("recipient");
    if (!hasRecipient || at < dated || !roles.includes("subject")) continue;
    const valueIsBelow = roles.at(-1) === "subject" && !/: ?\S/.test(cells.at(-1) ?? "") && lines[at + 1]?.words;
    const author = lines.slice(start, dated + 1).map(({ words }) => words);
    return { end: valueIsBelow ? at + 2 : at + 1, author: author.join(" ") };
  }
  return undefined;
}

/** The line with the date, if the lines from `start` on are a sender and the time of their mail. */
function dateLine(lines: readonly Line[], start: number): number | undefined {
  const isDated = (text: string) => DATE.test(text) && TIME.test(text);
  const above = lines.slice(start, start + MAX_LINES_ABOVE_DATE + 1);
  const offset = above.findIndex(({ words }) => isDated(words));
  if (offset < 0) return undefined;
  const [sender = ""] = cellsOf(lines[start]);
  if (!sender || !SENDER.test(sender)) return undefined;
  if (offset === 0 && isDated(sender)) return ADDRESS.test(sender) || sender.includes("/") ? start : undefined;
  if (!cellsOf(above[offset]).some((cell) => DATE_ALONE.test(cell))) return undefined;
  if (ADDRESS.test(sender) || sender.includes("/")) return start + offset;
  // A bare name may be the signature of whoever replies.
  const [below = ""] = cellsOf(lines[start + 1]);
  return skipBlanks(lines, start + 1) === start + offset || below.startsWith("<") ? start + offset : undefined;
}

function cellsOf(line: Line | undefined): string[] {
  if (!line?.words) return [];
  const cells = line.raw.replace(/^[> ]*/, "").split(CELL_GAP);
  return cells.map(fold).filter(Boolean);
}
