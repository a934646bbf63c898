import type { HeaderField, Threading } from "@mail/mime-normalize";
import type { Location } from "@mail/thread-routes";
import { mailIdentity } from "@mail/uid-cursor";
import type { MailTicket } from "../state/mail-state.ts";
import type { Intent } from "./intent.ts";

/** What the headers claim of a mail that the policy lets through. */
export interface Claimed {
  readonly sender: string;
  readonly mayReply: boolean;
  readonly headers: readonly HeaderField[];
  readonly threading: Threading;
}

/** A mail that has been read and placed in its thread. Nothing about its sender is proven yet. */
export interface Letter extends Claimed, Location {
  readonly ticket: MailTicket;
  readonly arrivedAt: Date;
  /** It was already waiting at a start or a reconnect. */
  readonly isBacklog: boolean;
  /** Absent for a mail that is too large. */
  readonly source?: Buffer;
  /** References and In-Reply-To, oldest first. */
  readonly answeredIds: readonly string[];
  /** The whole body, in which a token may stand. */
  readonly body: string;
  readonly intent: Intent;
}

/** Where a reply may carry the token of the mail that asked. */
export function tokenCarriers({ sender, answeredIds, body }: Letter) {
  return { sender, address: sender, ids: answeredIds, text: body };
}

export const identityOf = ({ sender, thread }: Letter) => mailIdentity(sender, thread.parent);
