import type { MailFile, StoredMail } from "./records.ts";
import { toSteady } from "./time.ts";

export interface KeptFile extends MailFile {
  /** `changedAt` on the steady clock. */
  readonly keptSince: number;
}

/** Kept files in the order of their arrival, with their totals. */
export class Shelf {
  readonly #files = new Map<string, KeptFile>();
  count = 0;
  bytes = 0;

  files(): Iterable<KeptFile> {
    return this.#files.values();
  }

  findMail(messageId: string): StoredMail | undefined {
    const mails = [...this.#files.values()].flatMap((file) => file.mails);
    return mails.findLast((mail) => mail.summary.messageId === messageId);
  }

  add(file: MailFile): void {
    this.remove(file.path);
    this.#files.set(file.path, { ...file, keptSince: toSteady(file.changedAt) });
    this.#tally(file, 1);
  }

  remove(path: string): void {
    const file = this.#files.get(path);
    if (file) this.#tally(file, -1);
    this.#files.delete(path);
  }

  #tally({ mails }: MailFile, sign: 1 | -1): void {
    this.count += sign * mails.length;
    for (const mail of mails) this.bytes += sign * mail.size;
  }
}
