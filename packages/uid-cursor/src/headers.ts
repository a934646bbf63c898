import type { FetchMessageObject } from "imapflow";
import { type Arrival, MAX_HEADER_BYTES, toArrival } from "./arrival.ts";
import type { Folder } from "./folder.ts";
import { type Range, rangesOf } from "./uid-set.ts";

/** Nearly every header block is shorter, and a page of 512 such starts is 8 MiB at worst. */
const GLIMPSE_BYTES = 16 * 1024;
/** How much of the longer header blocks one command may bring. */
const COMPLETION_BYTES = 4 * 1024 * 1024;

/** A mail of whose header block we may have only the start. The server does not say how long one is. */
export interface Glimpse {
  readonly arrival: Arrival;
  readonly isComplete: boolean;
}

const headerQuery = (maxLength?: number) => ({
  size: true,
  internalDate: true,
  bodyParts: [{ key: "HEADER", maxLength }],
});

/** In UID order, whatever order the server answers in. */
export async function readGlimpses(folder: Folder, ranges: readonly Range[], bySequence = false): Promise<Glimpse[]> {
  const rows = new HeaderRows();
  await folder.fetch(ranges, headerQuery(GLIMPSE_BYTES + 1), (row) => rows.add(row), bySequence);
  return rows.arrivals(GLIMPSE_BYTES).map((arrival) => ({
    arrival,
    // Some servers answer a partial fetch with an empty string.
    isComplete: !arrival.headerCut && arrival.header.length > 0,
  }));
}

/** The first glimpses, at least one, whose complete header blocks may be in memory together. */
export function nextToComplete(glimpses: readonly Glimpse[]): Glimpse[] {
  const batch: Glimpse[] = [];
  let bytes = 0;
  for (const glimpse of glimpses) {
    if (!glimpse.isComplete) bytes += longestHeaderOf(glimpse.arrival);
    if (bytes > COMPLETION_BYTES) break;
    batch.push(glimpse);
  }
  return batch;
}

/** Fetches what the glimpses lack, if anything. Mail that is gone meanwhile is left out. */
export async function completeHeaders(folder: Folder, glimpses: readonly Glimpse[]): Promise<Arrival[]> {
  const uids = glimpses.filter(({ isComplete }) => !isComplete).map(({ arrival }) => arrival.uid);
  const rows = new HeaderRows();
  await folder.fetchStart(rangesOf(uids), headerQuery, MAX_HEADER_BYTES, (row) => rows.add(row));
  const completed = new Map(rows.arrivals(MAX_HEADER_BYTES).map((arrival) => [arrival.uid, arrival]));
  return glimpses.flatMap(({ arrival, isComplete }) => (isComplete ? arrival : (completed.get(arrival.uid) ?? [])));
}

/** Reads as many of these mails as may be in memory together. A UID below `unreadFrom` with no arrival is gone. */
export async function readFirstHeaders(
  folder: Folder,
  uids: readonly number[],
): Promise<{ arrivals: Arrival[]; unreadFrom: number }> {
  const glimpses = await readGlimpses(folder, rangesOf(uids));
  const batch = nextToComplete(glimpses);
  const unreadFrom = glimpses[batch.length]?.arrival.uid ?? Infinity;
  return { arrivals: await completeHeaders(folder, batch), unreadFrom };
}

function longestHeaderOf({ size, header }: Arrival): number {
  const isSizeCredible = size > header.length;
  return isSizeCredible ? Math.min(size, MAX_HEADER_BYTES) : MAX_HEADER_BYTES;
}

/** A mail's items may be spread over several rows. */
class HeaderRows {
  readonly #byUid = new Map<number, FetchMessageObject>();

  add(row: FetchMessageObject): void {
    this.#byUid.set(row.uid, { ...this.#byUid.get(row.uid), ...row });
  }

  arrivals(maxBytes: number): Arrival[] {
    return [...this.#byUid.values()]
      .filter((row) => row.headers !== undefined || row.size !== undefined)
      .map((row) => toArrival(row, maxBytes))
      .sort((a, b) => a.uid - b.uid);
  }
}
