import { Delivery, type DeliveryParts, type Ending } from "./delivery.ts";
import { messageOf, OutboxError } from "./errors.ts";
import { errorEvent, type Summary } from "./mail.ts";
import { Pool } from "./pool.ts";
import { type Entry, hasExpired } from "./queue.ts";
import type { SmtpAccount } from "./smtp-session.ts";
import { MAX_OUTBOUND_PENDING } from "./state.ts";
import { steadyNow } from "./time.ts";

const EXPIRED: Ending = { outcome: "expired", reason: "It could not be sent within three days" };
const WITHDRAWN: Ending = { outcome: "withdrawn", reason: "It may no longer be delivered to this recipient" };
const PENDING_FULL = `outboundPending holds ${MAX_OUTBOUND_PENDING} uncertain sends. Mail waits until they are reconciled`;

interface DispatcherParts extends Omit<DeliveryParts, "pool" | "onProgress"> {
  readonly account: SmtpAccount;
  readonly mayDeliver?: (summary: Summary) => boolean;
  /** Called after each round of dispatching. */
  readonly onRound: () => void;
}

/** Pairs mail that is due with connections that are ready. */
export class Dispatcher {
  readonly pool: Pool;
  readonly #parts: DispatcherParts;
  readonly #delivery: Delivery;
  #sending = false;
  #working = 0;
  #scheduled = false;
  #reportedFull = false;
  #retryTimer: NodeJS.Timeout | undefined;

  constructor(parts: DispatcherParts) {
    this.#parts = parts;
    this.pool = new Pool(parts.account, parts.emit, () => this.wake());
    this.#delivery = new Delivery({ ...parts, pool: this.pool, onProgress: () => this.wake() });
  }

  /** Nothing is under way, and nothing could start now. */
  get isIdle(): boolean {
    if (this.#working > 0) return false;
    return !this.#sending || this.pool.isPaused || this.#isBlocked() || this.#due().length === 0;
  }

  unresolvedIds(): string[] {
    return this.#parts.store.state.outboundPending.filter((messageId) => !this.#delivery.onWire.has(messageId));
  }

  start(): void {
    this.#sending = true;
    this.expire();
    this.wake();
  }

  /** Sends that have begun go on. */
  stop(): void {
    this.#sending = false;
    clearTimeout(this.#retryTimer);
    this.wake();
  }

  /** Needs no connection, so mail also expires while the server is away. */
  expire(): void {
    if (!this.#sending) return;
    for (const entry of this.#parts.queue.expired(steadyNow())) {
      this.#run(this.#delivery.fail(entry, EXPIRED));
    }
  }

  /** A microtask is soon enough for a claim to share the write of the change that caused it. */
  wake(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      if (this.#sending) this.#dispatch();
      this.#parts.onRound();
    });
  }

  #dispatch(): void {
    const { store, queue, emit } = this.#parts;
    const now = steadyNow();
    const due = this.#due(now);
    let unserved = 0;
    for (const entry of due) {
      const ending = this.#whyNotSend(entry, now);
      if (ending) this.#run(this.#delivery.fail(entry, ending));
      else if (store.state.outboundPending.length < MAX_OUTBOUND_PENDING) {
        const session = this.pool.take();
        if (session) this.#run(this.#delivery.send(entry, session));
        else unserved++;
      }
    }
    this.pool.prepare(unserved);

    const blocked = this.#isBlocked();
    if (blocked && !this.#reportedFull) emit({ type: "pending-full", reason: PENDING_FULL });
    this.#reportedFull = blocked;

    // With more mail due than connections, the next one to come free wakes us anyway.
    clearTimeout(this.#retryTimer);
    const next = unserved > 0 ? Number.POSITIVE_INFINITY : queue.nextDueAt(now);
    if (Number.isFinite(next)) this.#retryTimer = setTimeout(() => this.wake(), next - now);
  }

  #due(now = steadyNow()): Entry[] {
    return this.#parts.queue.due(now, this.pool.limit);
  }

  #isBlocked(): boolean {
    return this.unresolvedIds().length >= MAX_OUTBOUND_PENDING;
  }

  #whyNotSend(entry: Entry, now: number): Ending | undefined {
    if (hasExpired(entry, now)) return EXPIRED;
    try {
      return this.#parts.mayDeliver?.(entry.mail.summary) === false ? WITHDRAWN : undefined;
    } catch (error) {
      return { outcome: "withdrawn", reason: `Its recipient could not be checked: ${messageOf(error)}` };
    }
  }

  #run(work: Promise<void>): void {
    this.#working++;
    work
      .catch((cause) => {
        // Without a store nothing can be claimed, so nothing more is sent.
        const error = new OutboxError("OUTBOX_CLOSED", `Sending has stopped: ${messageOf(cause)}`, { cause });
        if (this.#sending) this.#parts.emit(errorEvent(error));
        this.stop();
      })
      .finally(() => {
        this.#working--;
        this.wake();
      });
  }
}
