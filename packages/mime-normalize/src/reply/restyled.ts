import { ADDRESS, DATE } from "../history/attribution.ts";
import { type Gap, gapsIn, type Span, UNMATCHED } from "./align.ts";
import { destinationOf, isWrappedLink } from "./links.ts";
import { endsLine, lettersOf, linksIn, startsLine, type Words } from "./words.ts";

/** Marks a word of the quote that has no match, but that a client or a gateway made of our text. */
export const RESTYLED = -2;

/** Bounds the search for the place where broken or glued words agree again. */
const MAX_PARTS = 64;
const LIST_NUMBER = /^[ \t>]*\d+[.)] +\S/m;
const WIDE_CHARACTER = /[\u0100-\ufffc]/;
const LONE_NUMBER = /^(?:\d+|[a-z])[.)]/;

export function markRestyled(matches: Int32Array, quote: Words, sent: Words): void {
  for (const gap of gapsIn(matches, sent)) {
    const texts = { original: textAround(sent, gap.sent), quoted: textAround(quote, gap.quote) };
    matches.fill(RESTYLED, gap.quote.start, gap.quote.end);
    if (isSpelledOut(texts) || isGluedHeader(gap, quote)) continue;
    const rest = withoutRespelled(gap, quote, sent);
    const standsIn = standInTest(texts, quote, rest);
    for (let at = rest.start; at < rest.end; at++) {
      if (!standsIn(at)) matches[at] = UNMATCHED;
    }
  }
}

/** Both sides of a gap as they are written. */
interface GapTexts {
  readonly original: string;
  readonly quoted: string;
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
function isSpelledOut({ original, quoted }: GapTexts): boolean {
  return lettersOf(quoted) === lettersOf(original);
}

/** Some phone clients put their header block and the start of our mail on one line. */
function isGluedHeader(gap: Gap, quote: Words): boolean {
  const { start, end } = gap.quote;
  if (start > 0 || gap.sent.end > 0 || quote.lineOf[start] !== quote.lineOf[end]) return false;
  const header = textAround(quote, gap.quote);
  return ADDRESS.test(header) && DATE.test(header);
}

/** Tells the words that a program puts in place of something in `original`. */
function standInTest({ original, quoted }: GapTexts, quote: Words, span: Span): (at: number) => boolean {
  const links = linksIn(original);
  const hasImage = original.includes("![");
  const lostListNumber = LIST_NUMBER.test(original) && !LIST_NUMBER.test(quoted);
  const lostLetters = WIDE_CHARACTER.test(original) && !WIDE_CHARACTER.test(quoted);
  return (at) => {
    const key = quote.keys[at] ?? "";
    // A narrow character set has no place for the letter.
    if (key === "?" || key === "\ufffd") return lostLetters;
    if (key === "image") return hasImage;
    if (isWrappedLink(key)) return links.size > 0;
    if (key.includes("://")) return links.has(destinationOf(key));
    // Gmail puts the number of a list item that is a paragraph on a line of its own.
    const standsAboveItem = lostListNumber && at === span.end - 1 && startsLine(quote, at) && endsLine(quote, at);
    return standsAboveItem && LONE_NUMBER.test(quote.text.slice(quote.starts[at], (quote.ends[at] ?? 0) + 1));
  };
}
