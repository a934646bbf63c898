import { IMAGE_PLACEHOLDER } from "../wording/courtesy.ts";
import { destinationOf, isWrappedLink } from "./links.ts";

/** A text as the sequence of its words. The arrays that describe words all have the same length. */
export interface Words {
  readonly text: string;
  /** `text` with spaces in place of what clients add and drop: list numbers, link targets and the like. */
  readonly content: string;
  /** Each word in the form in which it is compared. */
  readonly keys: readonly string[];
  /** Where each word starts and ends in `text`. */
  readonly starts: readonly number[];
  readonly ends: readonly number[];
  /** The number of the line on which each word stands. */
  readonly lineOf: readonly number[];
}

const LINK = String.raw`https?:\/\/[!#-'*-;=?-Z_a-z~]*[\w/=#-]`;
// Scripts without spaces may be wrapped anywhere, so each of their letters counts as a word.
const LETTERS = String.raw`\p{Lo}|[\p{Lu}\p{Ll}\p{Lt}\p{N}][\p{Lu}\p{Ll}\p{Lt}\p{N}\u0300-\u036f]*`;
// An emoji or a question mark can be a whole answer. Clients draw borders and bullets with the symbols left out.
const SIGN = String.raw`[?？!！]|(?![©®™\u2500-\u25ff\ufffc])\p{So}`;
/** "+1" on a line of its own is an answer, and never some "1" of ours. */
const VOTE = String.raw`[+-](?<=^[ \t]{0,8}.)\d+(?=[ \t]*$)`;
const WORD = new RegExp(`${LINK}|${VOTE}|${LETTERS}|${SIGN}`, "gmu");
/** ASCII and the common Chinese, Japanese and Korean letters have one form only. */
const MAY_HAVE_OTHER_FORM = /[\u0080-\u3040\u3100-\u4dff\ud7a4-\uffff]/;

const LIST_MARKER = /^[ \t>]{0,40}(?:(?:\d{1,9}|[a-z]|[ivx]{2,4})[.)]|[o§Ø](?= {2}|\t))(?=[ \t]+\S)/gm;
const FENCE_LANGUAGE = /(?<=```|~~~)[\w+#-]{1,30}$/gm;
const ENTITY = /&(?:nbsp|amp|lt|gt|quot|#\d{1,6});/g;
const LAYOUT = [LIST_MARKER, FENCE_LANGUAGE, ENTITY, IMAGE_PLACEHOLDER];
/** A link's target beside its label. Wrapping may break it over lines. */
const TARGET = /[<[(] ?((?:https?:\/\/|mailto:|tel:|[\w.+-]{1,64}@)[^ \t<>[\]()]{1,4000}) ?(?:[>)]|\](?!\())/g;
const MAX_LABEL_LENGTH = 200;

/**
 * Reads the words that a quote keeps, whatever a client does to the layout.
 * `knownLinks` holds the destinations that a client may spell out beside a label.
 */
export function readWords(text: string, knownLinks: ReadonlySet<string>): Words {
  const keys: string[] = [];
  const starts: number[] = [];
  const ends: number[] = [];
  const lineOf: number[] = [];
  let line = 0;
  let lineEnd = text.indexOf("\n");
  const content = withoutLayout(text, knownLinks);
  for (const { 0: word, index } of content.matchAll(WORD)) {
    for (; lineEnd >= 0 && lineEnd < index; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    keys.push(keyOf(word));
    starts.push(index);
    ends.push(index + word.length);
    lineOf.push(line);
  }
  return { text, content, keys, starts, ends, lineOf };
}

export function linksIn(text: string): Set<string> {
  return new Set(text.match(/https?:\/\/[^\s<>[\]()]+|mailto:[^\s<>[\]()]+/g)?.map(destinationOf));
}

/** The letters and digits alone, which stay the same when words are broken or glued together. */
export function lettersOf(text: string): string {
  return keyOf(text).replace(/[^\p{L}\p{N}\p{So}?!]+/gu, "");
}

export function startsLine({ lineOf }: Words, at: number): boolean {
  return lineOf[at - 1] !== lineOf[at];
}

export function endsLine({ lineOf }: Words, at: number): boolean {
  return lineOf[at + 1] !== lineOf[at];
}

function keyOf(word: string): string {
  return (MAY_HAVE_OTHER_FORM.test(word) ? word.normalize("NFKC") : word).toLowerCase();
}

/** Blanks out what clients add and drop, and leaves every word at its place. */
function withoutLayout(text: string, knownLinks: ReadonlySet<string>): string {
  const blank = (layout: string) => layout.replace(/[^\n]/g, " ");
  const withoutTargets = text.replace(TARGET, (target: string, link: string, at: number) => {
    const destination = destinationOf(link);
    if (knownLinks.has(destination) || isWrappedLink(link)) return blank(target);
    // Clients make links of addresses, numbers and file names.
    const label = text.slice(Math.max(0, at - MAX_LABEL_LENGTH), at);
    return destinationOf(label).endsWith(destination) ? blank(target) : target;
  });
  return LAYOUT.reduce((rest, layout) => rest.replace(layout, blank), withoutTargets);
}
