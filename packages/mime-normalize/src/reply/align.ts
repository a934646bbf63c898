import { diffArrays } from "diff";
import { endsLine, type Words } from "./words.ts";

export const UNMATCHED = -1;

/** The words from `start` up to, but without, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Words of the quote that have no match, and the words of the sent mail between the same two matches. */
export interface Gap {
  readonly quote: Span;
  readonly sent: Span;
}

export interface Alignment {
  readonly quote: Words;
  readonly sent: Words;
  /** What `alignWords` gave. */
  readonly matches: Int32Array;
}

/** Words that are compared as one. */
interface Piece extends Span {
  readonly key: string | number;
}

type Cut = (words: Words, span: Span) => Piece[];

const PHRASE_WORDS = 4;
const REPEATED = -1;
// A diff takes up to its length times its edits, so longer texts are allowed fewer edits in each gap.
const MAX_DIFF_STEPS = 10_000_000;
const MIN_EDITS = 32;
const MAX_EDITS = 1000;

/**
 * For each word of the quote, the word of the sent mail that it repeats, in order, or UNMATCHED.
 * The surest matches come first, so that a typed "no" is not paired with some "no" of ours:
 * the whole text, then phrases that occur once, then in the gaps between them the whole gap, lines, and single words.
 */
export function alignWords(quote: Words, sent: Words): Int32Array {
  const matches = new Int32Array(quote.keys.length).fill(UNMATCHED);
  const affordable = Math.floor(MAX_DIFF_STEPS / (quote.keys.length + sent.keys.length));
  const maxEdits = Math.min(Math.max(affordable, MIN_EDITS), MAX_EDITS);
  for (const cut of [wholeSpan, uniquePhrases, wholeSpan, wholeLines, singleWords]) {
    for (const gap of gapsIn(matches, sent)) {
      if (gap.sent.start === gap.sent.end) continue;
      let last = { quote: UNMATCHED, sent: UNMATCHED };
      for (const [quoted, original] of pairUp(cut(quote, gap.quote), cut(sent, gap.sent), maxEdits)) {
        for (let offset = 0; offset < quoted.end - quoted.start; offset++) {
          const next = { quote: quoted.start + offset, sent: original.start + offset };
          // Phrases overlap, and two different ones may have the same hash.
          if (next.quote <= last.quote || next.sent <= last.sent) continue;
          if (quote.keys[next.quote] !== sent.keys[next.sent]) break;
          matches[next.quote] = next.sent;
          last = next;
        }
      }
    }
  }
  return matches;
}

export function gapsIn(matches: Int32Array, sent: Words): Gap[] {
  const gaps: Gap[] = [];
  for (let start = matches.indexOf(UNMATCHED); start >= 0; ) {
    let end = start;
    while (matches[end] === UNMATCHED) end++;
    const matchBefore = matches[start - 1] ?? UNMATCHED;
    gaps.push({ quote: { start, end }, sent: { start: matchBefore + 1, end: matches[end] ?? sent.keys.length } });
    start = matches.indexOf(UNMATCHED, end);
  }
  return gaps;
}

/** The equal pieces of both sides, in order. There are none if the sides differ by more than `maxEdits`. */
function pairUp(quote: Piece[], sent: Piece[], maxEdits: number): [Piece, Piece][] {
  // A piece that one side lacks would only use up edits.
  const sentShared = alsoIn(sent, quote);
  const quoteShared = sentShared.length > 0 ? alsoIn(quote, sentShared) : [];
  const changes = diffArrays(keysOf(sentShared), keysOf(quoteShared), { maxEditLength: maxEdits }) ?? [];
  const pairs: [Piece, Piece][] = [];
  let quoteAt = 0;
  let sentAt = 0;
  for (const { added, removed, count } of changes) {
    for (let offset = 0; !added && !removed && offset < count; offset++) {
      const [quoted, original] = [quoteShared[quoteAt + offset], sentShared[sentAt + offset]];
      if (quoted && original) pairs.push([quoted, original]);
    }
    if (!removed) quoteAt += count;
    if (!added) sentAt += count;
  }
  return pairs;
}

function keysOf(pieces: readonly Piece[]): Piece["key"][] {
  return pieces.map(({ key }) => key);
}

function alsoIn(pieces: readonly Piece[], others: readonly Piece[]): Piece[] {
  const keys = new Set(keysOf(others));
  return pieces.filter(({ key }) => keys.has(key));
}

const wholeSpan: Cut = ({ keys }, span) => [{ ...span, key: keys.slice(span.start, span.end).join(" ") }];

const uniquePhrases: Cut = ({ keys, lineOf }, span) => {
  const startOf = new Map<number, number>();
  for (let start = span.start; start + PHRASE_WORDS <= span.end; start++) {
    if (lineOf[start] !== lineOf[start + PHRASE_WORDS - 1]) continue;
    const key = hashOfPhrase(keys, start);
    startOf.set(key, startOf.has(key) ? REPEATED : start);
  }
  const phrases: Piece[] = [];
  for (const [key, start] of startOf) {
    if (start !== REPEATED) phrases.push({ key, start, end: start + PHRASE_WORDS });
  }
  return phrases;
};

/** FNV-1a. Joining the words into a string for each phrase takes several times as long. */
function hashOfPhrase(keys: readonly string[], start: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < start + PHRASE_WORDS; at++) {
    const key = keys[at] ?? "";
    for (let letter = 0; letter < key.length; letter++) hash = Math.imul(hash ^ key.charCodeAt(letter), 0x01000193);
  }
  return hash;
}

const wholeLines: Cut = (words, span) => {
  const lines: Piece[] = [];
  let start = span.start;
  for (let end = start + 1; end <= span.end; end++) {
    if (end < span.end && !endsLine(words, end - 1)) continue;
    lines.push({ key: words.keys.slice(start, end).join(" "), start, end });
    start = end;
  }
  return lines;
};

const singleWords: Cut = ({ keys }, { start, end }) =>
  keys.slice(start, end).map((key, offset) => ({ key, start: start + offset, end: start + offset + 1 }));
