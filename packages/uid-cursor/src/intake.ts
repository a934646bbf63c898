import type { Arrival } from "./arrival.ts";
import { type Context, Dispatcher, type Wanted } from "./dispatcher.ts";
import type { Folder } from "./folder.ts";
import { completeHeaders, type Glimpse, nextToComplete, readFirstHeaders } from "./headers.ts";
import { pacer } from "./pacer.ts";
import { Pager } from "./pager.ts";
import { Suspects } from "./suspects.ts";
import type { Ticket } from "./ticket.ts";
import { holdsUpSmallMail, isLarge, placeInLine } from "./window.ts";

/** Bounds the state file, however many tickets the caller parks. */
const MAX_QUEUED = 10_000;

/**
 * Moves mail from the folder to the caller, one fetch at a time. It outlives connections, so nothing is screened twice.
 * Queued mail and pages of new mail take turns, so that neither keeps the other waiting.
 */
export class Intake<Value, Note> {
  /** Grows whenever a mail moves on. */
  progress = 0;
  readonly #context: Context<Value, Note>;
  readonly #dispatcher: Dispatcher<Value, Note>;
  readonly #suspects = new Suspects<Ticket<Note>>();
  #pager: Pager | undefined;
  /** Queued mail to be read again, at its next turn. */
  readonly #requested: Set<Ticket<Note>>;
  // The stages of a mail, each in the order in which it moves on.
  #resuming: Ticket<Note>[] = [];
  #unscreened: Glimpse[] = [];
  #waiting: Wanted<Value, Note>[] = [];

  constructor(context: Context<Value, Note>) {
    this.#context = context;
    this.#dispatcher = new Dispatcher(context);
    this.#requested = new Set(context.ledger.queued());
  }

  /** All that is known has been read from the server. */
  get caughtUp(): boolean {
    return this.#pager?.done === true && this.#resuming.length + this.#unscreened.length + this.#waiting.length === 0;
  }

