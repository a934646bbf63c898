import type { OutboxError } from "./errors.ts";

export interface Attachment {
  readonly name: string;
  /** Guessed from the name when absent. */
  readonly mimeType?: string;
  readonly content: Buffer;
}

export interface Summary {
  /** With angle brackets, and different for each mail. */
  readonly messageId: string;
  /** One bare address: the only recipient. */
  readonly to: string;
  readonly subject: string;
  /** Mails of one thread are sent in the order of their `enqueue` calls. */
  readonly thread: string;
  /** An accepted answer is kept for a week. An accepted notice is deleted. */
  readonly kind: "answer" | "notice";
  readonly inReplyTo?: string;
  readonly references?: readonly string[];
  /** The caller's own label. It is never sent. */
  readonly tag?: string;
  /** The Message-ID of the undelivered mail that this notice or text-only copy stands in for. */
  readonly replaces?: string;
}

export interface OutgoingMail extends Summary {
  readonly text: string;
  readonly html?: string;
  readonly attachments?: readonly Attachment[];
  /** Stored with a mail that has attachments, and handed back if it is refused or bounced for its content or size. */
  readonly textWithoutFiles?: string;
}

/** What a delivery report says went wrong. */
export interface BounceCause {
  /** An enhanced status code (RFC 3463), such as "5.3.4". */
  readonly status?: string;
  readonly diagnostic?: string;
}

export type Bounced = Summary & { readonly textWithoutFiles?: string };

export type FailedOutcome = "refused" | "uncertain" | "expired" | "withdrawn";

export interface Undelivered extends Summary {
  readonly outcome: FailedOutcome | "bounced";
  readonly reason: string;
  /** The file that holds the mail. */
  readonly path: string;
  /** Milliseconds since the epoch. */
  readonly at: number;
  /** The Message-ID of the text-only copy that the server accepted in its place. */
  readonly replacedBy?: string;
}

export type OutboxEvent =
  /** `path` is absent for a notice, which is not kept. */
  | { readonly type: "accepted"; readonly summary: Summary; readonly reason: string; readonly path?: string }
  | {
      readonly type: FailedOutcome;
      readonly summary: Summary;
      readonly reason: string;
      readonly path: string;
      /** Only when the mail had one, and was refused for its content or size. */
      readonly textWithoutFiles?: string;
    }
  /** The mail was certainly not sent, and is back in the spool. */
  | { readonly type: "retry"; readonly summary: Summary; readonly reason: string; readonly delayMilliseconds: number }
  /** Mail waits until entries are removed from `outboundPending`. */
  | { readonly type: "pending-full"; readonly reason: string }
  /** Trouble with the server, the account or the disk, rather than with one mail. */
  | { readonly type: "error"; readonly reason: string; readonly error: OutboxError };

export type Emit = (event: OutboxEvent) => void;

export function errorEvent(error: OutboxError): OutboxEvent {
  return { type: "error", reason: error.message, error };
}

export function summarize(mail: OutgoingMail): Summary {
  const { messageId, to, subject, thread, kind, inReplyTo, references, tag, replaces } = mail;
  return { messageId, to, subject, thread, kind, inReplyTo, references: references && [...references], tag, replaces };
}
