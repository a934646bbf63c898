// The failure rules:
// - A claim is on disk before the server hears of the mail, and the write that adds it also empties the index entry.
// - A mail that certainly did not leave goes back to the index. One that may have left keeps its claim for good.
// - A mail that ends badly is copied to its own file before the state lets go of it.
// - A body is released only after the state that no longer needs it is on disk.
// - A refused answer returns to the index in the write that drops its notice, and is sent only once its copy is gone.

import { unlessAborted } from "@mail/waiting";
import { answersBehind, suspectsAccount } from "./blame.ts";
import { messageOf } from "./errors.ts";
import type { Emit, FailedOutcome } from "./mail.ts";
import type { MailStore } from "./mail-store.ts";
import type { Pool } from "./pool.ts";
import type { Entry, Pace, Queue } from "./queue.ts";
import { readBody } from "./records.ts";
import type { Refusal } from "./refusal.ts";
import type { SendResult, SmtpSession } from "./smtp-session.ts";
import { claim, finish, type OutboxStore, unclaim } from "./state.ts";
import { steadyNow } from "./time.ts";

export interface DeliveryParts {
  readonly from: string;
  readonly store: OutboxStore;
  readonly mails: MailStore;
  readonly queue: Queue;
  readonly pool: Pool;
  readonly emit: Emit;
  readonly closed: AbortSignal;
  /** A thread or a connection has come free. */
  readonly onProgress: () => void;
}

export interface Ending {
  readonly outcome: FailedOutcome;
  readonly reason: string;
  readonly refusal?: Refusal;
}

/** Takes single mails through their durable steps. A method rejects only when the outbox or the store has closed. */
export class Delivery {
  readonly #parts: DeliveryParts;
  /** Claims whose send is still under way. */
  readonly onWire = new Set<string>();

  constructor(parts: DeliveryParts) {
    this.#parts = parts;
  }

  async send(entry: Entry, session: SmtpSession): Promise<void> {
    const { from, store, queue, pool, closed } = this.#parts;
    const { mail } = entry;
    const { messageId, to } = mail.summary;
    queue.begin(entry);
    this.onWire.add(messageId);
    claim(store.state, mail.key, messageId);
    const reading = readBody(mail).catch((cause) => new Error(`Cannot read ${mail.path}: ${messageOf(cause)}`));
    try {
      await unlessAborted(store.commit(), closed);
    } catch (error) {
      await this.#retry(entry, "The outbox closed before the send began", "at-once");
      throw error;
    }

    const body = await reading;
    if (!Buffer.isBuffer(body)) {
      pool.giveBack(session);
      if (body) return this.#retry(entry, body.message, "soon");
      return this.fail(entry, { outcome: "refused", reason: `The mail is no longer in ${mail.path}` });
    }
    const result = await session.send(from, to, body);
    pool.note(session, result);
    // A reply to RCPT may concern this recipient alone, so it holds up nobody else.
    if (result.verdict === "refused" && result.refusal.stage !== "recipient" && suspectsAccount(mail, result.refusal)) {
      pool.suspectAccount(session, result.reason);
    }
    await Promise.all([this.#free(session, result), this.#settle(entry, result)]);
  }

  async fail(entry: Entry, { outcome, reason, refusal }: Ending): Promise<void> {
    const { store, mails, queue, emit } = this.#parts;
    const { key, summary, textWithoutFiles } = entry.mail;
    queue.begin(entry);
    const path = await mails.keepFailed(entry.mail, { outcome, reason, codes: refusal?.codes });
    if (outcome !== "uncertain") finish(store.state, key, summary.messageId);
    const fallback = textWithoutFiles !== undefined && refusal?.fault === "content" ? { textWithoutFiles } : {};
    await this.#end(entry, () => emit({ type: outcome, summary, reason, path, ...fallback }));
  }

  async #free(session: SmtpSession, { verdict }: SendResult): Promise<void> {
    if (verdict !== "accepted" && session.isOpen) await session.reset();
    this.#parts.pool.giveBack(session);
    this.#parts.onProgress();
  }

  #settle(entry: Entry, result: SendResult): Promise<void> {
    const { reason } = result;
    switch (result.verdict) {
      case "accepted":
        return this.#accept(entry, reason);
      case "refused":
        return this.#refuse(entry, reason, result.refusal);
      case "uncertain":
        return this.fail(entry, { outcome: "uncertain", reason });
      case "worn-out":
        return this.#retry(entry, reason, "at-once");
      default:
        return this.#retry(entry, reason, "soon");
    }
  }

  async #accept(entry: Entry, reason: string): Promise<void> {
    const { store, mails, emit } = this.#parts;
    const { key, summary, path } = entry.mail;
    finish(store.state, key, summary.messageId);
    mails.watchForBounce(entry.mail);
    const kept = summary.kind === "answer" ? { path } : {};
    await this.#end(entry, () => emit({ type: "accepted", summary, reason, ...kept }));
    if (summary.kind === "answer") await mails.noteReplaced(summary);
  }

  async #refuse(entry: Entry, reason: string, refusal: Refusal): Promise<void> {
    const { fault, codes = "" } = refusal;
    if (fault !== "account" && !suspectsAccount(entry.mail, refusal)) {
      return this.fail(entry, { outcome: "refused", reason, refusal });
    }
    if (entry.mail.summary.kind === "notice" && (await this.#restoreAnswer(entry, reason, codes))) return;
    return this.#retry(entry, reason, fault === "account" ? "slowly" : "aside");
  }

  /** Swaps a refused notice for the answer that it stood in for. False when there is none to send again. */
  async #restoreAnswer(notice: Entry, reason: string, codes: string): Promise<boolean> {
    const { store, mails, queue, emit, onProgress } = this.#parts;
    const copies = answersBehind(notice.mail, codes, (messageId) => mails.findFailed(messageId));
    const answer = copies[0] && (await mails.restore(copies[0], codes));
    if (!answer) return false;

    finish(store.state, notice.mail.key, notice.mail.summary.messageId);
    store.state.spool.push(answer.key);
    const entry = queue.add(answer, steadyNow());
    queue.begin(entry);
    await this.#end(notice);
    await Promise.all(copies.map((copy) => mails.forgetFailed(copy)));
    const delayMilliseconds = queue.retry(entry, steadyNow(), "aside");
    emit({ type: "retry", summary: answer.summary, reason, delayMilliseconds });
    onProgress();
    return true;
  }

  async #retry(entry: Entry, reason: string, pace: Pace): Promise<void> {
    const { store, queue, emit, onProgress } = this.#parts;
    const { key, summary } = entry.mail;
    unclaim(store.state, key, summary.messageId);
    this.onWire.delete(summary.messageId);
    emit({ type: "retry", summary, reason, delayMilliseconds: queue.retry(entry, steadyNow(), pace) });
    onProgress();
    await store.commit();
  }

  async #end(entry: Entry, announce?: () => void): Promise<void> {
    const { store, mails, queue, onProgress } = this.#parts;
    this.onWire.delete(entry.mail.summary.messageId);
    queue.remove(entry);
    announce?.();
    onProgress();
    await store.commit();
    await mails.release(entry.mail);
  }
}
