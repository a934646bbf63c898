/** Stops waiting, and rejects, once `signal` aborts. The work itself goes on. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort);
  });
}

/** Waits for `work`, but no longer than `milliseconds`, and says which ended first. */
export function atMost(milliseconds: number, work: Promise<unknown>): Promise<"done" | "time-up"> {
  const { promise: timeUp, resolve } = Promise.withResolvers<"time-up">();
  const timer = setTimeout(resolve, milliseconds, "time-up");
  return Promise.race([work.then(() => "done" as const), timeUp]).finally(() => clearTimeout(timer));
}
