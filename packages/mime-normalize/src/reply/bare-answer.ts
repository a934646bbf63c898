import { isRule, type Line, scanLines, textOf } from "../history/lines.ts";
import { FAREWELL, GREETING, IMAGE_PLACEHOLDER, NOT_A_NAME, THANKS } from "../wording/courtesy.ts";
import { AFTERTHOUGHT, APP_SIGNATURE } from "../wording/footers.ts";

const MAX_SIGN_OFF_LINES = 10;

const PAUSE = "[,.!:;、。~ -]";
const COURTESY = `(?:${THANKS.source}|${FAREWELL.source})`;
/** Each of these captures what follows the polite words on their line. */
const CLOSING_LINE = new RegExp(`^${COURTESY}(?:(?:,| and| und| et| y| e| &)? ${COURTESY})?(?:${PAUSE}+(.*))?$`, "iu");
const GREETING_LINE = new RegExp(`^(?:${GREETING.source})(?:${PAUSE}+(.*?))?${PAUSE}{0,3}$`, "iu");
const THANKS_AT_END = new RegExp(`(?:[,，、] ?|[.!。] ?|(?<=\\d) )(?:${THANKS.source})[.!。！]{0,3}$`, "iu");

const NAME_WORD = String.raw`(?:\p{Lu}[\p{L}.'’-]{0,30},?|v[ao]n|de[rl]?|d[aio]|of|and|at|[&|])`;
const NAME = new RegExp(String.raw`^(?=\p{Lu})${NAME_WORD}(?: ${NAME_WORD}){0,5}$`, "u");
const CJK_NAME = /^(?:\p{sc=Han}{1,2} ?\p{sc=Han}{1,2}|\p{sc=Hangul}{2,4}(?: 드림)?)$/u;
const CONTACT =
  /^(?:[\p{L}.-]{1,10}: ?)?(?:\+?[\d ().-]{7,}|\S+@\S+\.\S+|(?:https?:\/\/|www\.)[\w.-]+\/?)(?: ?<\S+>)?$/u;
const ANYONE = /^(?:there|all|team|agent|bot|zusammen|à tous|a todos)$/i;

/** An answer without quoted lines, pictures, greeting and closing. In doubt, a line stays. */
export function bareAnswer(text: string): string {
  const lines = scanLines(text.replace(IMAGE_PLACEHOLDER, "")).filter(({ kind }) => kind !== "quote");
  const filled = lines.filter(({ kind }) => kind !== "blank");
  // The first line that is no greeting is the answer, even if it reads "Thanks".
  const start = filled.length > 1 && isGreeting(filled[0], lines) && !isSignOff(filled.slice(1)) ? 1 : 0;
  let end = Math.max(start + 1, filled.length - MAX_SIGN_OFF_LINES);
  while (end < filled.length && !isSignOff(filled.slice(end))) end++;
  const [first, last] = [filled[start], filled[end - 1]];
  if (!first || !last) return "";
  const answer = textOf(lines.slice(lines.indexOf(first), lines.indexOf(last) + 1));
  return first === last ? withoutThanks(answer.trim()) : answer;
}

/** Only after a word or a number: "Tell Bob, thanks" is a sentence. */
function withoutThanks(line: string): string {
  const answer = line.replace(THANKS_AT_END, "");
  return /^\S+$/.test(answer) ? answer : line;
}

function isGreeting(line: Line | undefined, lines: readonly Line[]): boolean {
  const greeting = GREETING_LINE.exec(line?.words ?? "");
  if (!line || !greeting) return false;
  const [, addressee] = greeting;
  if (!addressee || ANYONE.test(addressee)) return true;
  // "Hello World" above another line may be the first of two answers.
  const isSetOff = /[,!:]$/.test(line.words) || lines[lines.indexOf(line) + 1]?.kind === "blank";
  return isSetOff && isName(addressee);
}

/** A closing, with nothing below it but a name and its owner's details. */
function isSignOff([first, ...below]: readonly Line[]): boolean {
  if (!first) return false;
  if (APP_SIGNATURE.test(first.words)) return below.length === 0;
  const closing = CLOSING_LINE.exec(first.words);
  if (!closing) return false;
  const [, name] = closing;
  // "Best" alone may name an option.
  if (/^(?:best|yours|br|[lv]g)$/i.test(first.words) && below.length === 0) return false;
  if (name && !isName(name)) return false;
  const signsInLowerCase = !name && first.words.endsWith(",") && below.length === 1;
  if (signsInLowerCase && /^\p{Ll}+$/u.test(below[0]?.words ?? "")) return !NOT_A_NAME.test(below[0]?.words ?? "");
  return below.every(isPartOfSignOff);
}

function isPartOfSignOff(line: Line): boolean {
  const { words } = line;
  const closing = CLOSING_LINE.exec(words);
  if (closing) return !closing[1] || isName(closing[1]);
  return isName(words.replace(/^[-–—] ?/, "")) || isRule(line) || CONTACT.test(words) || APP_SIGNATURE.test(words);
}

function isName(words: string): boolean {
  return (NAME.test(words) || CJK_NAME.test(words)) && !NOT_A_NAME.test(words) && !AFTERTHOUGHT.test(words);
}
