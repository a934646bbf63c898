import type { Outbox, OutboxEvent, Summary } from "@mail/durable-outbox";
import { readDeliveryReport } from "@mail/mime-normalize";
import { isAllowed } from "@mail/sender-policy";
import type { Thread } from "@mail/thread-routes";
import type { AgentSettings } from "../settings.ts";
import type { MailTicket } from "../state/mail-state.ts";
import type { OwedFollowUp, Store } from "../state/schema.ts";
import { type Log, messageOf } from "../text.ts";
import * as notices from "./notices.ts";
import type { Replies } from "./replies.ts";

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
export function placeOf(summary: Summary): { thread: Thread; options: { tag?: "proactive" } } {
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

  /** The follow-up is on record in the write that ends the answer, so no crash can come between the two. */
  onOutboxEvent(event: OutboxEvent): void {
    if (event.type !== "refused" && event.type !== "expired") return;
    this.#owe(event.summary, "textWithoutFiles" in event ? event.textWithoutFiles : undefined);
    this.#followUpOn(event.summary).catch((error) => this.#needs.log(messageOf(error)));
  }

  async onDeliveryReport(ticket: MailTicket, source: Buffer = Buffer.alloc(0)): Promise<void> {
    const { outbox, store, log } = this.#needs;
    const report = readDeliveryReport(source);
    const answers = await outbox.markBounced(report.failed ? report.messageIds : [], report, (bounced) => {
      for (const answer of bounced) this.#owe(answer, answer.textWithoutFiles);
      ticket.finish();
      return store.commit();
    });
    for (const answer of answers) {
      log(`Mail ${answer.messageId} to ${answer.to} bounced. It is kept for a week.`);
      await this.#followUpOn(answer);
    }
  }

  /** Spools the follow-ups that the last run still owed. */
  async catchUp(): Promise<void> {
    for (const owed of this.#needs.store.state.owed) await this.#send(owed);
  }

  /** Only answers are followed up, so a notice never causes another. */
  #owe(summary: Summary, textWithoutFiles: string | undefined): void {
    if (summary.kind !== "answer") return;
    const { thread, options } = placeOf(summary);
    this.#needs.store.state.owed.push({ thread, ...options, replaces: summary.messageId, textWithoutFiles });
  }

  async #followUpOn({ messageId }: Summary): Promise<void> {
    const owed = this.#needs.store.state.owed.find(({ replaces }) => replaces === messageId);
    if (owed) await this.#send(owed);
  }

  #send(owed: OwedFollowUp): Promise<void> {
    const { replies, settings, store } = this.#needs;
    const { thread, replaces, tag, textWithoutFiles } = owed;
    const alongside = () => {
      store.state.owed = store.state.owed.filter((each) => each !== owed);
    };
    const options = { tag, replaces, alongside };
    if (textWithoutFiles) return replies.answerAgain(thread, textWithoutFiles, options);
    return replies.notice(thread, notices.undelivered(settings), options);
  }
}
