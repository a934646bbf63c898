import { ADDRESS, DATE } from "../history/attribution.ts";
import { isRule, type Line, scanLines } from "../history/lines.ts";
import { openingAt } from "../history/opening.ts";

/** People type short answers. More than this, set apart below our mail, is taken for an older mail. */
const MAX_ANSWER_LENGTH = 500;
const MAX_ANSWER_PARAGRAPHS = 2;
/** A word, a closing and a name may each be a paragraph. */
const SHORT_ANSWER_LENGTH = 80;
const FIELD = /^\p{L}[\p{L} -]{0,24}:\s*\S/u;
const MIN_HEADER_FIELDS = 3;

/**
 * Parts what stands below our mail into what was typed there and an older mail that no quote marks set off.
 * `adjoins` says that no blank line stands between our mail and the text.
 */
export function splitOffOlderMail(text: string, adjoins: boolean): { typed: string; older: string } {
  const rawLines = text.split("\n");
  const lines = scanLines(text);
  const opening = lines.findIndex((_, at) => opensMail(lines, at));
  let end = opening < 0 ? rawLines.length : opening;
  const apart = adjoins ? rawLines.findIndex((line) => line.trim() === "") : 0;
  if (apart >= 0 && isLongerThanAnswer(rawLines.slice(apart, end).join("\n"))) end = apart;
  while (end < rawLines.length && isRule(lines[end - 1])) end--;
  return { typed: rawLines.slice(0, end).join("\n"), older: rawLines.slice(end).join("\n") };
}

/** Below our mail, fainter signs count than in a sender's text, and so do those of a language that no table knows. */
function opensMail(lines: readonly Line[], at: number): boolean {
  if (openingAt(lines, at)) return true;
  const words = lines[at]?.words ?? "";
  if (words.endsWith(":") && ADDRESS.test(words) && DATE.test(words)) return true;
  const block = lines.slice(at, at + MIN_HEADER_FIELDS).map((line) => line.words);
  return block.filter((line) => FIELD.test(line)).length === MIN_HEADER_FIELDS && ADDRESS.test(words);
}

function isLongerThanAnswer(text: string): boolean {
  if (text.length <= SHORT_ANSWER_LENGTH) return false;
  return text.length > MAX_ANSWER_LENGTH || text.trim().split(/\n\s*\n/).length > MAX_ANSWER_PARAGRAPHS;
}
