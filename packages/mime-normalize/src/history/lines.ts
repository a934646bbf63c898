import { fold } from "../characters.ts";
import { patchRanges } from "./patches.ts";

export interface Line {
  readonly raw: string;
  /** "code" is a line of a closed code fence or of a patch. */
  readonly kind: "blank" | "quote" | "code" | "text";
  /** Folded, without quote marks. Empty for a line too long to be a client's wording. */
  readonly words: string;
}

// Past either limit the rest of a body counts as one line, which bounds the work on any mail.
const MAX_SCANNED_LINES = 20_000;
const MAX_SCANNED_CHARACTERS = 512 * 1024;
const MAX_WORDING_LENGTH = 1000;

// ">From " is how an mbox escapes the sender's own "From ".
const QUOTE_MARKS = /^ {0,3}[>＞](?!From |=)[>＞ ]*/;
const FENCE = /^\s{0,8}(`{3,}(?!.*`)|~{3,})(.*)/;
// Some phone clients put the opening of history on one line with the sender's words, or with the history itself.
const GLUED_OPENING = new RegExp(
  [
    /(?<!-)-{4,20} ?Original [Mm]essage ?-{4,20}(?=From:)/,
    /(?<=[\w.!?])-{4,20} ?Original [Mm]essage ?-{4,20}$/,
    /(?<=[^\s-] ?)-{3} On [A-Z\d][^@]{8,160}@\S{1,80} wrote:$/,
    /On (?<=(?:^ {0,8}|[.!?] ?|\w)On )(?:[A-Z][a-z]{2,8},? ){1,2}\d[^@]{8,160}@\S{1,80} wrote:(?=\s{2}|\s?$)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
);

/** The lines of a body, with an opening that a client glued to other text on a line of its own. */
export function readLines(body: string): Line[] {
  return scanLines(body).flatMap(unglue);
}

/** The lines of a body as they stand. */
export function scanLines(body: string): Line[] {
  const rawLines: string[] = [];
  let start = 0;
  while (start < body.length && start < MAX_SCANNED_CHARACTERS && rawLines.length < MAX_SCANNED_LINES) {
    const lineEnd = body.indexOf("\n", start);
    const end = lineEnd < 0 ? body.length : lineEnd;
    rawLines.push(body.slice(start, end));
    start = end + 1;
  }
  const lines = rawLines.map(readLine);
  for (const patch of patchRanges(rawLines)) markAsCode(lines, patch.start, patch.end);
  markFences(lines);
  const rest = body.slice(start);
  if (rest) lines.push({ raw: rest, kind: /^[^>\n]/m.test(rest) ? "code" : "quote", words: "" });
  return lines;
}

function readLine(raw: string): Line {
  const marks = QUOTE_MARKS.exec(raw)?.[0] ?? "";
  const isLong = raw.length > MAX_WORDING_LENGTH;
  // QQ Mail leaves this entity in its plain text.
  const words = isLong ? "" : fold(raw.slice(marks.length).replaceAll("&nbsp;", " "));
  if (marks) return { raw, kind: "quote", words };
  const isFilled = isLong ? raw.trim() !== "" : words !== "";
  return { raw, kind: isFilled ? "text" : "blank", words };
}

function unglue(line: Line): Line | Line[] {
  const glued = line.kind === "text" && line.raw.length <= MAX_SCANNED_CHARACTERS && GLUED_OPENING.exec(line.raw);
  if (!glued) return line;
  const pieces = [line.raw.slice(0, glued.index), glued[0], line.raw.slice(glued.index + glued[0].length)];
  const filled = pieces.filter((piece) => piece.trim());
  return filled.length > 1 ? filled.map(readLine) : line;
}

function markAsCode(lines: Line[], start: number, end: number): void {
  for (let at = start; at < end; at++) lines[at] = { raw: lines[at]?.raw ?? "", kind: "code", words: "" };
}

function markFences(lines: Line[]): void {
  let open: { at: number; marks: string } | undefined;
  for (const [at, line] of lines.entries()) {
    const [, marks, info] = (line.words && FENCE.exec(line.raw)) || [];
    if (!marks) continue;
    if (!open) open = { at, marks };
    else if (marks.startsWith(open.marks) && !info?.trim()) {
      markAsCode(lines, open.at, at + 1);
      open = undefined;
    }
  }
}

export function isRule(line: Line | undefined): boolean {
  return line?.kind === "text" && /^(?:[-_=*~—─━] ?){2,}$/.test(line.words);
}

export function skipBlanks(lines: readonly Line[], from: number): number {
  let at = from;
  while (lines[at]?.kind === "blank") at++;
  return at;
}

export function joinLines(lines: readonly Line[]): string {
  return lines.map((line) => line.raw).join("\n");
}

/** Joins lines without the blank ones at both ends. The white space that ends a patch is part of it, and stays. */
export function textOf(lines: readonly Line[]): string {
  const isFilled = (line: Line) => line.kind !== "blank";
  const filled = lines.slice(Math.max(lines.findIndex(isFilled), 0), lines.findLastIndex(isFilled) + 1);
  const text = joinLines(filled);
  const last = filled.at(-1);
  if (last?.kind !== "code") return text.trimEnd();
  // The unscanned rest of a long body comes with its final line break.
  return last.raw.endsWith("\n") ? text.slice(0, -1) : text;
}
