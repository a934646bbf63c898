import { setImmediate as nextTurn } from "node:timers/promises";

const MAILS_PER_TURN = 64;

/** Await the result after each mail of a long run, which would otherwise keep timers and other sockets waiting. */
export function pacer(): () => Promise<void> | undefined {
  let mails = 0;
  return () => (++mails % MAILS_PER_TURN === 0 ? nextTurn() : undefined);
}
