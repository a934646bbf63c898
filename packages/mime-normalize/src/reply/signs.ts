// Words are compared first. This compares the signs between them, as far as clients leave those alone.
import type { Alignment } from "./align.ts";
import { endsLine, type Words } from "./words.ts";

/** Rules and borders, a signature's delimiter, and the bullets and brackets that only programs put on a line alone. */
const DRAWING = /[+:]?[-=*]{3,}[+:]?|^\s*--\s*$|[\s\p{Default_Ignorable_Code_Point}\u2500-\u25ff\ufffc[\]|_~#•·—–]/gu;
const BULLET = /[-+*•]/;
/** Clients write emphasis with "*" and "/", so those count only between spaces. */
const OPERATOR = /[-+<>=%&^,.;:{}$@]|(?<= )[*/](?= )/g;
/** The brackets around an address. */
const ANGLE_BRACKET = /^[)/]?>(?![=>])|(?<=[^<])<$/g;
const NEARBY_WORDS = 50;
const NEARBY_LENGTH = 200;

/** Whether a line without words, such as "+" or "});", is no drawing and is not what our mail has at that place. */
export function isTypedSign(content: string, place: number, alignment: Alignment): boolean {
  const signs = content.normalize("NFKC").replace(DRAWING, "");
  if (!signs) return false;
  const ours = sentAround(place, alignment).normalize("NFKC");
  // A client may choose another bullet, and put it on a line of its own.
  if (/^[-*]+$/.test(signs) && BULLET.test(ours)) return false;
  return !ours.replace(DRAWING, "").includes(signs);
}

/** Whether the signs behind a word of the quote differ from ours, as "a <= b" does from "a < b". */
export function hasEditedSigns(word: number, { quote, sent, matches }: Alignment): boolean {
  const original = matches[word] ?? -1;
  if (original < 0) return false;
  const [quoted, ours] = [signsAfter(quote, word), signsAfter(sent, original)];
  if (quoted === undefined || ours === undefined || quoted === ours) return false;
  // Wrapping may have moved the last of our signs to the next line.
  if (endsLine(quote, word)) return !operatorsIn(ours).startsWith(operatorsIn(quoted.split("\n", 1)[0] ?? ""));
  const isSameGap = matches[word + 1] === original + 1 && !endsLine(sent, original);
  return isSameGap && operatorsIn(quoted) !== operatorsIn(ours);
}

/** What stands between a word and the next. Undefined where a client may have written something else for it. */
function signsAfter({ text, content, starts, ends }: Words, word: number): string | undefined {
  const start = ends[word] ?? 0;
  const end = Math.min(starts[word + 1] ?? text.length, start + NEARBY_LENGTH);
  const signs = text.slice(start, end);
  const [ownLine = ""] = signs.split("\n", 1);
  return content.startsWith(ownLine, start) && !ownLine.includes("](") ? signs : undefined;
}

/** In the form that a narrow character set gives them. */
function operatorsIn(signs: string): string {
  const narrow = signs.normalize("NFKC").replace(/\p{Pd}/gu, "-");
  return narrow.replace(ANGLE_BRACKET, "").match(OPERATOR)?.join("") ?? "";
}

/** What our mail has between the words that stand before and after a place in the quote. */
function sentAround(place: number, { sent, matches }: Alignment): string {
  const before = matches.subarray(Math.max(place - NEARBY_WORDS, 0), place).findLast((match) => match >= 0) ?? -1;
  const after = matches.subarray(place, place + NEARBY_WORDS).find((match) => match >= 0);
  const next = place === matches.length ? before + 1 : after;
  const between = sent.text.slice(sent.ends[before] ?? 0, next === undefined ? undefined : sent.starts[next]);
  return between.slice(0, NEARBY_LENGTH) + between.slice(-NEARBY_LENGTH);
}
