import type { Folder } from "./folder.ts";
import type { FollowEvent } from "./handlers.ts";
import type { UidLedger } from "./ledger.ts";
import { findPassedOver, type PassedOver } from "./passed-over.ts";

/** A damaged mail can fail every search for passed-over mail, and must not keep new mail unread for good. */
const MAX_SEARCHES = 3;

export type BaselineEvent = Extract<FollowEvent, { kind: "baseline" }>;

/** Decides where reading begins, on a first start and under a new UIDVALIDITY. */
export class Baseline<Note> {
  readonly #ledger: UidLedger<Note>;
  readonly #signal: AbortSignal;
  #failedSearches = 0;

  constructor(ledger: UidLedger<Note>, signal: AbortSignal) {
    this.#ledger = ledger;
    this.#signal = signal;
  }

  /** Commits a new baseline if the folder needs one, together with the mail that it passes over. */
  async ensure(folder: Folder): Promise<BaselineEvent | undefined> {
    const ledger = this.#ledger;
    const { uidValidity } = folder;
    const previous = ledger.uidValidity;
    if (uidValidity === previous) return undefined;
    const lastUid = await folder.highestUid();
    const { uids, after, unchecked } = await this.#search(folder, lastUid);
    this.#signal.throwIfAborted();
    ledger.startBaseline({ uid: lastUid, uidValidity }, { uids, after });
    ledger.ensureLastRead(folder.count);
    await ledger.store.commit();
    return { kind: "baseline", uidValidity, lastUid, previous, passedOver: uids.length, unchecked };
  }

  async #search(folder: Folder, lastUid: number): Promise<PassedOver> {
    try {
      const givenUp = { uids: [], unchecked: folder.count };
      const mayTry = this.#failedSearches < MAX_SEARCHES;
      const found = mayTry ? await findPassedOver(folder, this.#ledger.readPositions(), lastUid) : givenUp;
      this.#failedSearches = 0;
      return found;
    } catch (error) {
      this.#failedSearches++;
      throw error;
    }
  }
}
