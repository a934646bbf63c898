import { setMaxListeners } from "node:events";
import { atMost } from "@mail/waiting";
import { checkAddress, checkMail, compose, invalidMail, type Sender } from "./compose.ts";
import { Disk } from "./disk.ts";
import { Dispatcher } from "./dispatcher.ts";
import { messageOf, OutboxError } from "./errors.ts";
import {
  type BounceCause,
  type Bounced,
  errorEvent,
  type OutboxEvent,
  type OutgoingMail,
  type Summary,
  summarize,
} from "./mail.ts";
import { MailStore } from "./mail-store.ts";
import { Queue } from "./queue.ts";
import { mailFolder } from "./records.ts";
import { bouncedForContent } from "./refusal.ts";
import type { SmtpAccount } from "./smtp-session.ts";
import type { OutboxStore } from "./state.ts";
import { MINUTE, SECOND, steadyNow } from "./time.ts";
import { Waiters } from "./waiters.ts";

const HOUSEKEEPING_MILLISECONDS = MINUTE;
/** No send begins in this last part of the grace (at most half of it), since cutting one off leaves it uncertain. */
const LAST_SEND_MILLISECONDS = SECOND;
/** After the grace, the time to record the sends that were cut off. */
const RECORDING_MILLISECONDS = SECOND / 2;
const STATUS_CODE = /^\d\.\d{1,3}\.\d{1,3}$/;

export interface OutboxOptions extends Sender {
  readonly store: OutboxStore;
  /** Mail is stored in `outbox/` and `undelivered/` below it. */
  readonly directory: string;
  readonly account: SmtpAccount;
  /** Asked before each send, perhaps more than once. False ends the mail as withdrawn. */
  readonly mayDeliver?: (summary: Summary) => boolean;
  /** A final event comes in the same synchronous step as its change of state. */
  readonly onEvent: (event: OutboxEvent) => void;
}

type BeforeMarking = (bounced: readonly Bounced[]) => Promise<void>;

export interface Outbox {
  /** Nothing is sent before this. */
  start(): void;
  /** Resolves when the mail is durably spooled. What `alongside` changes shares the write that spools it. */
  enqueue(mail: OutgoingMail, alongside?: () => void): Promise<void>;
  /** Logs in ahead of time for this many mails. */
  warmUp(mails: number): void;
  isFull(recipient: string): boolean;
  /** Also resolves when the outbox closes. */
  whenRoom(recipient: string): Promise<void>;
  /**
   * The kept answers that a delivery report names. Each is returned only once, ever, so what must follow even after a
   * crash is to be saved in `beforeMarking`.
   */
  markBounced(messageIds: Iterable<string>, cause?: BounceCause, beforeMarking?: BeforeMarking): Promise<Bounced[]>;
  /** False when `markBounced` has nothing to find. */
  hasKeptAnswers(): boolean;
  /** The entries of `outboundPending` that are not on the wire now. */
  unresolvedIds(): string[];
  /** Removes them at once, and resolves when that is on disk. Their mail stays kept, and is never sent again. */
  forgetUnresolved(): Promise<void>;
  /** Sends what is due until the grace ends, and leaves the rest spooled. Close the store afterwards. */
  close(options: { readonly graceMilliseconds: number }): Promise<void>;
}

