import { DATE_OPENER, QUOTING, WROTE } from "../wording/history.ts";
import type { Line } from "./lines.ts";

export interface Attribution {
  /** The line after its last. */
  readonly end: number;
  /** What it holds besides a name. The more, the less it can be a sentence of the sender's. */
  readonly evidence: "date-and-address" | "date" | "none";
  /** Its whole text, since the name can stand anywhere in it. */
  readonly author: string;
}

const MAX_LINES = 4;
const MAX_LENGTH = 400;
const MIN_WRAP_COLUMN = 50;

export const ADDRESS = /[^\s@<>]@[\w-]+\.\w/;
export const DATE = /(?<!\d)(?:(?:19|20)\d\d(?!\d)|\d\d?[:h]\d\d|\d\d?[./-]\d\d?[./-]\d\d)/;
export const TIME = /\d[:.h]\d\d(?!\d)/;
const WORD = String.raw`[\p{L}-]{1,14}`;
const DATE_FIRST = new RegExp(
  String.raw`^(?:(?:${DATE_OPENER.source}),? ?(?:${WORD}[.,،]{0,2} ){0,2}|${WORD}[.,]{1,2} (?:${WORD}\.? )?|\p{L}{2,4} )?\d`,
  "iu",
);
const NAME_WORD = String.raw`(?:[\p{Lu}\p{Lo}][\p{L}\d./'’-]{0,30},?|\([^()]{1,40}\)|v[ao]n|de[rl]?|d[aio]|via|-)`;
const NAME = new RegExp(
  String.raw`^(?:"[^"]{1,80}"|(?:[\w.-]{1,40} via )?${NAME_WORD}(?: ${NAME_WORD}){0,4}|[\w.-]{1,40}(?= ?<))? ?(?:[(<[]{0,2}[^\s<>@]{1,80}@[^\s<>]{1,80}[>)\]]{0,2})?$`,
  "u",
);
const AFTER_NAME = new RegExp(`${WROTE.source}|[于於在] ?\\d|ezt írta|şunu yazdı|(?<=>), \\d`, "iu");
const ANY_NAME_WITH_ADDRESS = /^(?:[\w-]{1,30} ){1,4}<[^<>\s]+>$/;
const UNDATED = /^On \p{Lu}\p{Ll}+day, [^<>:]{0,60}<[^<>\s]+> wrote:$/u;
const VERBLESS = /^\d{4}\/\d\d?\/\d\d? [^<>:]{1,60} <[^<>\s@]+@[^<>\s]+>$/;
const PROSE = / \p{Ll}{4,} (?:.* )?\p{Ll}{4,} | (?:the|our|my|this|that|its?) (?:[\p{Ll}.-]+ ){0,3}$/u;
/** Words that some languages put around the name. */
const FILLER = /пользователь |użytkownik |keltezéssel, |a következőt | het volgende(?=:$)/g;
const NAMED_AUTHOR = /(?:\p{Lu}[\p{L}.'’-]*["')]?|\p{Lo}|\byou),? ?$/u;

/** "On <date>, <name> wrote:" and its kin, which clients wrap over several lines. */
export function attributionAt(lines: readonly Line[], start: number): Attribution | undefined {
  const first = lines[start];
  if (!first?.words || first.words.length > MAX_LENGTH) return undefined;
  const wraps = startsWithDate(undash(first.words)) || /<$|@/.test(first.words);
  let text = "";
  for (let at = start; at < start + (wraps ? MAX_LINES : 1); at++) {
    const line = lines[at];
    // A wrapped address can leave its closing ">" at the start of a line.
    const closesAddress = at > start && /<[^<>]+$/.test(text) && /^>.{0,30}:\s*$/.test(line?.raw ?? "");
    if (!line?.words || (line.kind !== first.kind && !closesAddress)) return undefined;
    if (at > start && !closesAddress && !continues(lines[at - 1]?.words ?? "", line.words)) return undefined;
    text = closesAddress && line.kind === "quote" ? text + line.raw.trim() : unwrap(text, line.words);
    if (text.length > MAX_LENGTH) return undefined;
    const evidence = weigh(undash(text));
    // One dash may as well start an item of the sender's list.
    if (evidence) return { end: at + 1, evidence: /^-(?!-)/.test(text) ? "none" : evidence, author: text };
    if (/[:!?。]$/.test(text)) return undefined;
  }
  return undefined;
}

