import { trimBlankLines } from "../characters.ts";
import { joinLines } from "../history/lines.ts";
import { shortenQuotes, type TextAndQuote, withoutAnnouncedHistory } from "./inline-answers.ts";
import { mailsInQuote, type QuotedMail } from "./mails-in-quote.ts";
import { readSentMail, traceLines } from "./quoted-lines.ts";
import { additionsIn, type TypedText } from "./typed.ts";

export interface ComparedQuote {
  /** The mail's text, with at most one line of ours above each answer. */
  readonly text: string;
  /** What stands in the quote of our mail, but is not ours. */
  readonly typed: readonly TypedText[];
  /** Older mails and other people's words, or the whole quote if our mail is not in it. */
  readonly history: string;
}

/** How far down a quote our mail is looked for. Other people's replies to it may stand above it. */
const MAX_SEARCHED_MAILS = 3;

/** Compares a reply's quote with `sent`, the text of the mail that it answers, to find what the sender typed into it. */
export function compareQuote(mail: TextAndQuote, sent: string | undefined): ComparedQuote {
  const uncompared = { text: mail.text, typed: [], history: mail.quoted };
  if (sent === undefined) return uncompared;
  const { text, quoted } = withoutAnnouncedHistory(mail);
  if (!quoted) return uncompared;

  const sentMail = readSentMail(sent);
  const mails = mailsInQuote(quoted, sent, MAX_SEARCHED_MAILS + 1);
  for (const [at, { body }] of mails.slice(0, MAX_SEARCHED_MAILS).entries()) {
    const lines = traceLines(joinLines(body).split(/\r?\n/), sentMail);
    if (!lines) continue;
    const { typed, foreign } = additionsIn(lines, sentMail.lines);
    const history = [wholeText(mails.slice(0, at)), ...foreign, wholeText(mails.slice(at + 1))];
    return { text: shortenQuotes(text, lines, sentMail.lines), typed, history: history.filter(Boolean).join("\n\n") };
  }
  return uncompared;
}

function wholeText(mails: readonly QuotedMail[]): string {
  return trimBlankLines(joinLines(mails.flatMap(({ opening, body }) => [...opening, ...body])));
}
