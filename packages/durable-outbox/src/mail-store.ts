import { utimes } from "node:fs/promises";
import { join } from "node:path";
import { type Disk, DRAFT_SUFFIX } from "./disk.ts";
import { INTERRUPTED } from "./inspect.ts";
import type { Summary } from "./mail.ts";
import {
  encodeFile,
  type Failure,
  type MailFile,
  mailFolder,
  type NewLabel,
  readBody,
  type StoredMail,
  scanFolder,
  undeliveredFolder,
} from "./records.ts";
import { Shelf } from "./shelf.ts";
import { SpoolWriter } from "./spool-writer.ts";
import type { OutboxState } from "./state.ts";
import { DAY, HOUR, steadyNow } from "./time.ts";

const KEEP_MILLISECONDS = 7 * DAY;
export const MAX_KEPT_MAILS = 2_000;
const MAX_KEPT_BYTES = 256 * 1024 * 1024;

/**
 * Every body on disk, from spooling to eviction. An answer stays in the file that it was spooled in, so keeping it
 * costs no second write. A mail that fails is copied to a file of its own.
 */
export class MailStore {
  readonly #directory: string;
  readonly #state: OutboxState;
  readonly #disk: Disk;
  readonly #writer: SpoolWriter;
  /** Files that the state on disk may still point to, with the keys of those mails. */
  readonly #inUse = new Map<string, { file: MailFile; keys: Set<string> }>();
  readonly #sent = new Shelf();
  readonly #failed = new Shelf();
  /** The answers that a delivery report could still name, by Message-ID. */
  readonly #bounceable = new Map<string, StoredMail>();