  /** Time alone can bring the next step. */
  get stalling(): boolean {
    const hasWork = !this.caughtUp || this.#requested.size > 0;
    return holdsUpSmallMail(this.#waiting) || (hasWork && this.#dispatcher.window.willWiden);
  }

  /** Queued mail could be read again, once a sweep has shown that its UID still names it. */
  get needsSweep(): boolean {
    return this.#requested.size > 0 && this.#room() > 0;
  }

  request(ticket: Ticket<Note>): void {
    if (!this.#waiting.some((mail) => mail.ticket === ticket)) this.#requested.add(ticket);
  }

  requestPostponed(): void {
    for (const ticket of this.#suspects.due()) this.request(ticket);
  }

  /** Mail up to this UID was in the folder when the connection began. */
  markBacklog(lastUid: number): void {
    this.#dispatcher.backlogEnd = lastUid;
  }

  /** Call after a new baseline. What was under way has a past UIDVALIDITY, and what was passed over is due. */
  restartAbove(lastUid: number): void {
    const underWay = [...this.#resuming.splice(0), ...this.#waiting.splice(0).map(({ ticket }) => ticket)];
    const passedOver = this.#context.ledger.queued().filter((ticket) => ticket.passedOver);
    for (const ticket of [...underWay, ...passedOver]) this.#requested.add(ticket);
    this.#unscreened = [];
    this.#pager = undefined;
    this.markBacklog(lastUid);
  }

  /** Call when the folder has just been examined, and the ledger has its UIDVALIDITY. */
  beginSweep(folder: Folder): void {
    const { ledger, handlers } = this.#context;
    const newMailIsDue = this.#pager?.done === false && !this.#queueIsFull();
    if (!newMailIsDue) this.#takeRequests(folder);
    this.#pager = new Pager(folder, this.#unscreened.at(-1)?.arrival.uid ?? ledger.cursor);
    if (this.#queueIsFull()) handlers.onEvent({ kind: "queue-full", queued: MAX_QUEUED });
  }

  /** Does the most urgent piece of work. False when there is none that has room. */
  async step(folder: Folder): Promise<boolean> {
    if (this.#resuming.length > 0 && this.#room() > 0) {
      await this.#resume(folder);
      return true;
    }
    await this.#screenNewMail();
    const batch = this.#dispatcher.window.nextBatch(this.#waiting).slice(0, this.#suspects.batchMails);
    // Headers go before a long download, since a small mail among them may be allowed to pass it.
    const headersFirst = batch[0] === undefined || isLarge(batch[0]);
    if (headersFirst && (await this.#readHeaders(folder))) return true;
    if (batch.length > 0) {
      await this.#download(folder, batch);
      return true;
    }
    if (this.caughtUp) this.#suspects.reset();
    return false;
  }

  #room(): number {
    return this.#dispatcher.window.roomBeside(this.#waiting);
  }

  #queueIsFull(): boolean {
    return this.#context.ledger.store.state.queued.length >= MAX_QUEUED;
  }

  #mayReadOn(): boolean {
    return this.#resuming.length === 0 && this.#room() > 0 && !this.#queueIsFull();
  }

  #takeRequests(folder: Folder): void {
    const waiting = new Set(this.#waiting.map(({ ticket }) => ticket));
    const tickets = [...new Set([...this.#resuming, ...this.#requested])].sort((a, b) => a.uid - b.uid);
    this.#requested.clear();
    this.#resuming = [];
    for (const ticket of tickets) {
      if (ticket.uidValidity !== folder.uidValidity) this.#gone(ticket);
      else if (!waiting.has(ticket)) this.#resuming.push(ticket);
    }
  }

  async #screenNewMail(): Promise<void> {
    const pace = pacer();
    for (let next = this.#unscreened[0]; next?.isComplete && this.#mayReadOn(); next = this.#unscreened[0]) {
      this.#unscreened.shift();
      this.#screen(next.arrival);
      await pace();
    }
  }

  #screen(arrival: Arrival, ticket?: Ticket<Note>): void {
    this.progress++;
    const wanted = this.#dispatcher.screen(arrival, ticket);
    if (wanted) this.#waiting.splice(placeInLine(this.#waiting, wanted), 0, wanted);
    else if (ticket) this.#suspects.forget(ticket);
  }

  #gone(ticket: Ticket<Note>): void {
    this.#suspects.forget(ticket);
    this.#dispatcher.gone(ticket);
  }

  /** False when there are none to read, or no room for them. */
  async #readHeaders(folder: Folder): Promise<boolean> {
    if (!this.#mayReadOn()) return false;
    if (this.#unscreened.length > 0) await this.#completeUnscreened(folder);
    else if (this.#pager?.done === false) await this.#readPage(folder, this.#pager);
    else return false;
    return true;
  }

  async #readPage(folder: Folder, pager: Pager): Promise<void> {
    const page = await pager.plan(this.#suspects.batchMails);
    if (page) {
      const setAside = () => this.#dispatcher.takeUnread(page.first);
      this.#unscreened = await this.#attempt(pager.read(page), page.first === page.last, setAside);
    }
    this.#takeRequests(folder);
  }

  async #completeUnscreened(folder: Folder): Promise<void> {
    const batch = nextToComplete(this.#unscreened.slice(0, this.#suspects.batchMails));
    const setAside = () => {
      const glimpse = this.#unscreened.shift();
      return glimpse && this.#dispatcher.takeUnread(glimpse.arrival.uid);
    };
    const arrivals = await this.#attempt(completeHeaders(folder, batch), batch.length === 1, setAside);
    this.#unscreened.splice(0, batch.length, ...arrivals.map((arrival) => ({ arrival, isComplete: true })));
  }

  async #resume(folder: Folder): Promise<void> {
    const asked = this.#resuming.slice(0, Math.min(this.#room(), this.#suspects.batchMails));
    const uids = asked.map(({ uid }) => uid);
    const reading = readFirstHeaders(folder, uids);
    const { arrivals, unreadFrom } = await this.#attempt(reading, asked.length === 1, () => this.#resuming.shift());
    const tickets = asked.filter(({ uid }) => uid < unreadFrom);
    this.#resuming.splice(0, tickets.length);
    for (const ticket of tickets) {
      const arrival = arrivals.find(({ uid }) => uid === ticket.uid);
      if (arrival && ticket.status === "queued") this.#screen(arrival, ticket);
      else this.#gone(ticket);
    }
  }

  /** `batch` is the start of `#waiting`. Each mail is handed on once it and all before it have arrived. */
  async #download(folder: Folder, batch: Wanted<Value, Note>[]): Promise<void> {
    const sources = new Map<number, Buffer>();
    const handOn = (isComplete: boolean) => {
      for (let mail = batch[0]; mail; mail = batch[0]) {
        const source = sources.get(mail.ticket.uid);
        const isMissing = mail.maxBytes > 0 && !source;
        if (isMissing && !isComplete) return;
        batch.shift();
        this.#waiting.shift();
        sources.delete(mail.ticket.uid);
        this.progress++;
        this.#suspects.forget(mail.ticket);
        if (isMissing) this.#dispatcher.gone(mail.ticket);
        else this.#dispatcher.deliver(mail, source);
      }
    };
    handOn(false);
    if (batch.length === 0) return;
    const uids = batch.filter(({ maxBytes }) => maxBytes > 0).map(({ ticket }) => ticket.uid);
    const fetch = folder.sources(uids, Math.max(...batch.map(({ maxBytes }) => maxBytes)), (uid, source) => {
      sources.set(uid, source);
      handOn(false);
    });
    await this.#attempt(fetch, uids.length === 1, () => batch[0] && this.#waiting.shift()?.ticket);
    handOn(true);
  }

  /** A failure always ends the connection. `setAside` takes the fetch's one mail out of its stage. */
  async #attempt<T>(fetch: Promise<T>, isSingle: boolean, setAside: () => Ticket<Note> | undefined): Promise<T> {
    const { signal, handlers, saveSoon } = this.#context;
    try {
      const result = await fetch;
      this.#suspects.succeeded();
      return result;
    } catch (error) {
      const isCulprit = !signal.aborted && this.#suspects.failed(isSingle);
      const ticket = isCulprit ? setAside() : undefined;
      if (ticket) {
        this.#suspects.postpone(ticket);
        saveSoon();
        handlers.onEvent({ kind: "postponed", uid: ticket.uid, error });
      }
      throw error;
    }
  }
}
