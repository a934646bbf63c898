import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Disk } from "./disk.ts";
import { encodeFile, type MailFile, type NewLabel, type StoredMail } from "./records.ts";

/** A file is evicted whole, so it should not hold much. A larger mail has a file to itself. */
const MAX_SHARED_FILE_BYTES = 256 * 1024;
const MAX_FILES_PER_WRITE = 16;

interface Request {
  readonly label: NewLabel;
  readonly composing: Promise<Buffer>;
  readonly stored: PromiseWithResolvers<StoredMail>;
}

interface Composed extends Request {
  readonly body: Buffer;
}

/** Puts bodies on disk. Those that arrive together share their syncs, and all resolve in the order of the calls. */
export class SpoolWriter {
  readonly #folder: string;
  readonly #disk: Disk;
  readonly #onFile: (file: MailFile) => void;
  readonly #requests: Request[] = [];
  #running = false;

  constructor(folder: string, disk: Disk, onFile: (file: MailFile) => void) {
    this.#folder = folder;
    this.#disk = disk;
    this.#onFile = onFile;
  }

  write(label: NewLabel, composing: Promise<Buffer>): Promise<StoredMail> {
    const stored = Promise.withResolvers<StoredMail>();
    composing.catch(stored.reject);
    this.#requests.push({ label, composing, stored });
    if (!this.#running) void this.#run();
    return stored.promise;
  }

  async #run(): Promise<void> {
    this.#running = true;
    while (this.#requests.length > 0) {
      await nextTurn();
      const groups = groupIntoFiles(await this.#takeComposed());
      while (groups.length > 0) {
        const some = groups.splice(0, MAX_FILES_PER_WRITE);
        await this.#writeFiles(some).catch((error) => {
          const unwritten = [...some, ...groups.splice(0)].flat();
          for (const request of unwritten) request.stored.reject(error);
        });
      }
    }
    this.#running = false;
  }

  /** Leaves out a mail that could not be composed, whose caller has been told. */
  async #takeComposed(): Promise<Composed[]> {
    const composed: Composed[] = [];
    for (const request of this.#requests.splice(0)) {
      const body = await request.composing.catch(() => undefined);
      if (body) composed.push({ ...request, body });
    }
    return composed;
  }

  async #writeFiles(groups: readonly Composed[][]): Promise<void> {
    const at = Date.now();
    const files = groups.map((group) => {
      const id = randomBytes(6).toString("hex");
      const name = `${id}.eml`;
      const path = join(this.#folder, name);
      const records = group.map(({ label, body }, index) => ({
        label: { ...label, key: label.key ?? `${id}-${index}`, at },
        body,
      }));
      return { name, path, group, ...encodeFile(path, records) };
    });
    await this.#disk.write(this.#folder, files);
    for (const { path, mails, group } of files) {
      this.#onFile({ path, mails, changedAt: at });
      for (const [index, mail] of mails.entries()) group[index]?.stored.resolve(mail);
    }
  }
}

/** Only answers share a file: a notice must be deleted as soon as it is accepted. */
function groupIntoFiles(requests: readonly Composed[]): Composed[][] {
  const groups: Composed[][] = [];
  let room = 0;
  for (const request of requests) {
    const shares = request.label.summary.kind === "answer";
    if (!shares || request.body.length > room) {
      groups.push([]);
      room = shares ? MAX_SHARED_FILE_BYTES : 0;
    }
    groups.at(-1)?.push(request);
    room -= request.body.length;
  }
  return groups;
}
