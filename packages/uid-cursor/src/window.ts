import type { Arrival } from "./arrival.ts";

/** Reading further ahead of a quick caller only costs memory. */
const NARROW_WINDOW_MAILS = 48;
/** Once the caller is slow, reading goes on: one of the mails behind may be the cancel that frees it. */
const WINDOW_MAILS = 320;
/** Header blocks, large sources and small sources each have this much, so that none keeps the others out. */
const WINDOW_BYTES = 10 * 1024 * 1024;
/** Once the caller holds this much large mail, no more is let through, even for the sake of a small one. */
const STRETCHED_WINDOW_BYTES = 2 * WINDOW_BYTES;
const SMALL_MAIL_BYTES = 256 * 1024;
/** How long a large mail that has no room may hold up the small ones behind it. */
export const STALL_MS = 500;

interface Download {
  readonly arrival: Pick<Arrival, "uid" | "size" | "header">;
  readonly maxBytes: number;
  readonly orderKey?: string;
}

const laneOf = (bytes: number) => (bytes > SMALL_MAIL_BYTES ? "large" : "small");
const bytesOf = ({ arrival, maxBytes }: Download) => Math.min(arrival.size, maxBytes);
export const isLarge = (mail: Download): boolean => laneOf(bytesOf(mail)) === "large";

/** Back-pressure: counts the mail that the caller still holds, and says what may be fetched next. */
export class Window {
  /** Oldest first. */
  readonly #mails = new Set<{ readonly since: number }>();
  readonly #bytes = { small: 0, large: 0, headers: 0 };
  #largeChangedAt = 0;

  /** It is full, but time alone will make room. */
  get willWiden(): boolean {
    return this.#mails.size >= NARROW_WINDOW_MAILS && this.#mails.size < WINDOW_MAILS;
  }

  /** How many more mails may be screened, while `waiting` have yet to be handed on. */
  roomBeside(waiting: readonly Download[]): number {
    const headerBytes = waiting.reduce((sum, { arrival }) => sum + arrival.header.length, this.#bytes.headers);
    if (headerBytes >= WINDOW_BYTES) return 0;
    const [oldest] = this.#mails;
    const isSlow = oldest !== undefined && performance.now() - oldest.since >= STALL_MS;
    const width = isSlow ? WINDOW_MAILS : NARROW_WINDOW_MAILS;
    return width - this.#mails.size - waiting.length;
  }

  /** Counts a mail until the returned function is called. */
  hold(sourceBytes: number, headerBytes: number): () => void {
    const lane = laneOf(sourceBytes);
    const count = (sign: number) => {
      this.#bytes[lane] += sign * sourceBytes;
      this.#bytes.headers += sign * headerBytes;
      if (lane === "large") this.#largeChangedAt = performance.now();
    };
    const mail = { since: performance.now() };
    this.#mails.add(mail);
    count(1);
    return () => {
      this.#mails.delete(mail);
      count(-1);
    };
  }

  /** The first mails of `waiting` that may be fetched now, by one command. */
  nextBatch<T extends Download>(waiting: readonly T[]): T[] {
    const batch = this.#fitting(waiting);
    if (batch.length > 0 || !holdsUpSmallMail(waiting)) return batch;
    const hasStalled = performance.now() - this.#largeChangedAt >= STALL_MS;
    return hasStalled && this.#bytes.large < STRETCHED_WINDOW_BYTES ? waiting.slice(0, 1) : [];
  }

  #fitting<T extends Download>(waiting: readonly T[]): T[] {
    const bytes = { ...this.#bytes };
    const batch: T[] = [];
    let batchCut: number | undefined;
    for (const mail of waiting) {
      const size = bytesOf(mail);
      const lane = laneOf(size);
      if (size > 0 && bytes[lane] > 0 && bytes[lane] + size > WINDOW_BYTES) break;
      // The server answers in UID order, so a mail that was passed would be in the way again.
      if (lane === "large" && batch.some(({ arrival }) => arrival.uid > mail.arrival.uid)) break;
      if (mail.maxBytes > 0) {
        // A command has one limit, so mail that is to be cut goes only with mail cut at the same length.
        const cut = mail.arrival.size > mail.maxBytes ? mail.maxBytes : Infinity;
        batchCut ??= cut;
        if (cut !== batchCut) break;
      }
      bytes[lane] += size;
      batch.push(mail);
    }
    return batch;
  }
}

/** Where a mail joins `waiting`: in UID order, unless it is small and may pass the large mail of other keys. */
export function placeInLine(waiting: readonly Download[], mail: Download): number {
  const isEarlier = ({ arrival }: Download) => arrival.uid < mail.arrival.uid;
  const inUidOrder = waiting.findLastIndex(isEarlier) + 1;
  if (mail.orderKey === undefined || isLarge(mail)) return inUidOrder;
  const afterOwnKey = waiting.findLastIndex((other) => other.orderKey === mail.orderKey && isEarlier(other)) + 1;
  const firstToPass = waiting.findIndex((other, index) => index >= afterOwnKey && isLarge(other));
  return firstToPass < 0 ? inUidOrder : Math.min(firstToPass, inUidOrder);
}

/** A small mail, which may be a cancel, can be reached only through the large ones before it. */
export function holdsUpSmallMail(waiting: readonly Download[]): boolean {
  return waiting.findIndex((mail) => !isLarge(mail)) > 0;
}
