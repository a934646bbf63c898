import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createFolder, syncFolder, writeFileAtomically } from "@mail/state-file";
import { type Backoff, backoffDelay } from "@mail/waiting";
import { diskError } from "./errors.ts";
import { type Emit, errorEvent } from "./mail.ts";
import { SECOND } from "./time.ts";

const DISK_BACKOFF: Backoff = { firstMilliseconds: 100, maxMilliseconds: 5 * SECOND };
export const DRAFT_SUFFIX = ".tmp";

export interface NewFile {
  readonly name: string;
  readonly content: Buffer;
}

/** Private, durable files. A write waits out a full disk until the outbox closes. */
export class Disk {
  readonly #closed: AbortSignal;
  readonly #emit: Emit;

  constructor(closed: AbortSignal, emit: Emit) {
    this.#closed = closed;
    this.#emit = emit;
  }

  /** Each file appears whole or not at all. */
  write(folder: string, files: readonly NewFile[]): Promise<void> {
    return this.persist(`Cannot write mail to ${folder}`, async () => {
      await createFolder(folder);
      const writes = files.map(({ name, content }) => {
        const path = join(folder, name);
        return writeFileAtomically(path, content, { draft: path + DRAFT_SUFFIX });
      });
      // All must have ended before the next attempt uses the same drafts.
      const results = await Promise.allSettled(writes);
      for (const result of results) if (result.status === "rejected") throw result.reason;
    });
  }

  async persist<T>(problem: string, attempt: () => Promise<T>): Promise<T> {
    for (let failures = 1; ; failures++) {
      try {
        return await attempt();
      } catch (cause) {
        this.#emit(errorEvent(diskError(problem, cause)));
        await sleep(backoffDelay(failures, DISK_BACKOFF), undefined, { signal: this.#closed }).catch(() => {});
        this.#closed.throwIfAborted();
      }
    }
  }

  /** Resolves when no crash can bring the file back. */
  removeForGood(path: string): Promise<void> {
    return this.persist(`Cannot remove ${path}`, async () => {
      await rm(path, { force: true });
      await syncFolder(dirname(path));
    });
  }

  /** A file that outlives a failure or a crash here is removed at the next opening. */
  async remove(path: string): Promise<void> {
    await rm(path, { force: true }).catch((cause) => this.#emit(errorEvent(diskError(`Cannot remove ${path}`, cause))));
  }
}
