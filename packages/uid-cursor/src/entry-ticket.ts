import type { Entry } from "./state.ts";
import type { Ticket } from "./ticket.ts";

/** What the ledger does with one of its entries. */
export interface EntryMoves {
  statusOf(entry: Entry): Ticket<unknown>["status"];
  claim(entry: Entry): boolean;
  unclaim(entry: Entry): void;
  finish(entry: Entry): void;
}

/** A class, because V8 frees an object with getters of its own, and all that they reach, only in a full collection. */
export class EntryTicket<Note> implements Ticket<Note> {
  readonly uid: number;
  readonly uidValidity: string;
  readonly #entry: Entry;
  readonly #moves: EntryMoves;

  constructor(entry: Entry, uidValidity: string, moves: EntryMoves) {
    this.uid = entry.uid;
    this.uidValidity = uidValidity;
    this.#entry = entry;
    this.#moves = moves;
  }

  get note(): Note | undefined {
    return this.#entry.note as Note | undefined;
  }

  get passedOver(): boolean {
    return this.#entry.passedOver === true;
  }

  get status(): Ticket<Note>["status"] {
    return this.#moves.statusOf(this.#entry);
  }

  readonly save = (note: Note): void => {
    this.#entry.note = note;
  };
  readonly claim = (): boolean => this.#moves.claim(this.#entry);
  readonly unclaim = (): void => this.#moves.unclaim(this.#entry);
  readonly finish = (): void => this.#moves.finish(this.#entry);
}
