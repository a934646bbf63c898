import { addAbortListener } from "node:events";

/** A dead agent's calls never settle. This one rejects with the signal's reason instead. */
export async function unlessAborted<Result>(call: Promise<Result>, signal: AbortSignal): Promise<Result> {
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const listener = addAbortListener(signal, () => reject(signal.reason));
  try {
    return await Promise.race([call, aborted]);
  } finally {
    listener[Symbol.dispose]();
  }
}
