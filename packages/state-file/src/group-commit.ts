import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { type Backoff, backoffDelay } from "@mail/waiting";

const RETRY_BACKOFF: Backoff = { firstMilliseconds: 100, maxMilliseconds: 5_000 };

/** Runs one write at a time. Each write answers every commit that was asked for before it began. */
export class GroupCommit {
  readonly #write: () => Promise<void>;
  readonly #onError: (error: unknown) => void;
  readonly #stopped = new AbortController();
  /** Callers whose changes are in the write under way, or in one that failed. */
  #writing: PromiseWithResolvers<void>[] = [];
  #next: PromiseWithResolvers<void> | undefined;
  #running: Promise<void> | undefined;

  /** `write` must take its snapshot after it is called. */
  constructor(write: () => Promise<void>, onError: (error: unknown) => void) {
    this.#write = write;
    this.#onError = onError;
  }

  commit(): Promise<void> {
    if (this.#stopped.signal.aborted) return Promise.reject(this.#stopped.signal.reason);
    this.#next ??= Promise.withResolvers();
    this.#running ??= this.#run();
    return this.#next.promise;
  }

  /** Resolves when no write is under way or due. */
  async idle(): Promise<void> {
    await this.#running;
  }

  /** Rejects every waiting and later commit. */
  stop(reason: Error): void {
    this.#stopped.abort(reason);
    for (const group of [...this.#writing, this.#next]) group?.reject(reason);
  }

  throwIfStopped(): void {
    this.#stopped.signal.throwIfAborted();
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopped;
    let failures = 0;
    while (this.#next || this.#writing.length > 0) {
      // Everything that happens in this turn of the event loop joins the write.
      await nextTurn();
      if (signal.aborted) break;
      if (this.#next) this.#writing.push(this.#next);
      this.#next = undefined;
      try {
        await this.#write();
        for (const group of this.#writing.splice(0)) group.resolve();
        failures = 0;
      } catch (error) {
        if (signal.aborted) break;
        this.#onError(error);
        await sleep(backoffDelay(++failures, RETRY_BACKOFF), undefined, { signal }).catch(() => {});
      }
    }
    this.#running = undefined;
  }
}
