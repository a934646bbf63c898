import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { hasCode, StateFileError } from "./errors.ts";

/** proper-lockfile calls a lock stale after 10 s, and may date a new one a second ahead. */
const FOREIGN_LOCK_WAIT_MILLISECONDS = 12_000;
const POLL_MILLISECONDS = 100;
/** Marks a lock folder as ours in the step that creates it. A file inside would keep others from clearing it. */
const OUR_LOCK_MODE = 0o500;

/**
 * The proper-lockfile lock, which other programs take too: a folder beside the locked one, whose time is renewed by a
 * heartbeat. The caller holds the kernel lock, so any lock folder with our mark is the caller's or a dead process's.
 */
export class SharedLock {
  readonly #directory: string;
  readonly #path: string;
  readonly #onLapse: () => void;
  /** The lock folder as we made it. */
  #made: fs.Stats | undefined;
  #hasHeartbeat = false;
  #unlock: (() => Promise<void>) | undefined;

  /** `onLapse` is called when the heartbeat gives up: it could not be written for a while, or the lock is gone. */
  constructor(directory: string, onLapse: () => void) {
    this.#directory = directory;
    this.#path = `${fs.realpathSync(directory)}.lock`;
    this.#onLapse = onLapse;
  }

  /** Looks at the disk, where the heartbeat would take seconds to notice a loss. */
  isHeld(): boolean {
    return this.#hasHeartbeat && this.#isAsWeMadeIt();
  }

  /** Waits out the lock of a dead program, and gives up at the first heartbeat of a live one. */
  async take(): Promise<void> {
    this.#clearOurs();
    const deadline = performance.now() + FOREIGN_LOCK_WAIT_MILLISECONDS;
    const firstHeartbeat = this.#inspect()?.mtimeMs;
    while (!(await this.#tryLock())) {
      if (this.#inspect()?.mtimeMs !== firstHeartbeat) throw this.#inUseError();
      // After the clock was set back, a dead lock's date lies ahead, and proper-lockfile would never call it stale.
      if (performance.now() > deadline) fs.rmdirSync(this.#path);
      else await sleep(POLL_MILLISECONDS);
    }
  }

  /** After a lapse. Any other program's lock, live or dead, shows that the folder was taken. */
  async retake(): Promise<void> {
    await this.release();
    this.#clearOurs();
    if (this.#inspect() || !(await this.#tryLock())) throw this.#inUseError();
  }

  async release(): Promise<void> {
    const unlock = this.#unlock;
    this.#unlock = undefined;
    this.#hasHeartbeat = false;
    try {
      await unlock?.();
    } catch (error) {
      // proper-lockfile counts a lapsed lock as released.
      if (!hasCode(error, "ERELEASED")) throw error;
    }
  }

  async #tryLock(): Promise<boolean> {
    this.#made = undefined;
    try {
      this.#unlock = await lockfile.lock(this.#directory, this.#lockOptions());
    } catch (error) {
      if (hasCode(error, "ELOCKED")) return false;
      throw error;
    }
    this.#made = this.#inspect();
    this.#hasHeartbeat = true;
    return true;
  }

  #lockOptions(): lockfile.LockOptions {
    return {
      onCompromised: () => {
        this.#hasHeartbeat = false;
        this.#onLapse();
      },
      fs: {
        ...fs,
        mkdir: (path: string, done: fs.NoParamCallback) => fs.mkdir(path, OUR_LOCK_MODE, done),
        rmdir: (path: string, done: fs.NoParamCallback) => {
          // Releasing a lock that we have lost must not remove the new owner's.
          if (this.#made && !this.#isAsWeMadeIt()) done(null);
          else fs.rmdir(path, done);
        },
      },
    };
  }

  #clearOurs(): void {
    const permissions = (this.#inspect()?.mode ?? 0) & 0o777;
    if (permissions === OUR_LOCK_MODE || this.#isAsWeMadeIt()) fs.rmdirSync(this.#path);
  }

  #isAsWeMadeIt(): boolean {
    const current = this.#inspect();
    return current !== undefined && current.ino === this.#made?.ino && current.mode === this.#made.mode;
  }

  #inspect(): fs.Stats | undefined {
    return fs.statSync(this.#path, { throwIfNoEntry: false });
  }

  #inUseError(): StateFileError {
    const problem = "is in use by another running program. Stop that one first";
    return new StateFileError("STATE_LOCKED", this.#directory, problem);
  }
}
