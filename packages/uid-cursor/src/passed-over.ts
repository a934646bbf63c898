import type { FetchMessageObject } from "imapflow";
import type { Folder } from "./folder.ts";
import { latestRead, type ReadPosition } from "./last-read.ts";
import { cursorOf, type LastRead } from "./state.ts";

/** Only so many of the newest mails are looked at. */
export const MAX_PASSED_OVER = 1000;
/** How long a mail may have been on its way, a slow clock at its sender included. */
const TRANSIT_MS = 24 * 60 * 60 * 1000;

/** The mail below a new baseline that no earlier state has read. */
export interface PassedOver {
  readonly uids: readonly number[];
  /** How many more mails may be unread: they are past the limit, or their dates do not settle it. */
  readonly unchecked: number;
  /** The UID up to which earlier states have read, if any has this UIDVALIDITY. */
  readonly after?: number;
}

interface DatedMail {
  readonly uid: number;
  /** Both in epoch milliseconds, and NaN when unknown. */
  readonly arrivedAt: number;
  readonly sentAt: number;
}

/** `earlier` are all states that have followed this mailbox, and `lastUid` is the new baseline. */
export async function findPassedOver(
  folder: Folder,
  earlier: readonly ReadPosition[],
  lastUid: number,
): Promise<PassedOver> {
  if (earlier.length === 0) return { uids: [], unchecked: 0 };
  const sameNumbering = earlier.filter(({ uidValidity }) => uidValidity === folder.uidValidity);
  if (sameNumbering.length > 0) return findByUid(folder, Math.max(...sameNumbering.map(cursorOf)), lastUid);
  const lastRead = latestRead(earlier);
  if (!lastRead) return { uids: [], unchecked: folder.count };
  return findByDate(folder, lastRead, lastUid);
}

async function findByUid(folder: Folder, after: number, lastUid: number): Promise<PassedOver> {
  const unread = after < lastUid ? await folder.uidsIn({ first: after + 1, last: lastUid }) : [];
  const uids = unread.slice(-MAX_PASSED_OVER);
  return { uids, unchecked: unread.length - uids.length, after };
}

/** When in doubt a mail counts as read, so that nobody is asked to send a finished task again. */
async function findByDate(folder: Folder, lastRead: LastRead, lastUid: number): Promise<PassedOver> {
  const older = Math.max(0, folder.count - MAX_PASSED_OVER);
  const mails = (await readDates(folder, older + 1)).filter(({ uid }) => uid <= lastUid);
  const inLastSecond = mails.filter(({ arrivedAt }) => arrivedAt === lastRead.arrivedAt);
  const before = mails.filter(({ arrivedAt }) => arrivedAt < lastRead.arrivedAt);
  const read = new Set([...before, ...inLastSecond.slice(0, lastRead.mails)]);
  const later = mails.filter((mail) => !read.has(mail));

  // A migration may give every mail a new INTERNALDATE. Unless an old one shows that it did not, only Date can tell.
  const keptDates = before.length + inLastSecond.length > 0;
  const isNew = ({ arrivedAt, sentAt }: DatedMail) => {
    if (!keptDates || Number.isNaN(arrivedAt)) return sentAt > lastRead.arrivedAt;
    return Number.isNaN(sentAt) || sentAt >= lastRead.arrivedAt - TRANSIT_MS;
  };
  const uids = later.filter(isNew).map(({ uid }) => uid);
  const pastLimit = read.size > 0 ? 0 : older;
  return { uids, unchecked: later.length - uids.length + pastLimit };
}

/** In UID order, from a sequence number on. */
async function readDates(folder: Folder, first: number): Promise<DatedMail[]> {
  const mails = new Map<number, DatedMail>();
  const add = ({ uid, internalDate, headers }: FetchMessageObject) => {
    // A mail's items may be spread over several rows.
    const known = mails.get(uid) ?? { arrivedAt: NaN, sentAt: NaN };
    mails.set(uid, {
      uid,
      arrivedAt: internalDate instanceof Date ? internalDate.getTime() : known.arrivedAt,
      sentAt: headers ? Date.parse(headers.toString("latin1").replace(/^date\s*:/i, "")) : known.sentAt,
    });
  };
  await folder.fetch([{ first, last: folder.count }], { internalDate: true, headers: ["date"] }, add, true);
  return [...mails.values()].sort((a, b) => a.uid - b.uid);
}
