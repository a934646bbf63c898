import type { ComparedQuote, Mail } from "@mail/mime-normalize";
import type { Question } from "./host.ts";
import { paragraphs } from "./text.ts";

/** A mail whose quote has been compared with what we sent, and from which our tokens are gone. */
export interface ReadMail extends Omit<Mail, "quoted">, ComparedQuote {
  /** The questions in the mail of ours that it answers. */
  readonly questions?: readonly Question[];
}

/** Without its files, which go to disk so that a long queue holds little memory. */
export type MailWords = Omit<ReadMail, "attachments" | "verbatim">;

export function withoutFiles({ attachments: _attachments, verbatim: _verbatim, ...words }: ReadMail): MailWords {
  return words;
}

/** What the sender typed into the quote, with each run under the line of ours that it follows. */
export function typedInQuote({ typed }: Pick<ReadMail, "typed">): string {
  return paragraphs(...typed.map(({ after, text }) => (after ? `> ${after}\n${text}` : text)));
}
