import type { Arrival } from "./arrival.ts";
import type { Ticket } from "./ticket.ts";

export interface Screening<Value, Note> {
  /** Passed on to `onMail`. */
  readonly value: Value;
  /** How much of the source to fetch. 0 downloads nothing. */
  readonly maxBytes: number;
  /** Saved in the change that queues the mail. */
  readonly note?: Note;
  /** Such as the sender. A small mail that has one may pass large mail of other keys, and need not wait for it. */
  readonly orderKey?: string;
}

export interface Mail<Value, Note> {
  readonly ticket: Ticket<Note>;
  readonly arrival: Arrival;
  readonly value: Value;
  /** Absent when `maxBytes` was 0. */
  readonly source?: Buffer;
  /** The mail is longer than `maxBytes`, and `source` is its start. */
  readonly sourceCut: boolean;
  /** The mail was already in the folder at a start or a reconnect, or it comes from `queued`. */
  readonly backlog: boolean;
}

export type FollowEvent =
  | { readonly kind: "connected"; readonly idle: boolean }
  | { readonly kind: "disconnected"; readonly error: Error; readonly retryInMs: number }
  /** Mail up to `lastUid` is skipped. `previous` is the former UIDVALIDITY, if there was one. */
  | {
      readonly kind: "baseline";
      readonly uidValidity: string;
      readonly lastUid: number;
      readonly previous?: string;
      /** How many of the skipped mails no earlier state has read. They are queued, with `passedOver` set. */
      readonly passedOver: number;
      /** How many more may be unread, but are past the limit or cannot be dated. Nobody is handed those. */
      readonly unchecked: number;
    }
  /** The mail never reached `screen`. */
  | { readonly kind: "skipped"; readonly uid: number; readonly reason: "read-elsewhere" | "header-too-large" }
  /** A handler threw. */
  | { readonly kind: "mail-failed"; readonly uid: number; readonly error: unknown }
  /** The server keeps failing on this mail. It stays queued for a later sweep, and newer mail goes first. */
  | { readonly kind: "postponed"; readonly uid: number; readonly error: unknown }
  /** New mail stays unread until some tickets are finished. */
  | { readonly kind: "queue-full"; readonly queued: number };

export interface Handlers<Value, Note> {
  /**
   * Decides on the headers alone. Undefined skips the mail, or finishes its ticket.
   * `resumed` is true for mail that comes from `queued`, whose identity may be remembered already.
   */
  screen(arrival: Arrival, note: Note | undefined, resumed: boolean): Screening<Value, Note> | undefined;
  /** Called in UID order, but for `orderKey`, and without waiting. Settle once the mail is no longer held in memory. */
  onMail(mail: Mail<Value, Note>): Promise<void>;
  /** The mail was deleted, or its UIDVALIDITY is past. The ticket stays queued until it is finished. */
  onGone(ticket: Ticket<Note>): void | Promise<void>;
  onEvent(event: FollowEvent): void;
}
