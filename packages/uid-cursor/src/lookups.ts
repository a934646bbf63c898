import type { Folder } from "./folder.ts";
import type { MailRef } from "./ticket.ts";

interface Lookup extends PromiseWithResolvers<Buffer | undefined> {
  readonly mail: MailRef;
  readonly maxBytes: number;
}

/** Requests for the source of an earlier mail. They wait for their turn on the follower's connection. */
export class Lookups {
  readonly #waiting: Lookup[] = [];
  /** Why the server cannot be asked now. */
  #obstacle: Error | undefined;

  ask(mail: MailRef, maxBytes: number): Promise<Buffer | undefined> {
    if (this.#obstacle) return Promise.reject(this.#obstacle);
    const lookup = { mail, maxBytes, ...Promise.withResolvers<Buffer | undefined>() };
    this.#waiting.push(lookup);
    return lookup.promise;
  }

  /** Call when the folder has just been examined, so that its UIDVALIDITY is current. */
  async answer(folder: Folder): Promise<void> {
    for (const { mail, maxBytes, resolve, reject } of this.#waiting.splice(0)) {
      await readSource(folder, mail, maxBytes).then(resolve, reject);
    }
  }

  accept(): void {
    this.#obstacle = undefined;
  }

  /** Rejects the waiting requests, and all later ones until `accept`. */
  refuse(obstacle: Error): void {
    this.#obstacle = obstacle;
    for (const { reject } of this.#waiting.splice(0)) reject(obstacle);
  }
}

async function readSource(folder: Folder, mail: MailRef, maxBytes: number): Promise<Buffer | undefined> {
  if (mail.uidValidity !== folder.uidValidity) return undefined;
  const sources = new Map<number, Buffer>();
  await folder.sources([mail.uid], maxBytes, (uid, source) => sources.set(uid, source));
  return sources.get(mail.uid)?.subarray(0, maxBytes);
}
