import { AFTERTHOUGHT, APP_SIGNATURE, CLOSING, isDisclaimer, SERVER_FOOTER } from "../wording/footers.ts";
import { introduces } from "./blocks.ts";
import { isRule, type Line } from "./lines.ts";
import { namesIn } from "./people.ts";

const MAX_CARD_LINES = 12;
const MAX_FOOTER_LINES = 60;

const DELIMITER = /^(?:--|—)$/;
// RFC 3676 4.3: a client's delimiter ends in a space. A person's "--" may just as well part two thoughts.
const CLIENT_DELIMITER = /^-- $/;
const FULL_NAME = /^\p{Lu}\S* \p{Lu}/u;
const CODE =
  /[;{}]$|^(?:--? ?\w|\+(?![ (]?\d)|@@|[$#] |\/|\d{1,2}[.)] )|^(?:select|insert|update|delete|create|alter|drop|with|from|where|begin|commit|vacuum)\b(?!:)| = |`/i;
const CONTACT = /\w@[\w-]+\.\w|https?:\/\/|\bwww\.|\d[\d ().-]{6}\d|^@\w+$/;
const LINK = / ?(?:<[^<>\s]+>|\[[^[\]\s]+:[^[\]\s]+\]|\( ?https?:[^()\s]+ ?\))/g;

/** Where the signature starts in a run of the sender's lines: their number if there is none, or in doubt. */
export function signatureStart(lines: readonly Line[], from: string): number {
  let end = lines.length;
  const last = lines.findLastIndex((line) => line.kind !== "blank" && !isRule(line));
  // Foxmail signs with the sender's bare name or address, well below the text.
  const standsApart = lines[last - 1]?.kind === "blank" && lines[last - 2]?.kind === "blank";
  const endsSentence = lines[last - 1]?.kind === "text" && /^\p{Ll}+ /u.test(lines[last]?.words ?? "");
  const byDefault =
    (APP_SIGNATURE.test(withoutLinks(lines[last])) && !endsSentence) || (standsApart && namesSender(lines[last], from));
  if (byDefault && !introduces(lineAbove(lines, last))) end = last;
  for (let at = end - 1; at >= 0 && at >= end - MAX_FOOTER_LINES; at--) {
    const line = lines[at];
    if (line?.kind !== "text" || !(DELIMITER.test(line.words) || isRule(line))) continue;
    const below = lines.slice(at + 1, end);
    const above = lineAbove(lines, at);
    if (introduces(above) || (lines[at - 1]?.kind === "text" && CODE.test(lines[at - 1]?.words ?? ""))) break;
    const fromClient = CLIENT_DELIMITER.test(line.raw) && above !== undefined;
    const signed = DELIMITER.test(line.words)
      ? signsBelowDelimiter(below, from, fromClient)
      : signsBelowRule(below, from);
    if (signed) end = at;
    else if (filled(below).length > 0) break;
  }
  return end;
}

function signsBelowDelimiter(below: readonly Line[], from: string, fromClient: boolean): boolean {
  const card = withoutFooter(below);
  return isCard(card, fromClient) && (fromClient || opensCard(card, from)) && !endsInRemark(below, card);
}

/** People part their own text with rules too, so only a footer or the sender's name counts below one. */
function signsBelowRule(below: readonly Line[], from: string): boolean {
  const card = withoutFooter(below);
  if (card.length === 0) return filled(below).length > 0;
  return isCard(card, false) && namesSender(card[0], from);
}

/** Whether the lines below a quote are only what a client or a server put there. */
export function isFooter(lines: readonly Line[], from: string): boolean {
  const rest = withoutFooter(lines);
  if (rest.length === 0) return true;
  const first = lines.find((line) => line.kind !== "blank");
  if (!first || !DELIMITER.test(first.words) || !isCard(rest, true) || endsInRemark(lines, rest)) return false;
  return CLIENT_DELIMITER.test(first.raw) || withoutLinks(rest[0]).includes(" ") || opensCard(rest, from);
}

/** A closing, or a name with a way to reach its owner, and nothing that reads as a sentence. */
export function isSignOff(lines: readonly Line[]): boolean {
  const card = filled(lines);
  return isCard(card, false) && (CLOSING.test(card[0]?.words ?? "") || hasContact(card));
}

function hasContact(card: readonly Line[]): boolean {
  return card.slice(1).some(({ words }) => CONTACT.test(words));
}

/** One capitalised word may as well be an answer, or the first item of a list. */
function opensCard(card: readonly Line[], from: string): boolean {
  const first = withoutLinks(card[0]);
  if (!first || [FULL_NAME, CLOSING, APP_SIGNATURE, CONTACT].some((pattern) => pattern.test(first))) return true;
  const senderWords = namesIn(from).flatMap((name) => name.split(/@.*|[ ._]/));
  if (senderWords.includes(first.toLowerCase())) return true;
  return hasContact(card) && !card.some((line) => namesSender(line, from) && !CONTACT.test(line.words));
}

/** A few words that stand apart below a card were added to it by hand. */
function endsInRemark(lines: readonly Line[], card: readonly Line[]): boolean {
  const last = card.at(-1);
  if (!last || card.length < 2 || lines[lines.indexOf(last) - 1]?.kind !== "blank") return false;
  const words = withoutLinks(last);
  return (
    / \p{Ll}+$|\p{Lo}{4}$/u.test(words) && ![CONTACT, APP_SIGNATURE, CLOSING].some((pattern) => pattern.test(words))
  );
}

function namesSender(line: Line | undefined, from: string): boolean {
  return namesIn(from).includes(withoutLinks(line).toLowerCase());
}

function isCard(lines: readonly Line[], fromClient: boolean): boolean {
  return (
    lines.length <= MAX_CARD_LINES &&
    lines.every((line, at) => {
      const words = withoutLinks(line);
      if (!line.words) return false;
      if (APP_SIGNATURE.test(words) || (CLOSING.test(words) && words.length < 30)) return true;
      if (CODE.test(words) || AFTERTHOUGHT.test(words) || isSentence(words)) return false;
      return fromClient || isLabel(words, at === 0);
    })
  );
}

function isSentence(words: string): boolean {
  if (/^\p{Ll}+ \p{Ll}+ \p{Ll}+/u.test(words)) return true;
  if (/[。?]$|[다요]\.$/.test(words)) return true;
  return /\p{Ll}[.!]$/u.test(words) && !/\b(?:inc|ltd|co|corp|jr|sr)\.$/i.test(words);
}

/** Names and titles are capitalised, and an instruction is not. */
function isLabel(words: string, isName: boolean): boolean {
  // A link, a file or a ticket number right below "--" is what the mail is about.
  if (isName && /[\d:/_]|\.\p{Ll}/u.test(words) && !/^[\w.+-]+@[\w.-]+$/.test(words)) return false;
  const tokens = words.split(" ");
  const lowerCase = tokens.filter(
    (token) => /^\p{Ll}+,?$/u.test(token) && !/^(?:of|at|and|for|de|v[ao]n|und)$/.test(token),
  );
  if (/\p{Lo}/u.test(words)) return !new RegExp(`\\p{Lo}{${isName ? 5 : 21}}`, "u").test(words);
  return tokens.length === 1 || lowerCase.length <= (isName ? 0 : 1);
}

/** The lines that are left without rules, disclaimers and servers' footers. */
function withoutFooter(lines: readonly Line[]): Line[] {
  if (lines.length > MAX_FOOTER_LINES) return filled(lines);
  const paragraphs: Line[][] = [[]];
  for (const line of lines) {
    if (line.kind === "blank" || isRule(line)) paragraphs.push([]);
    else paragraphs.at(-1)?.push(line);
  }
  return paragraphs.flatMap((paragraph) => {
    const words = paragraph.map((line) => line.words);
    const added = SERVER_FOOTER.test(words[0] ?? "") || isDisclaimer(words.join(" "));
    return added ? [] : paragraph;
  });
}

function filled(lines: readonly Line[]): Line[] {
  return lines.filter((line) => line.kind !== "blank" && !isRule(line));
}

function lineAbove(lines: readonly Line[], at: number): Line | undefined {
  return lines.slice(0, at).findLast((line) => line.kind !== "blank");
}

function withoutLinks(line: Line | undefined): string {
  return (line?.words ?? "").replace(LINK, "").replace(/\[([^[\]]+)\]/, "$1");
}
