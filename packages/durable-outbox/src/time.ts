export const SECOND = 1_000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
const NANOSECONDS_PER_MILLISECOND = 1_000_000n;

/** Milliseconds on a clock that nobody can set. Every wait and age is measured on it. It means nothing after a restart. */
export function steadyNow(): number {
  return Number(process.hrtime.bigint() / NANOSECONDS_PER_MILLISECOND);
}

/** Where a time from the disk lies on the steady clock. One that seems to be in the future counts as now. */
export function toSteady(epochMilliseconds: number): number {
  return steadyNow() - Math.max(0, Date.now() - epochMilliseconds);
}
