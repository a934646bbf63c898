import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { atMost } from "@mail/waiting";
import type { ImapAccount } from "./account.ts";
import { Baseline } from "./baseline.ts";
import { ImapError } from "./errors.ts";
import { Folder } from "./folder.ts";
import type { FollowEvent, Handlers } from "./handlers.ts";
import { Intake } from "./intake.ts";
import type { UidLedger } from "./ledger.ts";
import { Lookups } from "./lookups.ts";
import { Reconnects } from "./reconnects.ts";
import type { MailRef, Ticket } from "./ticket.ts";
import { STALL_MS } from "./window.ts";

const SWEEP_MS = { withIdle: 60_000, withoutIdle: 10_000 };
/** Node fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
/** The cursor's moves share one write in this time. Losing it only means reading those headers again. */
const SAVE_DELAY_MS = 500;
/** Long enough for a server that delays its refusal of a login, and short of what a supervisor allows for a start. */
const START_WAIT_MS = 8000;

export interface FollowOptions<Value, Note> extends Handlers<Value, Note> {
  readonly account: ImapAccount;
  readonly ledger: UidLedger<Note>;
  /** Milliseconds between sweeps. Default: 60000, or 10000 when the server has no IDLE. */
  readonly pollInterval?: number;
  /** How long a start that has a baseline waits for the server, before it resolves without it. Default: 8000. */
  readonly startWaitMs?: number;
}

export interface Follower<Note> {
  /** Sends a queued mail through `screen` and `onMail` again, before mail that arrives later. */
  redeliver(ticket: Ticket<Note>): void;
  /** Puts a finished mail back in `queued` at once, and redelivers it. Does nothing if it is queued or claimed. */
  recall(mail: MailRef, note: Note): void;
  /**
   * The source of an earlier mail, cut at `maxBytes`. Undefined when the mail is gone or its UIDVALIDITY is past.
   * Rejects when the server cannot be asked now.
   */
  fetch(mail: MailRef, maxBytes: number): Promise<Buffer | undefined>;
  /** Drops the connection at once. No handler is called afterwards. */
  stop(): void;
}

/**
 * Resolves once the folder is open and its baseline is on disk, and rejects when that first connection fails.
 * With a baseline from an earlier run, an outage is no failure: it resolves, and keeps trying.
 */
export async function followFolder<Value, Note>(options: FollowOptions<Value, Note>): Promise<Follower<Note>> {
  const { pollInterval = 1 } = options;
  if (!(pollInterval >= 1)) throw new RangeError(`pollInterval must be at least 1 millisecond, not ${pollInterval}`);
  const follower = new FolderFollower(options);
  await follower.start();
  return follower;
}

class FolderFollower<Value, Note> implements Follower<Note> {
  readonly #options: FollowOptions<Value, Note>;
  readonly #intake: Intake<Value, Note>;
  readonly #baseline: Baseline<Note>;
  readonly #lookups = new Lookups();
  readonly #stopping = new AbortController();
  #sweepWanted = false;
  #wake = () => {};
  #saveTimer: NodeJS.Timeout | undefined;

