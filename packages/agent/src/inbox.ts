import { type Follower, type MailRef, Parking, type UidLedger } from "@mail/uid-cursor";
import type { MailState, MailTicket } from "./state/mail-state.ts";

/** The way back to mail that lies on the server. It can be used before the folder is open. */
export class Inbox {
  /** Mail that waits, as for DNS or a slot, and is fetched again afterwards. */
  readonly parking = new Parking<MailState>((ticket) => this.redeliver(ticket));
  readonly #ledger: UidLedger<MailState>;
  readonly #follower = Promise.withResolvers<Follower<MailState>>();

  constructor(ledger: UidLedger<MailState>) {
    this.#ledger = ledger;
  }

  attach(follower: Follower<MailState>): void {
    this.#follower.resolve(follower);
  }

  redeliver(ticket: MailTicket): void {
    void this.#follower.promise.then((follower) => follower.redeliver(ticket));
  }

  /** Queues a finished mail again at once, so that this shares a write with whatever allowed it. */
  recall(mail: MailRef, state: MailState): void {
    const ticket = this.#ledger.requeue(mail, state);
    if (ticket) this.redeliver(ticket);
  }

  /** Undefined when the mail is gone. Rejects when the server cannot be asked now. */
  async fetch(mail: MailRef, maxBytes: number): Promise<Buffer | undefined> {
    return (await this.#follower.promise).fetch(mail, maxBytes);
  }
}
