import type { Arrival } from "./arrival.ts";
import type { Handlers } from "./handlers.ts";
import type { UidLedger } from "./ledger.ts";
import type { Ticket } from "./ticket.ts";
import { Window } from "./window.ts";

/** A mail that passed `screen`, and waits for its source. */
export interface Wanted<Value, Note> {
  readonly ticket: Ticket<Note>;
  readonly arrival: Arrival;
  readonly value: Value;
  readonly maxBytes: number;
  readonly orderKey?: string;
  readonly wasQueued: boolean;
}

export interface Context<Value, Note> {
  readonly ledger: UidLedger<Note>;
  readonly handlers: Handlers<Value, Note>;
  /** After it aborts, no handler is called and the state is left alone. */
  readonly signal: AbortSignal;
  /** There may be room for more mail. */
  wake(): void;
  /** The state has changed in a way that guards no side effect. */
  saveSoon(): void;
}

/** Makes every call to the caller's handlers, so that a throw ends one mail only. */
export class Dispatcher<Value, Note> {
  readonly window = new Window();
  /** The highest UID that was in the folder when the connection began. */
  backlogEnd = 0;
  readonly #context: Context<Value, Note>;
  readonly #neverScreened = new WeakSet<Ticket<Note>>();

  constructor(context: Context<Value, Note>) {
    this.#context = context;
  }

  /** Screens a new mail, or a queued one by its ticket, and records the outcome in the ledger. */
  screen(arrival: Arrival, queued?: Ticket<Note>): Wanted<Value, Note> | undefined {
    const { ledger, signal, saveSoon } = this.#context;
    if (signal.aborted) return undefined;
    const screening = this.#decide(arrival, queued);
    saveSoon();
    if (!screening) {
      if (queued) queued.finish();
      else ledger.skip(arrival.uid, arrival.arrivedAt);
      return undefined;
    }
    const ticket = queued ?? ledger.take(arrival.uid, arrival.arrivedAt);
    const { note, value, maxBytes, orderKey } = screening;
    if (note !== undefined) ticket.save(note);
    return { ticket, arrival, value, maxBytes, orderKey, wasQueued: queued !== undefined };
  }

  /** Queues a mail whose headers could not be read. When they can, it is screened as new. */
  takeUnread(uid: number): Ticket<Note> {
    const ticket = this.#context.ledger.take(uid);
    this.#neverScreened.add(ticket);
    return ticket;
  }

  deliver({ ticket, arrival, value, maxBytes, wasQueued }: Wanted<Value, Note>, fetched?: Buffer): void {
    const source = fetched?.subarray(0, maxBytes);
    const sourceCut = fetched !== undefined && fetched.length > maxBytes;
    const release = this.window.hold(fetched?.length ?? 0, arrival.header.length);
    const backlog = wasQueued || arrival.uid <= this.backlogEnd;
    const mail = { ticket, arrival, value, source, sourceCut, backlog };
    void this.#call(ticket, this.#context.handlers.onMail, mail).then(() => {
      release();
      this.#context.wake();
    });
  }

  gone(ticket: Ticket<Note>): void {
    void this.#call(ticket, this.#context.handlers.onGone, ticket);
  }

  #decide(arrival: Arrival, queued?: Ticket<Note>) {
    const { ledger, handlers } = this.#context;
    const { uid, headerCut } = arrival;
    const resumed = queued !== undefined && !this.#neverScreened.delete(queued);
    // Mail that we queued to run is ours. Of passed-over mail, another state may have told the sender meanwhile.
    const isOurs = resumed && !queued.passedOver;
    // A second From may hide past the cut, so nobody is asked to judge such a header.
    if (headerCut || (!isOurs && ledger.wasReadElsewhere(uid))) {
      handlers.onEvent({ kind: "skipped", uid, reason: headerCut ? "header-too-large" : "read-elsewhere" });
      return undefined;
    }
    try {
      return handlers.screen(arrival, queued?.note, resumed);
    } catch (error) {
      handlers.onEvent({ kind: "mail-failed", uid, error });
      return undefined;
    }
  }

  /** Not `async`, so that the handler's argument is not kept alive while it runs. */
  #call<T>(ticket: Ticket<Note>, handler: (argument: T) => void | Promise<void>, argument: T): Promise<void> {
    const { handlers, signal, saveSoon } = this.#context;
    if (signal.aborted || ticket.status !== "queued") return Promise.resolve();
    const fail = (error: unknown) => {
      // What a stop cut short runs after the restart.
      if (signal.aborted) return;
      // A claimed mail may have had effects, and stays on record as uncertain.
      if (ticket.status === "queued") ticket.finish();
      saveSoon();
      handlers.onEvent({ kind: "mail-failed", uid: ticket.uid, error });
    };
    try {
      return Promise.resolve(handler(argument)).catch(fail);
    } catch (error) {
      return Promise.resolve(fail(error));
    }
  }
}
