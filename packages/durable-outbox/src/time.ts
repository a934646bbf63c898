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

/** Waits for `work`, but no longer than `milliseconds`. */
export async function within(milliseconds: number, work: Promise<unknown>): Promise<void> {
  const { promise: timeUp, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, milliseconds);
  await Promise.race([work, timeUp]).finally(() => clearTimeout(timer));
}

/** Waits for `work`, but rejects as soon as `signal` aborts. */
export function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort);
  });
}
