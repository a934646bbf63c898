import type { Arrival } from "./arrival.ts";
import { type Context, Dispatcher, type Wanted } from "./dispatcher.ts";
import type { Folder } from "./folder.ts";
import { pacer } from "./pacer.ts";
import { Pager } from "./pager.ts";
import { Suspects } from "./suspects.ts";
import type { Ticket } from "./ticket.ts";
import { uidSet } from "./uid-set.ts";
import { holdsUpSmallMail } from "./window.ts";

/** Bounds the state file, however many tickets the caller parks. */
const MAX_QUEUED = 10_000;

/** Moves mail from the folder to the caller, one fetch at a time. It outlives connections, so nothing is screened twice. */
export class Intake<Value, Note> {
  /** Grows whenever a mail moves on. */
  progress = 0;
  readonly #context: Context<Value, Note>;
  readonly #dispatcher: Dispatcher<Value, Note>;
  readonly #suspects = new Suspects<Ticket<Note>>();
  #pager: Pager | undefined;
  /** Queued mail to be read again, from the next sweep on. */
  readonly #requested: Set<Ticket<Note>>;
  // The stages of a mail, each in UID order.
  #resuming: Ticket<Note>[] = [];
  #unscreened: Arrival[] = [];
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
    return holdsUpSmallMail(this.#waiting) || (!this.caughtUp && this.#dispatcher.window.willWiden);
  }

  request(ticket: Ticket<Note>): void {
    if (!this.#waiting.some((mail) => mail.ticket === ticket)) this.#requested.add(ticket);
  }

  requestPostponed(): void {
    for (const ticket of this.#suspects.due()) this.request(ticket);
  }

  /** Call when the folder has just been examined, and the ledger has its UIDVALIDITY. */
  beginSweep(folder: Folder, isNewBaseline: boolean): void {
    const { ledger, handlers } = this.#context;
    if (isNewBaseline) {
      this.#unscreened = [];
      for (const { ticket } of this.#waiting.splice(0)) this.#requested.add(ticket);
    }
    const waiting = new Set(this.#waiting.map(({ ticket }) => ticket));
    const tickets = [...new Set([...this.#resuming, ...this.#requested])].sort((a, b) => a.uid - b.uid);
    this.#requested.clear();
    this.#resuming = tickets.filter((ticket) => ticket.uidValidity === folder.uidValidity && !waiting.has(ticket));
    for (const ticket of tickets) if (ticket.uidValidity !== folder.uidValidity) this.#gone(ticket);
    this.#pager = new Pager(folder, this.#unscreened.at(-1)?.uid ?? ledger.cursor);
    if (this.#queueIsFull()) handlers.onEvent({ kind: "queue-full", queued: MAX_QUEUED });
  }

  /** Does the most urgent piece of work. False when there is none that has room. */
  async step(folder: Folder): Promise<boolean> {
    if (this.#resuming.length > 0 && this.#room() > 0) {
      await this.#resume(folder);
      return true;
    }
    const pace = pacer();
    while (this.#mayReadOn() && this.#unscreened.length > 0) {
      this.#screen(this.#unscreened.shift() as Arrival);
      await pace();
    }
    const batch = this.#dispatcher.window.nextBatch(this.#waiting).slice(0, this.#suspects.batchMails);
    if (batch.length > 0) await this.#download(folder, batch);
    else if (this.#mayReadOn() && this.#pager?.done === false) await this.#readPage(this.#pager);
    else {
      if (this.caughtUp) this.#suspects.reset();
      return false;
    }
    return true;
  }

  #room(): number {
    return this.#dispatcher.window.freeMails - this.#waiting.length;
  }

  #queueIsFull(): boolean {
    return this.#context.ledger.store.state.queued.length >= MAX_QUEUED;
  }

  #mayReadOn(): boolean {
    return this.#room() > 0 && this.#requested.size === 0 && !this.#queueIsFull();
  }

  #screen(arrival: Arrival, ticket?: Ticket<Note>): void {
    this.progress++;
    const wanted = this.#dispatcher.screen(arrival, ticket);
    if (wanted)
      this.#waiting.splice(this.#waiting.findLastIndex((mail) => mail.arrival.uid < arrival.uid) + 1, 0, wanted);
    else if (ticket) this.#suspects.forget(ticket);
  }

  #gone(ticket: Ticket<Note>): void {
    this.#suspects.forget(ticket);
    this.#dispatcher.gone(ticket);
  }

  async #readPage(pager: Pager): Promise<void> {
    const page = await pager.plan(this.#suspects.batchMails);
    if (!page) return;
    const setAside = () => this.#dispatcher.takeUnread(page.first);
    this.#unscreened = await this.#attempt(pager.read(page), page.first === page.last, setAside);
  }

  async #resume(folder: Folder): Promise<void> {
    const tickets = this.#resuming.slice(0, Math.min(this.#room(), this.#suspects.batchMails));
    const fetch = folder.arrivals(uidSet(tickets.map(({ uid }) => uid)));
    const arrivals = await this.#attempt(fetch, tickets.length === 1, () => this.#resuming.shift());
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
      const ticket = !signal.aborted && this.#suspects.failed(isSingle) && setAside();
      if (ticket) {
        this.#suspects.postpone(ticket);
        saveSoon();
        handlers.onEvent({ kind: "postponed", uid: ticket.uid, error });
      }
      throw error;
    }
  }
}