export async function openOutbox(options: OutboxOptions): Promise<Outbox> {
  const { store, directory } = options;
  checkAddress(options.from);
  const closer = new AbortController();
  const closed = closer.signal;
  setMaxListeners(0, closed);
  const emit = (event: OutboxEvent) => {
    try {
      options.onEvent(event);
    } catch (error) {
      // A faulty listener must not leave a send half recorded.
      process.emitWarning(`The outbox's onEvent threw: ${messageOf(error)}`);
    }
  };

  const mails = new MailStore(directory, store.state, new Disk(closed, emit));
  const queue = new Queue();
  const spooled = await mails.load();
  store.state.spool = [...new Set(store.state.spool)].filter((key) => {
    const mail = spooled.get(key);
    if (mail) queue.add(mail, steadyNow(), Date.now() - mail.at);
    else emit(errorEvent(new OutboxError("OUTBOX_DISK", `Spooled mail ${key} is gone from ${mailFolder(directory)}`)));
    return mail !== undefined;
  });

  const waiters = new Waiters();
  const dispatcher = new Dispatcher({ ...options, mails, queue, emit, closed, onRound: () => waiters.check() });
  const housekeeping = setInterval(() => {
    dispatcher.expire();
    void mails.evict();
  }, HOUSEKEEPING_MILLISECONDS).unref();
  /** Message-IDs on their way into the queue. */
  const arriving = new Set<string>();
  let closing: Promise<void> | undefined;

  async function enqueue(mail: OutgoingMail, alongside?: () => void): Promise<void> {
    closed.throwIfAborted();
    checkMail(mail);
    const { messageId } = mail;
    if (arriving.has(messageId) || queue.has(messageId) || store.state.outboundPending.includes(messageId)) {
      throw invalidMail(`${messageId} is already in the outbox`);
    }
    const textWithoutFiles = mail.attachments?.length ? mail.textWithoutFiles : undefined;
    const spooling = mails.spool({ summary: summarize(mail), textWithoutFiles }, compose(mail, options));
    arriving.add(messageId);
    try {
      const stored = await spooling;
      try {
        closed.throwIfAborted();
        alongside?.();
      } catch (error) {
        await mails.release(stored);
        throw error;
      }
      store.state.spool.push(stored.key);
      queue.add(stored, steadyNow());
    } finally {
      arriving.delete(messageId);
      dispatcher.wake();
    }
    await store.commit();
  }

  async function markBounced(messageIds: Iterable<string>, cause: BounceCause = {}, beforeMarking?: BeforeMarking) {
    closed.throwIfAborted();
    // Anyone can write a report, so its words are not kept.
    const status = STATUS_CODE.test(cause.status ?? "") ? ` (status ${cause.status})` : "";
    const named = mails.takeBounceable(messageIds);
    const offersText = bouncedForContent(cause);
    const bounced = named.map(
      ({ summary, textWithoutFiles }): Bounced =>
        offersText && textWithoutFiles !== undefined ? { ...summary, textWithoutFiles } : summary,
    );
    await beforeMarking?.(bounced);
    await mails.keepBounced(named, `A delivery report names this mail${status}`);
    return bounced;
  }

  async function close(graceMilliseconds: number): Promise<void> {
    const quiet = () => waiters.until(() => arriving.size === 0 && dispatcher.isIdle);
    const lastSend = Math.min(LAST_SEND_MILLISECONDS, graceMilliseconds / 2);
    clearInterval(housekeeping);
    await atMost(graceMilliseconds - lastSend, quiet());
    dispatcher.stop();
    await atMost(lastSend, quiet());
    closer.abort(new OutboxError("OUTBOX_CLOSED", "The outbox is closed"));
    dispatcher.pool.close();
    waiters.check();
    await atMost(RECORDING_MILLISECONDS, quiet());
  }

  const isFull = (recipient: string) => queue.isFull(recipient, steadyNow());
  return {
    start() {
      if (!closing) dispatcher.start();
    },
    enqueue,
    warmUp: (count) => dispatcher.pool.prepare(count),
    isFull,
    whenRoom: (recipient) => waiters.until(() => closed.aborted || !isFull(recipient)),
    markBounced,
    hasKeptAnswers: () => mails.hasKeptAnswers(),
    unresolvedIds: () => dispatcher.unresolvedIds(),
    forgetUnresolved() {
      const unresolved = dispatcher.unresolvedIds();
      store.state.outboundPending = store.state.outboundPending.filter((id) => !unresolved.includes(id));
      dispatcher.wake();
      return store.commit();
    },
    close({ graceMilliseconds }) {
      closing ??= close(graceMilliseconds);
      return closing;
    },
  };
}
