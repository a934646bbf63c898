import { statSync } from "node:fs";
import { lockProcess, processLockPath } from "./process-lock.ts";
import { SharedLock } from "./shared-lock.ts";

/** Excludes other users of this package by a kernel lock, and other programs by a proper-lockfile lock. */
export class FolderLock {
  readonly #directory: string;
  readonly #shared: SharedLock;
  #kernelLock: { readonly inode: number | undefined; release(): void } | undefined;

  constructor(directory: string, onLapse: () => void) {
    this.#directory = directory;
    this.#shared = new SharedLock(directory, onLapse);
  }

  isHeld(): boolean {
    return this.#shared.isHeld();
  }

  async take(): Promise<void> {
    this.#ensureKernelLock();
    try {
      await this.#shared.take();
    } catch (error) {
      await this.release();
      throw error;
    }
  }

  /** Rejects with `STATE_LOCKED` when another owner has come. Any other failure may pass. */
  async retake(): Promise<void> {
    this.#ensureKernelLock();
    await this.#shared.retake();
  }

  async release(): Promise<void> {
    try {
      await this.#shared.release();
    } finally {
      this.#kernelLock?.release();
      this.#kernelLock = undefined;
    }
  }

  /** A kernel lock keeps nobody out once its file has been deleted. */
  #ensureKernelLock(): void {
    if (this.#kernelLock && this.#kernelLock.inode === this.#lockFileInode()) return;
    const release = lockProcess(this.#directory);
    this.#kernelLock?.release();
    this.#kernelLock = { inode: this.#lockFileInode(), release };
  }

  #lockFileInode(): number | undefined {
    return statSync(processLockPath(this.#directory), { throwIfNoEntry: false })?.ino;
  }
}
