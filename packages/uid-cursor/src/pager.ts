import type { Folder } from "./folder.ts";
import { type Glimpse, readGlimpses } from "./headers.ts";
import type { Range } from "./uid-set.ts";

export const PAGE_MAILS = 512;

/**
 * Walks once over the headers above a UID. Dense UIDs are read by plain ranges, which needs no extra round trip.
 * Once they prove sparse they are listed, so that a gap of any width costs one command.
 */
export class Pager {
  done = false;
  readonly #folder: Folder;
  #next: number;
  #sparse = false;
  /** The UIDs still ahead. */
  #listed: number[] | undefined;

  constructor(folder: Folder, after: number) {
    this.#folder = folder;
    this.#next = after + 1;
  }

  /** The next range of at most `mails` mails, or undefined at the end. */
  async plan(mails: number): Promise<Range | undefined> {
    const { count, uidNext } = this.#folder;
    const first = this.#next;
    if (!this.#listed && mails === PAGE_MAILS) {
      const mostMailsLeft = Math.min(count, (uidNext ?? Infinity) - first);
      if (mostMailsLeft <= mails) return { first, last: Infinity };
      if (uidNext && !this.#sparse) return { first, last: first + mails - 1 };
    }
    this.#listed ??= await this.#folder.uidsIn({ first, last: Infinity });
    const uids = this.#listed.slice(0, mails);
    this.done = uids.length === 0;
    return this.done ? undefined : { first: Math.min(...uids), last: Math.max(...uids) };
  }

  async read({ first, last }: Range): Promise<Glimpse[]> {
    const rows = await readGlimpses(this.#folder, [{ first, last }]);
    // `N:*` names the last mail even when its UID is below N (RFC 9051, 6.4.9).
    const glimpses = rows.filter(({ arrival }) => arrival.uid >= first && arrival.uid <= last);
    this.#next = last + 1;
    this.#sparse = glimpses.length < PAGE_MAILS / 2;
    this.#listed?.splice(0, this.#listed.indexOf(last) + 1);
    this.done = last === Infinity;
    return glimpses;
  }
}
