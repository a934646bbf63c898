/** Names one mail for good: a UID means nothing without its UIDVALIDITY. */
export interface MailRef {
  readonly uid: number;
  readonly uidValidity: string;
}

/** One taken mail. Its methods change the state at once; the caller commits. */
export interface Ticket<Note> extends MailRef {
  readonly note: Note | undefined;
  readonly status: "queued" | "claimed" | "finished";
  /** It came after the last read of any earlier state, and a new baseline passed over it. It can never be claimed. */
  readonly passedOver: boolean;
  /** Keeps a small JSON value with the mail, across restarts. */
  save(note: Note): void;
  /**
   * Moves the mail from `queued` to `pending`. False, and nothing changes, when its UIDVALIDITY is no longer current,
   * it was passed over, or it is not queued. Throws when `pending` is full, which `Slots` prevents.
   */
  claim(): boolean;
  /** Moves it back to `queued`: the agent certainly never got it. */
  unclaim(): void;
  /** Takes it out of `queued` or `pending`. */
  finish(): void;
}

/** A claim that an earlier process left open. */
export interface Interrupted<Note> {
  readonly uid: number;
  readonly note?: Note;
  /** False once an operator has removed the UID from `pending`. */
  readonly stillPending: boolean;
}
