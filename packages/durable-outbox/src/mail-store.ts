import { utimes } from "node:fs/promises";
import { join } from "node:path";
import type { Disk } from "./disk.ts";
import { INTERRUPTED } from "./inspect.ts";
import type { Summary } from "./mail.ts";
import {
  encodeFile,
  type Failure,
  type MailFile,
  mailFolder,
  readBody,
  type StoredMail,
  scanFolder,
  undeliveredFolder,
} from "./records.ts";
import { Shelf } from "./shelf.ts";
import { SpoolWriter } from "./spool-writer.ts";
import type { OutboxState } from "./state.ts";
import { DAY, HOUR } from "./time.ts";

const KEEP_MILLISECONDS = 7 * DAY;
export const MAX_KEPT_MAILS = 2_000;
const MAX_KEPT_BYTES = 256 * 1024 * 1024;
const BOUNCED: Failure = { outcome: "bounced", reason: "A delivery report names this mail" };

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
    const failures: StoredMail[] = [];
    for (const file of scanFolder(undeliveredFolder(this.#directory))) {
      const [mail] = file.mails;
      // A mail that is still in the index was copied just before a crash, and has not ended yet.
      if (mail && !indexed.has(mail.key)) {
        this.#failed.add(file);
        failures.push(mail);
      } else if (mail || !file.path.endsWith(".eml")) await this.#disk.remove(file.path);
    }

    const copied = new Set(failures.map((mail) => mail.key));
    const spooled = new Map<string, StoredMail>();
    for (const file of scanFolder(mailFolder(this.#directory))) {
      const keys = new Set<string>();
      for (const mail of file.mails) {
        if (indexed.has(mail.key)) {
          spooled.set(mail.key, mail);
          keys.add(mail.key);
        } else if (copied.has(mail.key)) continue;
        else if (this.#isUnresolved(mail)) await this.keepFailed(mail, INTERRUPTED);
        else this.watchForBounce(mail);
      }
      if (keys.size > 0) this.#inUse.set(file.path, { file, keys });
      else await this.#shelve(file);
    }
    for (const mail of failures) this.watchForBounce(mail);
    await this.evict();
    return spooled;
  }

  spool(summary: Summary, body: Buffer): Promise<StoredMail> {
    return this.#writer.write(summary, body);
  }

  /** Copies the mail to an .eml file of its own, and returns the path. */
  async keepFailed(mail: StoredMail, failure: Failure): Promise<string> {
    const { key, summary } = mail;
    this.#bounceable.delete(summary.messageId);
    const folder = undeliveredFolder(this.#directory);
    const name = `${key}.eml`;
    const path = join(folder, name);
    const body = (await this.#disk.persist(`Cannot read ${mail.path}`, () => readBody(mail))) ?? Buffer.alloc(0);
    const at = Date.now();
    const { mails, content } = encodeFile(path, [{ label: { key, at, summary, failure }, body }]);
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
    if (!use?.keys.delete(mail.key) || use.keys.size > 0) return;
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

  async markBounced(messageIds: Iterable<string>): Promise<Summary[]> {
    const mails = [...new Set(messageIds)].flatMap((messageId) => this.#bounceable.get(messageId) ?? []);
    await Promise.all(mails.map((mail) => this.keepFailed(mail, BOUNCED)));
    await this.evict();
    return mails.map((mail) => mail.summary);
  }

  /** Mail that arrived goes first. Mail in `outboundPending` stays until someone has settled it. */
  async evict(): Promise<void> {
    const [sent, failed] = [this.#sent, this.#failed];
    const evicted: string[] = [];
    for (const shelf of [sent, failed]) {
      for (const { path, mails, changedAt } of shelf.files()) {
        const overLimit = sent.count + failed.count > MAX_KEPT_MAILS || sent.bytes + failed.bytes > MAX_KEPT_BYTES;
        if (!overLimit && Date.now() - changedAt < KEEP_MILLISECONDS) break;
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

  async #shelve(file: MailFile): Promise<void> {
    if (file.mails[0]?.summary.kind === "answer") this.#sent.add(file);
    else await this.#disk.remove(file.path);
  }

  #isUnresolved(mail: StoredMail): boolean {
    return this.#state.outboundPending.includes(mail.summary.messageId);
  }
}