  constructor(options: FollowOptions<Value, Note>) {
    this.#options = options;
    this.#baseline = new Baseline(options.ledger, this.#stopping.signal);
    this.#intake = new Intake({
      ledger: options.ledger,
      handlers: {
        screen: (...args) => options.screen(...args),
        onMail: (mail) => options.onMail(mail),
        onGone: (ticket) => options.onGone(ticket),
        onEvent: (event) => this.#report(event),
      },
      signal: this.#stopping.signal,
      wake: () => this.#wake(),
      saveSoon: () => this.#saveSoon(),
    });
  }

  async start(): Promise<void> {
    const isFirstStart = this.#options.ledger.uidValidity === undefined;
    const connecting = this.#connect();
    if (isFirstStart) await connecting;
    else await this.#waitUnlessOutage(connecting);
    // A turn later, so that the caller has the follower before the first mail.
    void nextTurn().then(() => this.#run(connecting));
  }

  redeliver(ticket: Ticket<Note>): void {
    this.#intake.request(ticket);
    this.#wake();
  }

  recall(mail: MailRef, note: Note): void {
    const ticket = this.#options.ledger.requeue(mail, note);
    if (ticket) this.redeliver(ticket);
  }

  fetch(mail: MailRef, maxBytes: number): Promise<Buffer | undefined> {
    const source = this.#lookups.ask(mail, maxBytes);
    this.#wantSweep();
    return source;
  }

  stop(): void {
    this.#stopping.abort();
    this.#lookups.refuse(new ImapError("closed", this.#options.account, "the follower was stopped"));
    if (this.#saveTimer) this.#save();
  }

  async #waitUnlessOutage(connecting: Promise<Folder>): Promise<void> {
    const { account, startWaitMs = START_WAIT_MS } = this.#options;
    try {
      if ((await atMost(Math.min(startWaitMs, MAX_TIMER_MS), connecting)) === "done") return;
      // The attempt goes on, as the server may only be slow.
      this.#disconnected(new ImapError("timeout", account, `no open folder after ${startWaitMs} ms`), 0);
    } catch (error) {
      if (!(error instanceof ImapError && error.isOutage)) throw error;
    }
  }

  #wantSweep(): void {
    this.#sweepWanted = true;
    this.#wake();
  }

  #saveSoon(): void {
    this.#saveTimer ??= setTimeout(() => this.#save(), SAVE_DELAY_MS);
  }

  #save(): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    // This write guards nothing, and a store rejects only once it is closed.
    this.#options.ledger.store.commit().catch(() => {});
  }

  #report(event: FollowEvent): void {
    try {
      if (!this.#stopping.signal.aborted) this.#options.onEvent(event);
    } catch {
      // A broken log must not stop the mail, and there is nowhere left to report it.
    }
  }

  #disconnected(error: Error, retryInMs: number): void {
    this.#lookups.refuse(error);
    this.#report({ kind: "disconnected", error, retryInMs });
  }

  async #connect(): Promise<Folder> {
    const { account, ledger } = this.#options;
    const { signal } = this.#stopping;
    const folder = await Folder.open(account, { signal, onChange: () => this.#wantSweep() });
    this.#sweepWanted = !folder.isOpen;
    try {
      await this.#ensureBaseline(folder);
      const backlogEnd = await folder.endOfPresentMail();
      signal.throwIfAborted();
      this.#intake.markBacklog(backlogEnd);
    } catch (error) {
      folder.close();
      throw error;
    }
    if (ledger.ensureLastRead(folder.count)) this.#saveSoon();
    this.#lookups.accept();
    this.#report({ kind: "connected", idle: folder.canIdle });
    return folder;
  }

  async #ensureBaseline(folder: Folder): Promise<void> {
    const event = await this.#baseline.ensure(folder);
    if (!event) return;
    this.#intake.restartAbove(event.lastUid);
    this.#report(event);
  }

  async #run(firstAttempt: Promise<Folder>): Promise<void> {
    const { signal } = this.#stopping;
    const reconnects = new Reconnects();
    for (let connecting = firstAttempt; ; connecting = this.#connect()) {
      const error = await this.#useConnection(connecting, reconnects);
      const retryInMs = reconnects.delayAfter(error);
      this.#disconnected(error, retryInMs);
      await sleep(retryInMs, undefined, { signal }).catch(() => {});
      if (signal.aborted) return;
    }
  }

  /** Resolves to the reason why the connection failed or ended. */
  async #useConnection(connecting: Promise<Folder>, reconnects: Reconnects): Promise<Error> {
    const folder = await connecting.catch((error: Error) => error);
    if (!(folder instanceof Folder)) return folder;
    const { progress } = this.#intake;
    const openedAt = performance.now();
    const error = await this.#serve(folder).catch((reason: Error) => reason);
    folder.close();
    reconnects.connectionEnded(performance.now() - openedAt, this.#intake.progress > progress);
    return error;
  }

  /** Ends by throwing: a connection that closes asks for a sweep, which then fails with the reason. */
  async #serve(folder: Folder): Promise<never> {
    let polledAt = performance.now();
    for (;;) {
      await this.#lookups.answer(folder);
      this.#intake.beginSweep(folder);
      if ((await this.#sweep(folder, polledAt)) === "poll-due") {
        this.#intake.requestPostponed();
        polledAt = performance.now();
      }
      await folder.examine();
      // What was announced up to here is within the reach of this sweep.
      this.#sweepWanted = !folder.isOpen;
      await this.#ensureBaseline(folder);
    }
  }

  /** Moves mail, and waits when there is none to move, until it is time to examine the folder again. */
  async #sweep(folder: Folder, polledAt: number): Promise<"wanted" | "poll-due"> {
    const intake = this.#intake;
    do {
      // Armed before the step, so that no wake-up is lost.
      const woken = Promise.withResolvers<void>();
      this.#wake = woken.resolve;
      const didWork = await intake.step(folder);
      if (didWork || this.#sweepWanted) continue;
      const untilPollMs = polledAt + this.#pollInterval(folder) - performance.now();
      if (untilPollMs <= 0) return "poll-due";
      if (intake.needsSweep) break;
      if (intake.caughtUp) folder.idle(() => this.#wake());
      const timer = setTimeout(woken.resolve, Math.min(untilPollMs, intake.stalling ? STALL_MS : MAX_TIMER_MS));
      await woken.promise;
      clearTimeout(timer);
    } while (!this.#sweepWanted);
    return "wanted";
  }

  #pollInterval(folder: Folder): number {
    return this.#options.pollInterval ?? (folder.canIdle ? SWEEP_MS.withIdle : SWEEP_MS.withoutIdle);
  }
}
