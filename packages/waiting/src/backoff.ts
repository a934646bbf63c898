export interface Backoff {
  /** The wait after the first failure. */
  readonly firstMilliseconds: number;
  readonly maxMilliseconds: number;
}

/** The wait, in milliseconds, after so many failures in a row. `failures` counts from 1. */
export function backoffDelay(failures: number, { firstMilliseconds, maxMilliseconds }: Backoff): number {
  // After a thousand failures the factor would be Infinity, and a first wait of 0 times Infinity is NaN.
  const factor = Math.min(2 ** (failures - 1), Number.MAX_VALUE);
  return Math.min(firstMilliseconds * factor, maxMilliseconds);
}
