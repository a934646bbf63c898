import type { Outbox, OutboxEvent, Summary } from "@mail/durable-outbox";
import { readDeliveryReport } from "@mail/mime-normalize";
import { isAllowed } from "@mail/sender-policy";
import type { Thread } from "@mail/thread-routes";
import type { AgentSettings } from "../settings.ts";
import type { MailTicket } from "../state/mail-state.ts";
import type { Store } from "../state/schema.ts";
import { type Log, messageOf } from "../text.ts";
import * as notices from "./notices.ts";
import type { Replies, SendOptions } from "./replies.ts";

/** The part of a delivery report that names the failed mail is at its start. */
export const REPORT_BYTES = 64 * 1024;

/** Asked before each send, so that a change of settings also stops what was spooled earlier. */
export function mayDeliver({ to, tag }: Pick<Summary, "to" | "tag">, settings: AgentSettings): boolean {
  if (tag && !settings.proactiveRecipients.includes(to)) return false;
  return tag === "proactive" || isAllowed(to, settings);
}

export function describeOutboxEvent(event: OutboxEvent, { ownerCommands }: AgentSettings): string {
  if (!("summary" in event)) return event.reason;
  const mail = `Mail ${event.summary.messageId} to ${event.summary.to}`;
  if (event.type === "retry") {
    return `${mail} is not sent yet: ${event.reason}. Next try in ${Math.ceil(event.delayMilliseconds / 1000)} s`;
  }
  const see = ownerCommands?.reconcile ? `; see \`${ownerCommands.reconcile}\`` : "";
  const consequence = event.type === "uncertain" ? ` It is not sent again${see}.` : "";
  return `${mail} ended ${event.type}: ${event.reason}. It is kept in ${event.path}.${consequence}`;
}

/** Where a mail about one of our own goes. */
export function placeOf(summary: Summary): { thread: Thread; options: SendOptions } {
  const { to, thread, messageId, inReplyTo = messageId, references = [], subject, tag } = summary;
  return {
    thread: { sender: to, threadId: thread, parent: inReplyTo, references, subject },
    options: { tag: tag === "proactive" ? tag : undefined },
  };
}

interface Needs {
  readonly settings: Pick<AgentSettings, "ownerCommands">;
  readonly store: Store;
  readonly outbox: Outbox;
  readonly replies: Replies;
  readonly log: Log;
}

/** Follows an answer that was refused or bounced with its text alone, or with one short notice. */
export class Undelivered {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  onOutboxEvent(event: OutboxEvent): void {
    if (event.type !== "refused" && event.type !== "expired") return;
    const textWithoutFiles = "textWithoutFiles" in event ? event.textWithoutFiles : undefined;
    this.#followUp(event.summary, textWithoutFiles).catch((error) => this.#needs.log(messageOf(error)));
  }

  async onDeliveryReport(ticket: MailTicket, source: Buffer = Buffer.alloc(0)): Promise<void> {
    const { outbox, store, log } = this.#needs;
    const report = readDeliveryReport(source);
    for (const bounced of report.failed ? await outbox.markBounced(report.messageIds, report) : []) {
      log(`Mail ${bounced.messageId} to ${bounced.to} bounced. It is kept for a week.`);
      await this.#followUp(bounced, bounced.textWithoutFiles);
    }
    ticket.finish();
    await store.commit();
  }

  /** Only answers are followed up, so a notice never causes another. */
  async #followUp(summary: Summary, textWithoutFiles: string | undefined): Promise<void> {
    const { replies, settings } = this.#needs;
    if (summary.kind !== "answer") return;
    const place = placeOf(summary);
    const options = { ...place.options, replaces: summary.messageId };
    if (textWithoutFiles) await replies.answerAgain(place.thread, textWithoutFiles, options);
    else await replies.notice(place.thread, notices.undelivered(settings), options);
  }
}
