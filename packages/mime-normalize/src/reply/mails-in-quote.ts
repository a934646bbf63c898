import { WRAPPED_LINE_LENGTH } from "../banner.ts";
import { isRule, joinLines, type Line, readLines, skipBlanks } from "../history/lines.ts";
import { isForwardMarker, type Opening, openingAt } from "../history/opening.ts";
import { FURTHER_HEADER } from "../wording/history.ts";
import { lettersOf } from "./words.ts";

/** One of the mails that a quote strings together. */
export interface QuotedMail {
  /** The attribution or header block above it. */
  readonly opening: readonly Line[];
  readonly body: readonly Line[];
}

/** Cuts a quote at the openings of its mails, newest first. The last of `maxMails` holds all that is left. */
export function mailsInQuote(quoted: string, sent: string, maxMails: number): QuotedMail[] {
  const lines = readLines(quoted);
  const isOurs = orderedSearchIn(sent);
  const mails: QuotedMail[] = [];
  let start = 0;
  let bodyStart = 0;
  const close = (end: number) =>
    mails.push({ opening: lines.slice(start, bodyStart), body: lines.slice(bodyStart, end) });
  let hasBody = false;
  for (let at = 0; at < lines.length && mails.length < maxMails - 1; ) {
    const end = openingEnd(lines, at, hasBody);
    if (end === undefined || isOurs(joinLines(lines.slice(at, end)))) {
      hasBody ||= lines[at]?.words !== "" && !isRule(lines[at]);
      at = end ?? at + 1;
      continue;
    }
    if (hasBody) {
      close(at);
      start = at;
    }
    hasBody = false;
    bodyStart = end;
    at = end;
  }
  close(lines.length);
  return mails;
}

/** Our own mail may show a header block or an attribution, which then opens nothing. */
function orderedSearchIn(sent: string): (text: string) => boolean {
  const letters = lettersOf(sent);
  let from = 0;
  return (text) => {
    const found = letters.indexOf(lettersOf(text.replace(/<mailto:[^<>]*>/g, "")), from);
    if (found >= 0) from = found;
    return found >= 0;
  };
}

function openingEnd(lines: readonly Line[], at: number, belowText: boolean): number | undefined {
  const line = lines[at];
  if (line && isForwardMarker(line)) return at + 1;
  const opening = openingAt(lines, at) ?? (at === 0 ? ruledOpening(lines) : undefined);
  if (!opening) return undefined;
  let { end } = opening;
  if (opening.certainty === "faint" && belowText && !opensDeeperQuote(lines, end)) return undefined;
  if (opening.certainty === "client" && endsWrappedSubject(lines, end)) end++;
  while (FURTHER_HEADER.test(lines[end]?.words ?? "")) end++;
  return end;
}

/** A header block in a language that no table knows is known by Outlook's rule, which a quote starts without. */
function ruledOpening(lines: readonly Line[]): Opening | undefined {
  const opening = openingAt([...readLines("_".repeat(32)), ...lines], 1);
  return opening && { ...opening, end: opening.end - 1 };
}

function opensDeeperQuote(lines: readonly Line[], end: number): boolean {
  const depthOf = (line: Line | undefined) => /^[> ]*/.exec(line?.raw ?? "")?.[0].replaceAll(" ", "").length ?? 0;
  return [end + 1, skipBlanks(lines, end)].some((below) => depthOf(lines[below]) > depthOf(lines[end - 1]));
}

function endsWrappedSubject(lines: readonly Line[], at: number): boolean {
  const isFull = (lines[at - 1]?.words.length ?? 0) >= WRAPPED_LINE_LENGTH;
  return isFull && lines[at]?.words !== "" && lines[at + 1]?.words === "";
}
