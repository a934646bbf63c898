import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type * as z from "zod";
import { createFolder, writeFileAtomically } from "./disk.ts";
import { StateFileError } from "./errors.ts";
import { type FolderLock, lockFolder } from "./folder-lock.ts";
import { GroupCommit } from "./group-commit.ts";
import { readStateFile, statePath } from "./read.ts";
import { serialize } from "./serialize.ts";

const CLOSE_FLUSH_MILLISECONDS = 2_000;

export interface StateFileOptions<State> {
  readonly directory: string;
  readonly schema: z.ZodType<State>;
  /** The state of a folder that has no state file yet. */
  readonly initial: () => NoInfer<State>;
  /** Called for each failed write. The write is retried while its callers wait. */
  readonly onWriteError?: (error: StateFileError) => void;
  /** Called once if another program takes the folder. Every commit rejects from then on. */
  readonly onLockLost?: (error: StateFileError) => void;
}

export interface StateFile<State> {
  /** Change it in place, then commit. */
  readonly state: State;
  readonly path: string;
  /** Resolves when every change made before the call is on disk. Rejects once the file is closed or the lock lost. */
  commit(): Promise<void>;
  /** Gives the commits already asked for two seconds to land, rejects the rest, and frees the folder. */
  close(): Promise<void>;
}

export async function openStateFile<State extends object>(options: StateFileOptions<State>): Promise<StateFile<State>> {
  const path = statePath(options.directory);
  const directory = dirname(path);
  let state: State;
  let lock: FolderLock;
  let lockLost = false;
  let closing: Promise<void> | undefined;

  const writes: GroupCommit = new GroupCommit(
    () =>
      writeFileAtomically(path, serialize(state), {
        draft: `${path}.tmp`,
        beforeRename() {
          lock.verify();
          writes.throwIfStopped();
        },
      }),
    (cause) => options.onWriteError?.(new StateFileError("STATE_UNWRITABLE", path, "cannot be written", cause)),
  );
  const closedError = () => new StateFileError("STATE_CLOSED", path, "is closed");

  function onLost(cause: Error): void {
    if (lockLost) return;
    lockLost = true;
    const error = new StateFileError("STATE_LOCK_LOST", directory, "is no longer locked by this process", cause);
    writes.stop(error);
    options.onLockLost?.(error);
  }

  async function close(): Promise<void> {
    await Promise.race([writes.idle(), sleep(CLOSE_FLUSH_MILLISECONDS, undefined, { ref: false })]);
    writes.stop(closedError());
    await lock.release();
  }

  try {
    await createFolder(directory);
    lock = await lockFolder(directory, onLost);
  } catch (cause) {
    if (cause instanceof StateFileError) throw cause;
    throw new StateFileError("STATE_UNWRITABLE", directory, "cannot be created or locked", cause);
  }
  try {
    state = (await readStateFile(directory, options.schema)) ?? options.initial();
  } catch (error) {
    await lock.release();
    throw error;
  }

  return {
    state,
    path,
    commit: () => (closing ? Promise.reject(closedError()) : writes.commit()),
    close: () => (closing ??= close()),
  };
}
