import type { ImapAccount } from "./account.ts";
import type { Arrival } from "./arrival.ts";
import { Folder } from "./folder.ts";
import { completeHeaders, readGlimpses } from "./headers.ts";
import { rangesOf } from "./uid-set.ts";

export interface ProbeOptions {
  /** Reads this many of the newest mails. */
  readonly recent?: number;
  /** Reads these mails too, where they still exist. */
  readonly uids?: readonly number[];
  /** How much of each source to fetch. Default: none. */
  readonly maxBytes?: number;
}

export interface Probe {
  readonly idle: boolean;
  readonly uidValidity: string;
  /** In UID order. */
  readonly mails: (Arrival & { readonly source?: Buffer })[];
}

/** Looks into a folder over one short connection, and changes nothing. */
export async function probeFolder(account: ImapAccount, options: ProbeOptions = {}): Promise<Probe> {
  const { recent = 0, uids = [], maxBytes = 0 } = options;
  const folder = await Folder.open(account);
  try {
    const { count, canIdle: idle, uidValidity } = folder;
    const newestRange = { first: Math.max(1, count - recent + 1), last: count };
    const newest = recent > 0 ? await readGlimpses(folder, [newestRange], true) : [];
    const otherUids = uids.filter((uid) => !newest.some(({ arrival }) => arrival.uid === uid));
    const named = await readGlimpses(folder, rangesOf(otherUids));
    const arrivals = await completeHeaders(folder, [...named, ...newest]);
    arrivals.sort((a, b) => a.uid - b.uid);
    const sources = new Map<number, Buffer>();
    const wanted = maxBytes > 0 ? arrivals.map(({ uid }) => uid) : [];
    await folder.sources(wanted, maxBytes, (uid, source) => sources.set(uid, source.subarray(0, maxBytes)));
    return { idle, uidValidity, mails: arrivals.map((arrival) => ({ ...arrival, source: sources.get(arrival.uid) })) };
  } finally {
    folder.close();
  }
}
