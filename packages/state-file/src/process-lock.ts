import { chmodSync } from "node:fs";
import { join } from "node:path";
import { FILE_MODE } from "./disk.ts";
import { StateFileError } from "./errors.ts";

const SQLITE_BUSY = 5;

export function processLockPath(directory: string): string {
  return join(directory, "owner.lock");
}

/**
 * Takes a lock that the kernel frees when the process dies, and returns its release. SQLite is Node's only way to
 * a POSIX file lock. Nothing else in this process may open the lock file: closing any descriptor drops such a lock.
 */
export function lockProcess(directory: string): () => void {
  const path = processLockPath(directory);
  // Loaded here, since older Node versions warn that it is experimental, even to a program that takes no lock.
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  const database = new DatabaseSync(path);
  try {
    chmodSync(path, FILE_MODE);
    // IMMEDIATE takes one lock in one step, so racing starters have exactly one winner. Nothing is ever written.
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
  } catch (error) {
    database.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new StateFileError("STATE_LOCKED", directory, "is in use by another running process. Stop that one first");
  }
  return () => database.close();
}