  constructor(directory: string, state: OutboxState, disk: Disk) {
    this.#directory = directory;
    this.#state = state;
    this.#disk = disk;
    this.#writer = new SpoolWriter(mailFolder(directory), disk, (file) => {
      this.#inUse.set(file.path, { file, keys: new Set(file.mails.map((mail) => mail.key)) });
    });
  }

  /** Tidies up after the last owner, and returns the mail that the index names, by key. */
  async load(): Promise<Map<string, StoredMail>> {
    const indexed = new Set(this.#state.spool);
    const failures = await this.#loadFailures(indexed);
    const copied = new Set(failures.map((mail) => mail.key));
    const files = scanFolder(mailFolder(this.#directory));
    const spooled = findSpooled(files, indexed);
    for (const file of files) {
      const keys = new Set<string>();
      for (const mail of file.mails) {
        if (spooled.get(mail.key) === mail) keys.add(mail.key);
        if (indexed.has(mail.key) || copied.has(mail.key)) continue;
        if (this.#isUnresolved(mail)) await this.keepFailed(mail, INTERRUPTED);
        else this.watchForBounce(mail);
      }
      if (keys.size > 0) this.#inUse.set(file.path, { file, keys });
      else await this.#shelve(file);
    }
    for (const mail of failures) this.watchForBounce(mail);
    await this.evict();
    return spooled;
  }

  spool(label: NewLabel, body: Promise<Buffer>): Promise<StoredMail> {
    return this.#writer.write(label, body);
  }

  /** The copy of a mail that ended badly. */
  findFailed(messageId: string | undefined): StoredMail | undefined {
    return messageId === undefined ? undefined : this.#failed.findMail(messageId);
  }

  /**
   * Writes a failed mail to the spool again, under its old key: once the index names that key, an opening removes the
   * failed copy. It leaves `findFailed` at once, so nothing can restore it twice. Undefined when its file is gone.
   */
  async restore(failed: StoredMail, restoredAfter: string): Promise<StoredMail | undefined> {
    const { key, summary, textWithoutFiles } = failed;
    this.#failed.remove(failed.path);
    const body = await this.#read(failed);
    return body && this.spool({ key, summary, textWithoutFiles, restoredAfter }, Promise.resolve(body));
  }

  /** Deletes the copy of a mail that no longer counts as failed. */
  async forgetFailed({ path }: StoredMail): Promise<void> {
    this.#failed.remove(path);
    await this.#disk.removeForGood(path);
  }

  /** Records that the server accepted a text-only copy of a failed mail. */
  async noteReplaced({ messageId, replaces }: Summary): Promise<void> {
    const original = this.findFailed(replaces);
    if (original?.failure) await this.keepFailed(original, { ...original.failure, replacedBy: messageId });
  }

  /** Copies the mail to an .eml file of its own, and returns the path. */
  async keepFailed(mail: StoredMail, failure: Failure): Promise<string> {
    const { key, summary, textWithoutFiles, restoredAfter } = mail;
    this.#bounceable.delete(summary.messageId);
    const folder = undeliveredFolder(this.#directory);
    const name = `${key}.eml`;
    const path = join(folder, name);
    const body = (await this.#read(mail)) ?? Buffer.alloc(0);
    const at = Date.now();
    const label = { key, at, summary, textWithoutFiles, restoredAfter, failure };
    const { mails, content } = encodeFile(path, [{ label, body }]);
    await this.#disk.write(folder, [{ name, content }]);
    this.#failed.add({ path, mails, changedAt: at });
    for (const copy of mails) this.watchForBounce(copy);
    return path;
  }

  /** Only an answer that has left, or may have, can bounce. */
  watchForBounce(mail: StoredMail): void {
    const mayHaveLeft = !mail.failure || mail.failure.outcome === "uncertain";
    if (mail.summary.kind === "answer" && mayHaveLeft) this.#bounceable.set(mail.summary.messageId, mail);
  }

  /** Call it once the state on disk no longer needs the body. */
  async release(mail: StoredMail): Promise<void> {
    const use = this.#inUse.get(mail.path);
    if (!use) return;
    use.keys.delete(mail.key);
    if (use.keys.size > 0) return;
    this.#inUse.delete(mail.path);
    const now = new Date();
    await this.#shelve({ ...use.file, changedAt: now.getTime() });
    // The week of an answer that waited long starts now, also after a restart. If this fails, it merely ends early.
    if (now.getTime() - mail.at > HOUR) await utimes(mail.path, now, now).catch(() => {});
    await this.evict();
  }

  hasKeptAnswers(): boolean {
    return this.#bounceable.size > 0;
  }

  /** Each mail is given only once. */
  takeBounceable(messageIds: Iterable<string>): StoredMail[] {
    const mails = [...new Set(messageIds)].flatMap((messageId) => this.#bounceable.get(messageId) ?? []);
    for (const { summary } of mails) this.#bounceable.delete(summary.messageId);
    return mails;
  }

  async keepBounced(mails: readonly StoredMail[], reason: string): Promise<void> {
    await Promise.all(mails.map((mail) => this.keepFailed(mail, { outcome: "bounced", reason })));
    await this.evict();
  }

  /** Mail that arrived goes first. Mail in `outboundPending` stays until someone has settled it. */
  async evict(): Promise<void> {
    const [sent, failed] = [this.#sent, this.#failed];
    const evicted: string[] = [];
    for (const shelf of [sent, failed]) {
      for (const { path, mails, keptSince } of shelf.files()) {
        const overLimit = sent.count + failed.count > MAX_KEPT_MAILS || sent.bytes + failed.bytes > MAX_KEPT_BYTES;
        if (!overLimit && steadyNow() - keptSince < KEEP_MILLISECONDS) break;
        if (shelf === failed && mails.some((mail) => this.#isUnresolved(mail))) continue;
        shelf.remove(path);
        evicted.push(path);
        for (const { summary } of mails) {
          if (this.#bounceable.get(summary.messageId)?.path === path) this.#bounceable.delete(summary.messageId);
        }
      }
    }
    await Promise.all(evicted.map((path) => this.#disk.remove(path)));
  }

  async #loadFailures(indexed: ReadonlySet<string>): Promise<StoredMail[]> {
    const failures: StoredMail[] = [];
    for (const file of scanFolder(undeliveredFolder(this.#directory))) {
      const [mail] = file.mails;
      if (!mail) {
        if (file.path.endsWith(DRAFT_SUFFIX)) await this.#disk.remove(file.path);
      } else if (indexed.has(mail.key)) {
        // It was copied, or restored, just before a crash, and has not ended yet.
        await this.#disk.remove(file.path);
      } else {
        this.#failed.add(file);
        failures.push(mail);
      }
    }
    return failures;
  }

  #read(mail: StoredMail): Promise<Buffer | undefined> {
    return this.#disk.persist(`Cannot read ${mail.path}`, () => readBody(mail));
  }

  async #shelve(file: MailFile): Promise<void> {
    if (file.mails[0]?.summary.kind === "answer") this.#sent.add(file);
    else await this.#disk.remove(file.path);
  }

  #isUnresolved(mail: StoredMail): boolean {
    return this.#state.outboundPending.includes(mail.summary.messageId);
  }
}

/** The first record of a restored answer may still be there, under the same key. The later one counts. */
function findSpooled(files: readonly MailFile[], indexed: ReadonlySet<string>): Map<string, StoredMail> {
  const spooled = new Map<string, StoredMail>();
  for (const mail of files.flatMap((file) => file.mails)) {
    if (indexed.has(mail.key) && !spooled.get(mail.key)?.restoredAfter) spooled.set(mail.key, mail);
  }
  return spooled;
}
