import { type EntryMoves, EntryTicket } from "./entry-ticket.ts";
import { afterReading, lastReadOf, type ReadPosition, wholeSecond } from "./last-read.ts";
import type { PassedOver } from "./passed-over.ts";
import { Siblings } from "./siblings.ts";
import { MAX_PENDING } from "./slots.ts";
import { cursorOf, type Entry, MAX_RECENT, NO_UID_VALIDITY, type UidState, type UidStore } from "./state.ts";
import type { Interrupted, MailRef, Ticket } from "./ticket.ts";

/** The cursor, the queue and the claims of one folder. No I/O: each method changes the store's state at once. */
export class UidLedger<Note = unknown> {
  readonly store: UidStore;
  readonly #state: UidState;
  readonly #siblings = new Siblings();
  /** A ticket is bound to its entry and not to a number, so it cannot touch a later mail with the same UID. */
  readonly #tickets = new WeakMap<Entry, Ticket<Note>>();
  /** The claims and the `pending` of earlier processes. */
  #inherited: { claims: Entry[]; pending: number[] };
  readonly #moves: EntryMoves = {
    statusOf: (entry) => {
      if (this.#state.claims.includes(entry)) return "claimed";
      return this.#state.queued.includes(entry) ? "queued" : "finished";
    },
    claim: (entry) => this.#claim(entry),
    unclaim: (entry) => {
      if (this.#dropClaim(entry)) this.#enqueue(entry);
    },
    finish: (entry) => {
      if (!this.#dropClaim(entry)) remove(this.#state.queued, entry);
    },
  };

  constructor(store: UidStore) {
    const { claims, pending, lastUid } = store.state;
    const ahead = pending.filter((uid) => uid > lastUid);
    if (ahead.length > 0) throw new RangeError(`"pending" holds ${ahead.join(", ")}, above "lastUid" (${lastUid})`);
    this.store = store;
    this.#state = store.state;
    this.#inherited = { claims: [...claims], pending: [...new Set(pending)] };
  }

  /** Undefined before the first baseline. */
  get uidValidity(): string | undefined {
    const { uidValidity, baseline } = this.#state;
    return uidValidity === NO_UID_VALIDITY && !baseline ? undefined : uidValidity;
  }

  /** The highest UID that was read. */
  get cursor(): number {
    return cursorOf(this.#state);
  }

  /**
   * Starts reading above `uid`, and queues the mail that this passes over. What was taken before keeps the
   * UIDVALIDITY that it had.
   */
  startBaseline({ uid, uidValidity }: MailRef, passedOver: Pick<PassedOver, "uids" | "after"> = { uids: [] }): void {
    for (const entry of [...this.#state.queued, ...this.#state.claims]) entry.uidValidity ??= this.#state.uidValidity;
    this.#state.uidValidity = uidValidity;
    this.#state.baseline = { uidValidity, uid };
    if (passedOver.after !== undefined) this.#state.baseline.passedOverAfter = Math.min(passedOver.after, uid);
    this.#setCursor(uid);
    for (const passedUid of passedOver.uids) this.#enqueue({ uid: passedUid, passedOver: true });
  }

  /**
   * Where the state does not say when it last read, records that it was now, and returns true. That errs on the late
   * side, where no finished task can be taken for unread.
   */
  ensureLastRead(mailsInFolder: number): boolean {
    if (lastReadOf(this.#state)) return false;
    const { uidValidity } = this.#state;
    this.#state.lastRead = { uidValidity, uid: this.cursor, arrivedAt: wholeSecond(Date.now()), mails: mailsInFolder };
    return true;
  }

  /** How far this state and the adopted ones have read, leaving out any that has no baseline yet. */
  readPositions(): ReadPosition[] {
    const states = [this.#state, ...this.#siblings.positions];
    return states.filter(({ uidValidity, lastRead }) => uidValidity !== NO_UID_VALIDITY || lastRead !== undefined);
  }

  /** Moves the cursor past a mail. */
  skip(uid: number, arrivedAt = new Date()): void {
    if (uid <= this.cursor) return;
    const lastRead = lastReadOf(this.#state);
    if (lastRead) this.#state.lastRead = afterReading(lastRead, uid, arrivedAt);
    this.#setCursor(uid);
  }

  /** Moves the cursor past a mail, and queues it in the same change. */
  take(uid: number, arrivedAt?: Date): Ticket<Note> {
    this.skip(uid, arrivedAt);
    const passedOver = this.#siblings.havePassedOver({ uid, uidValidity: this.#state.uidValidity });
    return this.#enqueue(passedOver ? { uid, passedOver } : { uid });
  }

  /** Queues a mail that was finished earlier. Undefined when it is queued or claimed already. */
  requeue({ uid, uidValidity }: MailRef, note: Note): Ticket<Note> | undefined {
    const isSame = (entry: Entry) => entry.uid === uid && this.#validityOf(entry) === uidValidity;
    if (this.#state.queued.some(isSame) || this.#state.claims.some(isSame)) return undefined;
    return this.#enqueue(uidValidity === this.#state.uidValidity ? { uid, note } : { uid, uidValidity, note });
  }

  /** In UID order. */
  queued(): Ticket<Note>[] {
    return this.#state.queued.map((entry) => this.#ticketOf(entry));
  }

  /** The claims that were open when the last process ended, also those since removed from `pending` by hand. */
  interrupted(): Interrupted<Note>[] {
    const { claims, pending } = this.#inherited;
    const withoutClaim = pending.filter((uid) => !claims.some((claim) => claim.uid === uid));
    const bare = withoutClaim.map((uid): Entry => ({ uid }));
    return [...claims, ...bare].map(({ uid, note }) => ({
      uid,
      ...(note !== undefined && { note: note as Note }),
      stillPending: pending.includes(uid),
    }));
  }

  /** Drops those claims, from `pending` too. */
  forgetInterrupted(): void {
    this.#state.claims = this.#ownClaims();
    this.#inherited = { claims: [], pending: [] };
    this.#derivePending();
  }

  hasSeen(identity: string): boolean {
    return this.#state.recent.includes(identity) || this.#siblings.identities.has(identity);
  }

  /** For a mail that was turned away, and may be sent again as it was. */
  forget(identity: string): void {
    this.#state.recent = this.#state.recent.filter((each) => each !== identity);
  }

  remember(identity: string): void {
    const { recent } = this.#state;
    if (!recent.includes(identity)) recent.push(identity);
    if (recent.length > MAX_RECENT) recent.shift();
  }

  /**
   * Counts what another state of the same mailbox has read as read. Call it at each start.
   * False when the value is no such state.
   */
  adopt(siblingState: unknown): boolean {
    return this.#siblings.add(siblingState);
  }

  wasReadElsewhere(uid: number): boolean {
    return this.#siblings.haveSettled({ uid, uidValidity: this.#state.uidValidity });
  }

  #validityOf(entry: Entry): string {
    return entry.uidValidity ?? this.#state.uidValidity;
  }

  #ownClaims(): Entry[] {
    return this.#state.claims.filter((entry) => !this.#inherited.claims.includes(entry));
  }

  #enqueue(entry: Entry): Ticket<Note> {
    const { queued } = this.#state;
    const previous = queued.findLastIndex(({ uid }) => uid <= entry.uid);
    queued.splice(previous + 1, 0, entry);
    return this.#ticketOf(entry);
  }

  #derivePending(): void {
    const claimed = this.#ownClaims().map(({ uid }) => uid);
    this.#state.pending = [...new Set([...this.#inherited.pending, ...claimed])];
    this.#setCursor(this.cursor);
  }

  /** The format allows no `pending` above `lastUid`, which a new baseline under open claims would break. */
  #setCursor(cursor: number): void {
    const lastUid = Math.max(cursor, ...this.#state.pending);
    this.#state.lastUid = lastUid;
    if (lastUid > cursor) this.#state.raised = { lastUid, cursor };
    else delete this.#state.raised;
  }

  #claim(entry: Entry): boolean {
    const { queued, claims, pending, uidValidity } = this.#state;
    if (entry.passedOver || this.#validityOf(entry) !== uidValidity || !queued.includes(entry)) return false;
    if (pending.length >= MAX_PENDING) throw new RangeError(`At most ${MAX_PENDING} mails can be claimed at once`);
    remove(queued, entry);
    claims.push(entry);
    this.#derivePending();
    return true;
  }

  #dropClaim(entry: Entry): boolean {
    if (!remove(this.#state.claims, entry)) return false;
    this.#derivePending();
    return true;
  }

  #ticketOf(entry: Entry): Ticket<Note> {
    const ticket = this.#tickets.get(entry) ?? new EntryTicket<Note>(entry, this.#validityOf(entry), this.#moves);
    this.#tickets.set(entry, ticket);
    return ticket;
  }
}

function remove(entries: Entry[], entry: Entry): boolean {
  const index = entries.indexOf(entry);
  if (index >= 0) entries.splice(index, 1);
  return index >= 0;
}
