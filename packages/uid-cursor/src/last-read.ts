import { cursorOf, type LastRead, type UidState } from "./state.ts";

const SECOND_MS = 1000;
/** A mail that is dated further ahead would hide all that arrive until then. */
const CREDIBLE_SKEW_MS = 24 * 60 * 60 * SECOND_MS;

export type ReadPosition = Pick<UidState, "uidValidity" | "lastUid" | "raised" | "lastRead">;

/** INTERNALDATE has whole seconds. */
export function wholeSecond(epochMs: number): number {
  return Math.floor(epochMs / SECOND_MS) * SECOND_MS;
}

/** Undefined too when a program that does not keep `lastRead` has moved the cursor since. */
export function lastReadOf(state: ReadPosition): LastRead | undefined {
  const { lastRead, uidValidity } = state;
  const isCurrent = lastRead?.uidValidity === uidValidity && lastRead.uid === cursorOf(state);
  return isCurrent ? lastRead : undefined;
}

export function afterReading(before: LastRead, uid: number, arrivedAt: Date): LastRead {
  const second = wholeSecond(Math.min(arrivedAt.getTime(), Date.now() + CREDIBLE_SKEW_MS));
  if (second > before.arrivedAt) return { ...before, uid, arrivedAt: second, mails: 1 };
  if (second === before.arrivedAt) return { ...before, uid, mails: before.mails + 1 };
  return { ...before, uid };
}

/** The latest read of all these states. Undefined when one that may have read last has no record of the time. */
export function latestRead(states: readonly ReadPosition[]): LastRead | undefined {
  const reads: LastRead[] = [];
  for (const group of Map.groupBy(states, ({ uidValidity }) => uidValidity).values()) {
    const furthest = Math.max(...group.map(cursorOf));
    const known = group.flatMap((state) => lastReadOf(state) ?? []);
    if (!known.some(({ uid }) => uid === furthest)) return undefined;
    reads.push(...known);
  }
  return reads.sort((a, b) => a.arrivedAt - b.arrivedAt || a.mails - b.mails).at(-1);
}
