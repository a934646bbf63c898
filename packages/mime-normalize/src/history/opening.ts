import { FORWARDED_MESSAGE, ORIGINAL_MESSAGE } from "../wording/history.ts";
import { attributionAt } from "./attribution.ts";
import { headerBlockAt } from "./header-block.ts";
import { type Line, skipBlanks } from "./lines.ts";
import { notesBlockAt } from "./notes-block.ts";

/** The lines with which a client introduces an earlier mail. */
export interface Opening {
  /** The line after its last. */
  readonly end: number;
  /**
   * - "client": only a mail client writes this.
   * - "likely": a person could have pasted it.
   * - "possible": a person could have typed it.
   * - "faint": it means nothing unless a quote follows.
   */
  readonly certainty: "client" | "likely" | "possible" | "faint";
  /** The words that name who wrote the earlier mail, if any do. */
  readonly author: string;
  /** It reads like the source of a mail. */
  readonly raw?: boolean;
}

const DASHES = "[-_=—‐─*]";
const SEPARATOR = new RegExp(`^${DASHES}{2,} ?(?:${ORIGINAL_MESSAGE.source}) ?${DASHES}{2,}$`, "iu");
const BARE_SEPARATOR = new RegExp(`^(?:${ORIGINAL_MESSAGE.source})$`, "iu");
const FORWARD = new RegExp(
  `^(?:${DASHES}{2,} ?(?:${FORWARDED_MESSAGE.source}) ?${DASHES}*|(?:${FORWARDED_MESSAGE.source}) ?:)$`,
  "iu",
);
/** Notes sums a mail up above its header block: "Ann Lee---01/05/2026 10:00:00---The first words". */
const NOTES_SUMMARY = /\S ?---\d[\d./-]{7,9} [\d:]{5,8}(?: [AP]M)?---/;
const CERTAINTY = { "date-and-address": "likely", date: "possible", none: "faint" } as const;

export function isForwardMarker(line: Line): boolean {
  return FORWARD.test(line.words);
}

export function openingAt(lines: readonly Line[], start: number): Opening | undefined {
  const words = lines[start]?.words;
  if (!words) return undefined;
  if (NOTES_SUMMARY.test(words)) {
    const details = detailsAt(lines, skipBlanks(lines, start + 1));
    if (details) return { ...details, certainty: "client" };
  }
  const dashed = SEPARATOR.test(words);
  if (!dashed && !BARE_SEPARATOR.test(words)) return detailsAt(lines, start);
  const next = skipBlanks(lines, start + 1);
  const details = lines[next]?.kind === lines[start]?.kind ? detailsAt(lines, next) : undefined;
  if (details) return { end: details.end, certainty: "client", author: details.author };
  // "--- original ---" alone is how people head the first half of a comparison.
  return dashed && !/^\W*original\W*$/i.test(words) ? { end: start + 1, certainty: "likely", author: "" } : undefined;
}

function detailsAt(lines: readonly Line[], start: number): Opening | undefined {
  const block = headerBlockAt(lines, start);
  if (block) return { ...block, certainty: block.summary ? "client" : "likely" };
  const notesBlock = notesBlockAt(lines, start);
  if (notesBlock) return { ...notesBlock, certainty: "client" };
  const attribution = attributionAt(lines, start);
  return attribution && { ...attribution, certainty: CERTAINTY[attribution.evidence] };
}
