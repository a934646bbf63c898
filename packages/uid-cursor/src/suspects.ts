import { PAGE_MAILS } from "./pager.ts";

const FAILURES_BEFORE_SINGLES = 2;
const FAILURES_BEFORE_POSTPONING = 3;
const MAX_SWEEPS_BETWEEN_TRIES = 64;

/**
 * Finds the mail that a server cannot serve. A damaged mail fails its whole batch, and Dovecot even hangs up, which
 * looks like a cut link. So a failed fetch is repeated, then made mail by mail, and only then is one mail set aside.
 */
export class Suspects<Mail> {
  #failures = 0;
  #singlesLeft = 0;
  /** How many sweeps each postponed mail has waited. */
  readonly #postponed = new Map<Mail, number>();

  /** How many mails the next fetch may ask for. */
  get batchMails(): number {
    return this.#singlesLeft > 0 ? 1 : PAGE_MAILS;
  }

  succeeded(): void {
    this.#failures = 0;
    this.#singlesLeft = Math.max(0, this.#singlesLeft - 1);
  }

  /** True when the fetch was for one mail, and that mail should now be postponed. */
  failed(wasSingle: boolean): boolean {
    this.#failures++;
    if (this.#failures >= FAILURES_BEFORE_SINGLES) this.#singlesLeft = PAGE_MAILS;
    if (!wasSingle || this.#failures < FAILURES_BEFORE_POSTPONING) return false;
    this.reset();
    return true;
  }

  reset(): void {
    this.#failures = 0;
    this.#singlesLeft = 0;
  }

  postpone(mail: Mail): void {
    this.#postponed.set(mail, this.#postponed.get(mail) ?? 0);
  }

  forget(mail: Mail): void {
    this.#postponed.delete(mail);
  }

  /** Counts one sweep, and gives the mail to try again: after 1, 2, 4 and so on. */
  due(): Mail[] {
    const due: Mail[] = [];
    for (const [mail, before] of this.#postponed) {
      const sweeps = before + 1;
      this.#postponed.set(mail, sweeps);
      const isPowerOfTwo = Number.isInteger(Math.log2(sweeps));
      if (isPowerOfTwo || sweeps % MAX_SWEEPS_BETWEEN_TRIES === 0) due.push(mail);
    }
    return due;
  }
}
