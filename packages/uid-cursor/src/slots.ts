const ORDINARY_SLOTS = 32;
/** The ordinary slots, and one for control commands and busy replies. */
export const MAX_PENDING = ORDINARY_SLOTS + 1;
const STUCK_AFTER_MS = 2000;
/** More than the follower hands to a quick caller at once, and far fewer than stop its reading. */
const CROWD = 64;

/** Gives the slot back. Further calls do nothing. */
export type Release = () => void;

/** The capacity rule: being full is no reason to refuse work, being stuck is. */
export class Slots {
  #used = 0;
  #lastGrantAt = 0;
  #closed = false;
  #timer: NodeJS.Timeout | undefined;
  readonly #waiters: ((release: Release | undefined) => void)[] = [];
  #nextRelease = Promise.withResolvers<void>();

  /** All slots are in use, and none has come free for two seconds. */
  get isStuck(): boolean {
    return this.#used >= ORDINARY_SLOTS && this.#patienceMs() <= 0;
  }

  /** So many wait in `acquire()` that further mail should be parked, or the follower will have to stop reading. */
  get isCrowded(): boolean {
    return this.#waiters.length >= CROWD;
  }

  /** Resolves at once if a slot is free, or else at the next release or `close()`. It reserves nothing. */
  whenFree(): Promise<void> {
    if (this.#closed || this.#used < ORDINARY_SLOTS) return Promise.resolve();
    return this.#nextRelease.promise;
  }

  /** Waits in order. Gives `undefined` once no slot has come free for two seconds, and after `close()`. */
  async acquire(): Promise<Release | undefined> {
    if (this.#closed) return undefined;
    if (this.#used < ORDINARY_SLOTS) return this.#grant();
    if (this.isStuck && this.#waiters.length === 0) return undefined;
    return new Promise((resolve) => {
      this.#waiters.push(resolve);
      if (this.#waiters.length === 1) this.#watch();
    });
  }

  close(): void {
    this.#closed = true;
    this.#nextRelease.resolve();
    this.#refuseWaiters();
  }

  /** While all slots are in use, the last grant is when they filled up or one last came free. */
  #patienceMs(): number {
    return this.#lastGrantAt + STUCK_AFTER_MS - performance.now();
  }

  #grant(): Release {
    this.#used++;
    this.#lastGrantAt = performance.now();
    let released = false;
    return () => {
      if (released) return;
      released = true;
      this.#used--;
      const waiter = this.#waiters.shift();
      if (waiter) waiter(this.#grant());
      this.#watch();
      this.#nextRelease.resolve();
      this.#nextRelease = Promise.withResolvers();
    };
  }

  #watch(): void {
    clearTimeout(this.#timer);
    if (this.#waiters.length > 0) this.#timer = setTimeout(() => this.#refuseWaiters(), this.#patienceMs());
  }

  #refuseWaiters(): void {
    clearTimeout(this.#timer);
    for (const waiter of this.#waiters.splice(0)) waiter(undefined);
  }
}
