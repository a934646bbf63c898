import { type Alignment, alignWords, type Span, UNMATCHED } from "./align.ts";
import { markRestyled, RESTYLED } from "./restyled.ts";
import { hasEditedSigns, isTypedSign } from "./signs.ts";
import { endsLine, linksIn, readWords, startsLine, type Words } from "./words.ts";

export interface SentMail {
  readonly lines: readonly string[];
  readonly links: ReadonlySet<string>;
  readonly words: Words;
}

export interface QuotedLine {
  /** As it stands in the quote. */
  readonly raw: string;
  readonly unmarked: string;
  /** The number of its quote marks. */
  readonly depth: number;
  /** The number of the last line of the sent mail that it repeats, in whole or in part. */
  readonly source: number | undefined;
  /** What we did not write: the words at the end of our line, or else the whole line. */
  readonly added: string;
}

/** Fewer words in a row may be ours by chance. */
const MIN_TELLING_WORDS = 3;
/** The share of the quote, or of the sent mail, that both must have in common. */
const MIN_SHARE = 0.5;
const QUOTE_MARKS = /^(?:[ \t]{0,3}[>＞]){1,40} ?/;

export function readSentMail(text: string): SentMail {
  const lines = text.split(/\r?\n/);
  const links = linksIn(text);
  return { lines, links, words: readWords(lines.join("\n"), links) };
}

/** Says of each line whether we wrote it. Undefined when the lines are no quote of the sent mail. */
export function traceLines(rawLines: readonly string[], sent: SentMail): QuotedLine[] | undefined {
  const marks = rawLines.map((raw) => QUOTE_MARKS.exec(raw)?.[0] ?? "");
  const unmarked = rawLines.map((raw, at) => raw.slice(marks[at]?.length));
  const quote = readWords(unmarked.join("\n"), sent.links);
  const matches = alignWords(quote, sent.words);
  markRestyled(matches, quote, sent.words);
  const alignment = { quote, sent: sent.words, matches };

  const contents = quote.content.split("\n");
  let start = 0;
  let repeatedWords = 0;
  const lines = rawLines.map((raw, at): QuotedLine => {
    const text = unmarked[at] ?? "";
    const depth = marks[at]?.replace(/\s/g, "").length ?? 0;
    const span = { start, end: start };
    while (quote.lineOf[span.end] === at) span.end++;
    start = span.end;
    if (span.start === span.end) {
      const isTyped = isTypedSign(contents[at] ?? "", span.start, alignment);
      return { raw, unmarked: text, depth, source: undefined, added: isTyped ? text : "" };
    }
    const { source, added = text, repeated } = traceLine(span, alignment);
    repeatedWords += repeated;
    return { raw, unmarked: text, depth, source, added };
  });
  const needed = Math.min(quote.keys.length, sent.words.keys.length) * MIN_SHARE;
  return repeatedWords > 0 && repeatedWords >= needed ? lines : undefined;
}

interface Trace {
  readonly source: number | undefined;
  /** Left out when it is the whole line. */
  readonly added?: string;
  /** How many of its words are ours. */
  readonly repeated: number;
}

function traceLine(line: Span, alignment: Alignment): Trace {
  const { quote, sent } = alignment;
  const matches = alignment.matches.subarray(line.start, line.end);
  const lastMatch = matches.findLastIndex((match) => match >= 0);
  const firstAdded = matches.indexOf(UNMATCHED);
  if (lastMatch < 0 && firstAdded < 0) return { source: undefined, added: "", repeated: matches.length };
  if (lastMatch < 0 || isChance(line, alignment)) return { source: undefined, repeated: 0 };

  const lastOriginal = matches[lastMatch] ?? 0;
  const source = sent.lineOf[lastOriginal];
  const repeated = matches.filter((match) => match !== UNMATCHED).length;
  // The signs before appended words belong to those words.
  const kept = firstAdded < 0 ? matches : matches.subarray(0, Math.max(firstAdded - 1, 0));
  if (kept.some((_, at) => hasEditedSigns(line.start + at, alignment))) return { source, repeated };
  if (firstAdded < 0) return { source, added: "", repeated };
  if (firstAdded < lastMatch || !endsLine(sent, lastOriginal)) return { source, repeated };
  const closing = restOfLine(sent, lastOriginal);
  const appended = restOfLine(quote, line.start + firstAdded - 1);
  return { source, added: withoutSharedStart(appended, closing).trim(), repeated };
}

/** Whether the words that a line shares with our mail are too few, and too loosely placed, to have come from it. */
function isChance(line: Span, { sent, matches }: Alignment): boolean {
  const own = matches.subarray(line.start, line.end);
  const matched = own.filter((match) => match >= 0);
  const [first = 0, last = 0] = [matched[0], matched.at(-1)];
  const isCompact = last - first < 2 * matched.length;
  if (startsLine(sent, first) && endsLine(sent, last) && isCompact) return false;
  const endsWrappedLine = !startsLine(sent, first) && follows(matches[line.start - 1], first) && own[0] !== UNMATCHED;
  const startsWrappedLine = !endsLine(sent, last) && follows(last, matches[line.end]) && own.at(-1) !== UNMATCHED;
  if (endsWrappedLine || startsWrappedLine || own.includes(RESTYLED)) return false;
  return !matched.some((match, at) => matched[at + MIN_TELLING_WORDS - 1] === match + MIN_TELLING_WORDS - 1);
}

function follows(before: number | undefined, after: number | undefined): boolean {
  if (before === RESTYLED || after === RESTYLED) return true;
  return before !== undefined && before >= 0 && after === before + 1;
}

function restOfLine({ text, ends }: Words, word: number): string {
  const lineEnd = text.indexOf("\n", ends[word]);
  return text.slice(ends[word], lineEnd < 0 ? undefined : lineEnd);
}

/** Drops our closing punctuation from the start of what was appended, even if Markdown's marks are gone from it. */
function withoutSharedStart(appended: string, closing: string): string {
  let shared = 0;
  for (const character of closing.replace(/[\p{L}\p{N}]/gu, "")) {
    if (appended.startsWith(character, shared)) shared += character.length;
  }
  return appended.slice(shared);
}