/** Whether a line can be the wrapped rest of the one above, rather than a new start below the sender's words. */
function continues(above: string, line: string): boolean {
  const alone = weigh(line);
  if ((alone && DATE.test(line) && !/[<(]$/.test(above)) || (startsWithDate(line) && line.length > 20)) return false;
  const wasFull = above.length + (line.split(" ", 1)[0] ?? "").length >= MIN_WRAP_COLUMN;
  return wasFull || /[<(,>]$/.test(above) || /^[<(>]/.test(line) || WROTE.exec(line)?.index === 0;
}

function unwrap(above: string, line: string): string {
  return /^$|[<(]$/.test(above) ? above + line : `${above} ${line}`;
}

function undash(text: string): string {
  // Closing dashes stand in for the colon.
  return text.startsWith("-") ? text.replace(/^-+ ?/, "").replace(/:? ?(?<!-)-{2,}$/, ":") : text;
}

function startsWithDate(text: string): boolean {
  return DATE_FIRST.test(text) && (DATE.test(text.slice(0, 48)) || /^On \p{Lu}\p{L}+, \p{Lu}\p{L}+ \d/u.test(text));
}

function weigh(text: string): Attribution["evidence"] | undefined {
  if (VERBLESS.test(text)) return "none";
  if (!/(?::|wrote|写道)$/.test(text)) return undefined;
  const plain = text.replace(/ ?<mailto:[^<>]*>/g, "").replace(FILLER, "");
  return startsWithDate(plain) ? weighDateFirst(plain) : weighNameFirst(plain);
}

/** "On <date>, <name> wrote:" */
function weighDateFirst(plain: string): Attribution["evidence"] | undefined {
  const addressed = ADDRESS.test(plain);
  const verb = WROTE.exec(plain);
  if (!verb) return addressed && TIME.test(plain) && /> ?\)? ?:$/.test(plain) ? "date-and-address" : undefined;
  const after = plain
    .slice(verb.index + verb[0].length)
    .replace(/:$/, "")
    .trim();
  // "wrote this handler:" is prose. German and its neighbours put the name after the verb.
  if (after && !/^(?:schr|skrev|napis|kirjoitti)/i.test(verb[0]) && !NAME.test(after) && !/^\p{Lo}/u.test(after)) {
    return undefined;
  }
  if (addressed) return "date-and-address";
  const afterDate = /\D*$/.exec(plain.slice(0, verb.index))?.[0] ?? "";
  if (!plain.endsWith(":") || PROSE.test(afterDate)) return undefined;
  const named = after ? NAME.test(after) : NAMED_AUTHOR.test(plain.slice(0, verb.index));
  return named ? "date" : "none";
}

/** "<name> wrote on <date>:", and the forms without a date. */
function weighNameFirst(plain: string): Attribution["evidence"] | undefined {
  const addressed = ADDRESS.test(plain);
  if (UNDATED.test(plain)) return "none";
  if (QUOTING.test(plain)) return addressed && NAME.test(plain.replace(QUOTING, "").slice(0, -1)) ? "none" : undefined;
  // In a language that no table knows, the shape is left: a date, a time, and an address before the colon.
  if (!WROTE.test(plain))
    return addressed && /(?:19|20)\d\d.*\d:\d\d.*>:$/.test(plain) && !PROSE.test(plain) ? "none" : undefined;
  const verb = AFTER_NAME.exec(plain);
  if (!verb?.index || !plain.endsWith(":")) return undefined;

  const after = plain.slice(verb.index + verb[0].length - 1);
  const name = plain.slice(0, verb.index).replace(/(?:さんは|님이|,)? ?$/, "");
  if (!NAME.test(name) && !(DATE.test(after) && ANY_NAME_WITH_ADDRESS.test(name))) return undefined;
  if (DATE.test(after)) return addressed ? "date-and-address" : "date";
  // Without a date, a CJK sentence cannot be told from a name.
  return /^. ?:$/.test(after) && (addressed || !/\p{Lo}{5}/u.test(plain.slice(0, verb.index))) ? "none" : undefined;
}
