import { dirname } from "node:path";
import { writeFileAtomically } from "./disk.ts";
import { hasCode, StateFileError } from "./errors.ts";
import { FolderLock } from "./folder-lock.ts";
import { GroupCommit } from "./group-commit.ts";
import { readStateBytes } from "./read.ts";

export interface OwnerEvents {
  onError(cause: unknown): void;
  onLost(error: StateFileError): void;
}

/**
 * The right to write one state file. Its lock can lapse, as on a disk that is read-only for a while. The owner then
 * takes it again, unless someone else has had the folder meanwhile, and no write lands until that is settled.
 */
export class Owner {
  readonly #path: string;
  readonly #lock: FolderLock;
  readonly #events: OwnerEvents;
  readonly #retakes: GroupCommit;
  /** What we may have left in the file: more than one content after a failed write, and undefined for no file. */
  #ourContents: (Buffer[] | undefined)[] = [];
  #hasLapsed = false;

  static async take(path: string, events: OwnerEvents): Promise<Owner> {
    const owner = new Owner(path, events);
    await owner.#lock.take();
    return owner;
  }

  private constructor(path: string, events: OwnerEvents) {
    this.#path = path;
    this.#events = events;
    this.#retakes = new GroupCommit(() => this.#retake(), events.onError);
    this.#lock = new FolderLock(dirname(path), () => {
      // A rejection has been reported as the loss, or stems from the release.
      this.#retakes.commit().catch(() => {});
    });
  }

  /** Undefined when there is no file yet. */
  async read(): Promise<Buffer | undefined> {
    const bytes = await readStateBytes(this.#path);
    this.#ourContents.push(bytes && [bytes]);
    return bytes;
  }

  /** `snapshot` is called once the lock is held, so it has every change made while the write waited. */
  async write(snapshot: () => Buffer[]): Promise<void> {
    if (!this.#mayWrite()) await this.#retakes.commit();
    const content = snapshot();
    await writeFileAtomically(this.#path, content, {
      draft: `${this.#path}.tmp`,
      beforeRename: () => {
        this.#retakes.throwIfStopped();
        if (!this.#mayWrite()) throw new Error("its lock lapsed during the write");
        this.#ourContents.push(content);
      },
    });
    this.#ourContents = [content];
  }

  /** No write lands after the call. */
  async release(reason: Error): Promise<void> {
    this.#retakes.stop(reason);
    await this.#retakes.idle();
    await this.#lock.release();
  }

  #mayWrite(): boolean {
    return !this.#hasLapsed && this.#lock.isHeld();
  }

  async #retake(): Promise<void> {
    if (this.#mayWrite()) return;
    this.#hasLapsed = true;
    try {
      await this.#lock.retake();
    } catch (error) {
      if (!hasCode(error, "STATE_LOCKED")) throw error;
      return this.#lose(new Error("another program has taken it"));
    }
    // Another owner may have come and gone.
    const ourContents = this.#ourContents;
    const bytes = await readStateBytes(this.#path);
    const isOurs = ourContents.some((ours) => (ours && bytes ? bytes.equals(Buffer.concat(ours)) : ours === bytes));
    if (!isOurs) return this.#lose(new Error("another program has changed the state"));
    this.#hasLapsed = false;
  }

  #lose(cause: Error): void {
    const error = new StateFileError(
      "STATE_LOCK_LOST",
      dirname(this.#path),
      "is no longer locked by this process",
      cause,
    );
    this.#retakes.stop(error);
    this.#events.onLost(error);
  }
}
