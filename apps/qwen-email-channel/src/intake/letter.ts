import { type HeaderField, type Mail, normalizeMail, type Threading } from "@mail/mime-normalize";
import type { Location } from "@mail/thread-routes";
import { type Mail as Fetched, mailIdentity } from "@mail/uid-cursor";
import type { Context } from "../context.ts";
import * as notices from "../replies/notices.ts";
import type { Settings } from "../settings/parse.ts";
import type { MailTicket, Note } from "../state/note.ts";

/** What the headers claim of a mail that the policy lets through. */
export interface Claimed {
  readonly sender: string;
  readonly mayReply: boolean;
  readonly headers: readonly HeaderField[];
  readonly threading: Threading;
}

/** A mail with nothing in it to run. */
export interface Unusable {
  readonly kind: "unusable";
  readonly reason: string;
  readonly notice: string;
}

/** A mail that has been read and placed in its thread. Nothing about its sender is proven yet. */
export interface Letter extends Claimed, Location {
  readonly ticket: MailTicket;
  readonly arrivedAt: Date;
  readonly source?: Buffer;
  /** In-Reply-To and References. */
  readonly answeredIds: readonly string[];
  readonly content: Mail | Unusable;
}

const unusable = (reason: string, notice: string): Unusable => ({ kind: "unusable", reason, notice });

export async function readContent(
  { source, sourceCut }: Fetched<unknown, Note>,
  settings: Settings,
): Promise<Mail | Unusable> {
  if (!source || sourceCut) return unusable("too-large", notices.tooLarge(settings.maxMessageBytes));
  const mail = await normalizeMail(source, { maxAttachmentBytes: settings.maxAttachmentBytes });
  if (mail.kind === "unreadable") return unusable("unreadable", notices.unreadable(mail.reason));
  if (mail.text.trim() !== "" || mail.attachments.length > 0) return mail;
  const leftOut = mail.omitted.map(({ name, reason }) => `${name}: ${reason}`).join("\n");
  return unusable("empty", notices.paragraphs(notices.EMPTY, leftOut && `Left out:\n${notices.verbatim(leftOut)}`));
}

export function letterOf(
  { ticket, arrival, source, sourceCut }: Fetched<unknown, Note>,
  claimed: Claimed,
  location: Location,
  content: Mail | Unusable,
): Letter {
  const answeredIds = [...claimed.threading.references, ...claimed.threading.inReplyTo];
  return {
    ...claimed,
    ...location,
    ticket,
    arrivedAt: arrival.arrivedAt,
    source: sourceCut ? undefined : source,
    answeredIds,
    content,
  };
}

/** Where a reply may carry the token of the mail that asked. */
export function tokenCarriers({ sender, answeredIds, content }: Letter) {
  const text = content.kind === "mail" ? [content.text, content.signature, content.quoted].join("\n") : "";
  return { sender, address: sender, ids: answeredIds, text };
}

export const identityOf = ({ sender, thread }: Letter) => mailIdentity(sender, thread.parent);

/** Ends a mail that may be forged. Its claimed sender is told only within their daily budget of notices. */
export function skipUnproven(
  { gate, replies }: Context,
  letter: Letter,
  reason: string,
  notice: string,
): Promise<undefined> {
  const mayTell = letter.mayReply && gate.holds.mayNotify(letter.sender);
  return replies.skip(letter, reason, mayTell ? notice : undefined, { unproven: true });
}
