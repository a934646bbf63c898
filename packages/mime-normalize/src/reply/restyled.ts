import { ADDRESS, DATE } from "../history/attribution.ts";
import { type Gap, gapsIn, type Span } from "./align.ts";
import { isWrappedLink } from "./links.ts";
import { endsLine, lettersOf, startsLine, type Words } from "./words.ts";

/** Marks a word of the quote that has no match, but that a client or a gateway made of our text. */
export const RESTYLED = -2;

const LIST_NUMBER = /^[ \t>]*\d+[.)] /m;
const LONE_NUMBER = /^(?:\d+|[a-z])[.)]/;

export function markRestyled(matches: Int32Array, quote: Words, sent: Words): void {
  for (const gap of gapsIn(matches, sent)) {
    const original = textAround(sent, gap.sent);
    const rest = withoutRespelled(gap, quote, sent);
    const wholeGap = isSpelledOut(original, quote, gap.quote) || isGluedHeader(gap, quote);
    matches.fill(RESTYLED, gap.quote.start, rest.start).fill(RESTYLED, rest.end, gap.quote.end);
    const standsIn = standInTest(original, quote, rest);
    for (let at = rest.start; at < rest.end; at++) {
      if (wholeGap || standsIn(at)) matches[at] = RESTYLED;
    }
  }
}

/** The text between the words on both sides of a span, with its layout. */
function textAround({ text, starts, ends }: Words, { start, end }: Span): string {
  return text.slice(ends[start - 1] ?? 0, starts[end]);
}

/** What is left of a gap without the words at its ends that were only broken in two or glued together. */
function withoutRespelled(gap: Gap, quote: Words, sent: Words): Span {
  const quoted = quote.keys.slice(gap.quote.start, gap.quote.end);
  const original = sent.keys.slice(gap.sent.start, gap.sent.end);
  const atStart = countRespelled(quoted, original, (letters, word) => letters + word);
  const atEnd = countRespelled(quoted.slice(atStart).reverse(), original.reverse(), (letters, word) => word + letters);
  return { start: gap.quote.start + atStart, end: gap.quote.end - atEnd };
}

/** How many of the first quoted words spell the first original ones. */
function countRespelled(quoted: string[], original: string[], add: (letters: string, word: string) => string): number {
  const MAX_PARTS = 64;
  let [quotedLetters, originalLetters] = ["", ""];
  let [quotedAt, originalAt, respelled] = [0, 0, 0];
  for (let parts = 0; parts < MAX_PARTS; parts++) {
    const quoteIsBehind = quotedLetters.length <= originalLetters.length;
    const word = quoteIsBehind ? quoted[quotedAt++] : original[originalAt++];
    if (word === undefined) break;
    if (quoteIsBehind) quotedLetters = add(quotedLetters, lettersOf(word));
    else originalLetters = add(originalLetters, lettersOf(word));
    if (quotedLetters !== originalLetters) continue;
    [quotedLetters, originalLetters] = ["", ""];
    respelled = quotedAt;
    parts = 0;
  }
  return respelled;
}

/** What is layout in our text, such as a list's number or a link's target, may be running text in the quote. */
function isSpelledOut(original: string, quote: Words, span: Span): boolean {
  return lettersOf(quote.keys.slice(span.start, span.end).join("")) === lettersOf(original);
}

/** Some phone clients put their header block and the start of our mail on one line. */
function isGluedHeader(gap: Gap, quote: Words): boolean {
  const { start, end } = gap.quote;
  if (start > 0 || gap.sent.end > 0 || quote.lineOf[start] !== quote.lineOf[end]) return false;
  const header = textAround(quote, gap.quote);
  return ADDRESS.test(header) && DATE.test(header);
}

/** Tells the words that a program puts in place of something in `original`. */
function standInTest(original: string, quote: Words, span: Span): (at: number) => boolean {
  const hasLink = /https?:\/\//.test(original);
  const hasImage = original.includes("![");
  const hasListNumber = LIST_NUMBER.test(original);
  const hasOtherScript = /[^\p{ASCII}]/u.test(original);
  return (at) => {
    const key = quote.keys[at] ?? "";
    // A narrow character set has no place for the letter.
    if (key === "?" || key === "\ufffd") return hasOtherScript;
    if (key === "image") return hasImage;
    if (isWrappedLink(key)) return hasLink;
    // Gmail puts the number of a list item that is a paragraph on a line of its own.
    const standsAboveItem = hasListNumber && at === span.end - 1 && startsLine(quote, at) && endsLine(quote, at);
    return standsAboveItem && LONE_NUMBER.test(quote.text.slice(quote.starts[at], (quote.ends[at] ?? 0) + 1));
  };
}
