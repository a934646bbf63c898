import { setTimeout as sleep } from "node:timers/promises";
import { backoffDelay } from "@mail/waiting";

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
