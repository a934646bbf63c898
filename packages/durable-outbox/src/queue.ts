import { type Backoff, backoffDelay } from "@mail/waiting";
import type { StoredMail } from "./records.ts";
import { DAY, HOUR, MINUTE, SECOND } from "./time.ts";

const RETRY_BACKOFF: Backoff = { firstMilliseconds: 2 * SECOND, maxMilliseconds: 15 * MINUTE };
/** Providers punish an account that keeps running into their limits. */
const SLOW_BACKOFF: Backoff = { firstMilliseconds: 15 * SECOND, maxMilliseconds: 30 * MINUTE };
const EXPIRY_MILLISECONDS = 3 * DAY;
/** Mail that seems old at an opening is still tried for this long, because the clock may have been set forward. */
const LAST_CHANCE_MILLISECONDS = HOUR;
const MIB = 1024 * 1024;
/** A recipient whose oldest mail has failed or waited this long is stuck, and has the lower limit. */
const STUCK_MILLISECONDS = MINUTE;
const STUCK_LIMIT = { mails: 100, bytes: 64 * MIB };
const FLOWING_LIMIT = { mails: 5_000, bytes: 512 * MIB };

/** "aside" is as slow as "slowly", and lets the later mail of the thread pass: the fault may be this mail's own. */
export type Pace = "at-once" | "soon" | "slowly" | "aside";

export interface Entry {
  readonly mail: StoredMail;
  readonly waitingSince: number;
  /** What it waits in line for: its thread, or a line of its own once it has stood aside. */
  line: string | symbol;
  failures: number;
  dueAt: number;
}

interface Recipient {
  readonly entries: Set<Entry>;
  bytes: number;
}

/** Decides which mail goes next. No I/O, and no clock of its own: all times are those of the steady clock. */
export class Queue {
  /** In turn: a line moves to the back once it has been served. */
  readonly #lines = new Map<Entry["line"], Entry[]>();
  readonly #recipients = new Map<string, Recipient>();
  readonly #active = new Set<Entry>();
  readonly #messageIds = new Set<string>();

  has(messageId: string): boolean {
    return this.#messageIds.has(messageId);
  }

  /** `age` is how long the mail has waited already. A restored answer has lost its place, and stands aside. */
  add(mail: StoredMail, now: number, age = 0): Entry {
    const waitingSince = now - Math.min(Math.max(age, 0), EXPIRY_MILLISECONDS - LAST_CHANCE_MILLISECONDS);
    const line = mail.restoredAfter ? Symbol(mail.key) : mail.summary.thread;
    const entry: Entry = { mail, waitingSince, line, failures: 0, dueAt: 0 };
    this.#messageIds.add(mail.summary.messageId);
    this.#joinLine(entry);
    const recipient = this.#recipients.get(addressOf(entry)) ?? { entries: new Set(), bytes: 0 };
    recipient.entries.add(entry);
    recipient.bytes += mail.size;
    this.#recipients.set(addressOf(entry), recipient);
    return entry;
  }

  /** Up to `limit` mails that may be sent now. A recipient's retries go one at a time, leaving room for others. */
  due(now: number, limit: number): Entry[] {
    const due: Entry[] = [];
    const retrying = new Set([...this.#active].filter((entry) => entry.failures > 0).map(addressOf));
    for (const entry of this.#heads()) {
      if (due.length >= limit) break;
      if (entry.dueAt > now || (entry.failures > 0 && retrying.has(addressOf(entry)))) continue;
      if (entry.failures > 0) retrying.add(addressOf(entry));
      due.push(entry);
    }
    return due;
  }

  /** When the next retry falls due. Infinity when none is waiting. */
  nextDueAt(now: number): number {
    let next = Number.POSITIVE_INFINITY;
    for (const { dueAt } of this.#heads()) if (dueAt > now) next = Math.min(next, dueAt);
    return next;
  }

  expired(now: number): Entry[] {
    return [...this.#heads()].filter((entry) => hasExpired(entry, now));
  }

  /** Holds the entry's thread until `retry` or `remove`. */
  begin(entry: Entry): void {
    this.#active.add(entry);
  }

  /** Returns the delay. */
  retry(entry: Entry, now: number, pace: Pace): number {
    let delay = 0;
    if (pace !== "at-once") {
      entry.failures++;
      delay = backoffDelay(entry.failures, pace === "soon" ? RETRY_BACKOFF : SLOW_BACKOFF);
    }
    entry.dueAt = now + delay;
    this.#endTurn(entry, { leavesLine: pace === "aside" });
    if (pace === "aside") {
      entry.line = Symbol(entry.mail.key);
      this.#joinLine(entry);
    }
    return delay;
  }

  remove(entry: Entry): void {
    this.#endTurn(entry, { leavesLine: true });
    this.#messageIds.delete(entry.mail.summary.messageId);
    const recipient = this.#recipients.get(addressOf(entry));
    if (!recipient?.entries.delete(entry)) return;
    recipient.bytes -= entry.mail.size;
    if (recipient.entries.size === 0) this.#recipients.delete(addressOf(entry));
  }

  isFull(address: string, now: number): boolean {
    const recipient = this.#recipients.get(address.toLowerCase());
    const [oldest] = recipient?.entries ?? [];
    if (!recipient || !oldest) return false;
    const isStuck = oldest.failures > 0 || now - oldest.waitingSince >= STUCK_MILLISECONDS;
    const limit = isStuck ? STUCK_LIMIT : FLOWING_LIMIT;
    return recipient.entries.size >= limit.mails || recipient.bytes >= limit.bytes;
  }

  *#heads(): Generator<Entry> {
    for (const [head] of this.#lines.values()) if (head && !this.#active.has(head)) yield head;
  }

  #joinLine(entry: Entry): void {
    const entries = this.#lines.get(entry.line) ?? [];
    entries.push(entry);
    this.#lines.set(entry.line, entries);
  }

  #endTurn(entry: Entry, { leavesLine }: { leavesLine: boolean }): void {
    const entries = this.#lines.get(entry.line) ?? [];
    if (leavesLine) entries.shift();
    this.#active.delete(entry);
    this.#lines.delete(entry.line);
    if (entries.length > 0) this.#lines.set(entry.line, entries);
  }
}

export function hasExpired({ waitingSince }: Entry, now: number): boolean {
  return now - waitingSince >= EXPIRY_MILLISECONDS;
}

function addressOf({ mail }: Entry): string {
  return mail.summary.to.toLowerCase();
}
