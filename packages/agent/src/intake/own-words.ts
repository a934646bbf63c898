// Tells the sender's own words from ours, and from their name, in a reply.
import { type ComparedQuote, compareQuote, type HeaderField, type Mail } from "@mail/mime-normalize";
import type { Entry } from "../conversations/transcripts.ts";

/** The last line, when a blank line sets it off and it is short enough for a name. */
const LAST_LINE = /\n[ \t\r]*\n[-–— ]{0,3}([^\n]{1,60})$/;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const leftOver = ({ typed, history }: ComparedQuote) =>
  typed.reduce((length, { text }) => length + text.length, history.length);

/** Compares a quote with each mail of ours that it may be of, newest first. The one that explains most of it counts. */
export function closestQuote(
  mail: Pick<Mail, "text" | "quoted">,
  candidates: readonly Entry[],
): ComparedQuote & Pick<Entry, "questions"> {
  const comparisons = candidates.map(({ text, questions }) => ({ ...compareQuote(mail, text), questions }));
  const [closest] = comparisons.toSorted((first, second) => leftOver(first) - leftOver(second));
  const uncompared = compareQuote(mail, undefined);
  const isRecognised = closest && (candidates.length === 1 || closest.history !== uncompared.history);
  return isRecognised ? closest : uncompared;
}

/** "Alice", alone below "/deny", is no instruction when From says that the mail is from Alice Reed. */
export function withoutSignedName(text: string, headers: readonly HeaderField[]): string {
  const from = headers.find(({ name }) => name === "from")?.value ?? "";
  const nameWords = wordsIn(from.slice(0, Math.max(from.indexOf("<"), 0)));
  const lastLine = LAST_LINE.exec(text.trimEnd());
  const signed = wordsIn(lastLine?.[1] ?? "");
  const isName = signed.length > 0 && signed.every((word) => nameWords.includes(word));
  return isName ? text.slice(0, lastLine?.index) : text;
}
