import { setTimeout as sleep } from "node:timers/promises";
import { backoffDelay } from "@mail/backoff";

const RETRY = { firstMilliseconds: 200, maxMilliseconds: 10_000 };

/** Repeats an attempt, ever more slowly, until it gives a result. Rejects once `signal` aborts. */
export async function retryUntil<Result>(
  attempt: () => Promise<Result | undefined>,
  signal: AbortSignal,
): Promise<Result> {
  for (let failures = 1; ; failures++) {
    signal.throwIfAborted();
    const result = await attempt();
    if (result !== undefined) return result;
    await sleep(backoffDelay(failures, RETRY), undefined, { signal });
  }
}

/** Stops waiting, and rejects, once `signal` aborts. The work itself goes on. */
export async function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const abandon = () => reject(signal.reason);
  if (signal.aborted) abandon();
  signal.addEventListener("abort", abandon);
  try {
    return await Promise.race([work, aborted]);
  } finally {
    signal.removeEventListener("abort", abandon);
  }
}

/** Waits for the work, but no longer than this. */
export async function atMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  await Promise.race([work, sleep(milliseconds, undefined, { ref: false })]);
}
