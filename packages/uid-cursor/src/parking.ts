import type { Ticket } from "./ticket.ts";

/** At most so many of one sender's mails are fetched again together. */
const MAX_CALLED = 16;

interface Parked<Note> {
  readonly ticket: Ticket<Note>;
  readonly line: Line<Note>;
  /** By `performance.now()`, which no change of the clock moves. */
  readonly parkedAt: number;
  /** Replaced each time that the mail is parked. */
  stay: Stay;
}

interface Stay {
  status: "waiting" | "ready" | "called";
}

/** One sender's parked mail, in order. */
interface Line<Note> {
  readonly sender: string;
  readonly mails: Parked<Note>[];
  /** How many of the first mails may be called back. It grows as mail leaves, and falls to 1 when one has to stay. */
  reach: number;
  /** The end of the latest look at one of these mails. */
  lastLook?: Promise<void>;
}

/**
 * Mail that has to wait, as for DNS or a slot. Only its ticket is kept; it is fetched again later.
 * One sender's mail is looked at one at a time, in order.
 */
export class Parking<Note> {
  readonly #parked = new Map<Ticket<Note>, Parked<Note>>();
  readonly #lines = new Map<string, Line<Note>>();
  readonly #redeliver: (ticket: Ticket<Note>) => void;

  constructor(redeliver: (ticket: Ticket<Note>) => void) {
    this.#redeliver = redeliver;
  }

  /** `until` is what the mail waits for, apart from its sender's earlier mail. */
  park(ticket: Ticket<Note>, sender: string, until?: Promise<unknown>): void {
    const stay: Stay = { status: "waiting" };
    const known = this.#parked.get(ticket);
    if (known) {
      known.stay = stay;
      known.line.reach = 1;
    }
    const { line } = known ?? this.#join(ticket, sender, stay);
    const endWait = () => {
      stay.status = "ready";
      this.#callBack(line);
    };
    void Promise.resolve(until).then(endWait, endWait);
  }

  /** When the mail was first parked, in epoch milliseconds by the clock as it is set now. */
  since(ticket: Ticket<Note>): number | undefined {
    const parked = this.#parked.get(ticket);
    return parked && Date.now() - Math.round(performance.now() - parked.parkedAt);
  }

  isBehindOthers(ticket: Ticket<Note>, sender: string): boolean {
    const first = this.#lines.get(sender)?.mails[0];
    return first !== undefined && first.ticket !== ticket;
  }

  /** Looks at a mail, which keeps its place meanwhile. It leaves afterwards, unless `look` parks it again. */
  async revisit(ticket: Ticket<Note>, look: () => Promise<void>): Promise<void> {
    const parked = this.#parked.get(ticket);
    if (!parked) return look();
    const { line, stay } = parked;
    const earlierLook = line.lastLook;
    const thisLook = Promise.withResolvers<void>();
    line.lastLook = thisLook.promise;
    try {
      if (earlierLook) await earlierLook;
      await look();
    } finally {
      if (parked.stay === stay) this.#leave(parked);
      if (line.lastLook === thisLook.promise) line.lastLook = undefined;
      thisLook.resolve();
    }
  }

  #join(ticket: Ticket<Note>, sender: string, stay: Stay): Parked<Note> {
    const line = this.#lines.get(sender) ?? { sender, mails: [], reach: 1 };
    const parked = { ticket, line, stay, parkedAt: performance.now() };
    line.mails.push(parked);
    this.#lines.set(sender, line);
    this.#parked.set(ticket, parked);
    return parked;
  }

  #leave(parked: Parked<Note>): void {
    const { line, ticket } = parked;
    if (this.#parked.get(ticket) !== parked) return;
    this.#parked.delete(ticket);
    if (line.mails[0] === parked) line.mails.shift();
    else line.mails.splice(line.mails.indexOf(parked), 1);
    if (line.mails.length === 0) this.#lines.delete(line.sender);
    line.reach = Math.min(line.reach + 1, MAX_CALLED);
    this.#callBack(line);
  }

  #callBack(line: Line<Note>): void {
    for (const parked of line.mails.slice(0, line.reach)) {
      // A ticket that was finished while it waited never comes back, and would block its line.
      if (parked.ticket.status === "finished") {
        queueMicrotask(() => this.#leave(parked));
        return;
      }
      if (parked.stay.status === "waiting") return;
      if (parked.stay.status === "called") continue;
      parked.stay.status = "called";
      this.#redeliver(parked.ticket);
    }
  }
}
