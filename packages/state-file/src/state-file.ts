import { dirname } from "node:path";
import { atMost } from "@mail/waiting";
import type * as z from "zod";
import { createFolder } from "./disk.ts";
import { StateFileError } from "./errors.ts";
import { GroupCommit } from "./group-commit.ts";
import { Owner, type OwnerEvents } from "./owner.ts";
import { parseState, statePath } from "./read.ts";
import { serialize } from "./serialize.ts";

const CLOSE_FLUSH_MILLISECONDS = 2_000;

export interface StateFileOptions<State> {
  readonly directory: string;
  readonly schema: z.ZodType<State>;
  /** The state of a folder that has no state file yet. */
  readonly initial: () => NoInfer<State>;
  /** Called for each failed write, and each failed try to take a lapsed lock again. Commits wait meanwhile. */
  readonly onWriteError?: (error: StateFileError) => void;
  /** Called once if another owner has taken the folder. Every commit rejects from then on. */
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
  const closedError = new StateFileError("STATE_CLOSED", path, "is closed");
  const onError = (cause: unknown) => {
    options.onWriteError?.(new StateFileError("STATE_UNWRITABLE", path, "cannot be written", cause));
  };
  const writes = new GroupCommit(write, onError);
  const owner = await takeFolder(path, { onError, onLost });
  const state = await load();
  let closing: Promise<void> | undefined;

  async function load(): Promise<State> {
    try {
      const bytes = await owner.read();
      return bytes ? parseState(bytes, path, options.schema) : options.initial();
    } catch (error) {
      await owner.release(closedError);
      throw error;
    }
  }

  function write(): Promise<void> {
    return owner.write(() => serialize(state));
  }

  function onLost(error: StateFileError): void {
    writes.stop(error);
    options.onLockLost?.(error);
  }

  async function close(): Promise<void> {
    await atMost(CLOSE_FLUSH_MILLISECONDS, writes.idle());
    writes.stop(closedError);
    await owner.release(closedError);
  }

  return {
    state,
    path,
    commit: () => (closing ? Promise.reject(closedError) : writes.commit()),
    close() {
      closing ??= close();
      return closing;
    },
  };
}

async function takeFolder(path: string, events: OwnerEvents): Promise<Owner> {
  const directory = dirname(path);
  try {
    await createFolder(directory);
    return await Owner.take(path, events);
  } catch (cause) {
    if (cause instanceof StateFileError) throw cause;
    throw new StateFileError("STATE_UNWRITABLE", directory, "cannot be created or locked", cause);
  }
}
