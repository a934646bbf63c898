import promises from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

const writesUnderWay = new Set<Promise<void>>();
let pointsLeft = Number.POSITIVE_INFINITY;

function passPoint(): void {
  if (--pointsLeft === 0) process.kill(process.pid, "SIGKILL");
}

/** The same write, with one crash point just before it and one just after it. */
function withCrashPoints<Given extends unknown[]>(write: (...given: Given) => Promise<void>) {
  return (...given: Given): Promise<void> => {
    passPoint();
    const written = write(...given)
      .then(passPoint)
      .finally(() => writesUnderWay.delete(written));
    writesUnderWay.add(written);
    return written;
  };
}

// Every durable write takes effect by one of these two calls.
promises.rename = withCrashPoints(promises.rename);
promises.appendFile = withCrashPoints(promises.appendFile);
syncBuiltinESMExports();

/** Kills this process at that crash point, counted from 1 once this resolves. With 0, it is never killed. */
export async function crashAtPoint(point: number): Promise<void> {
  // Others can see a write on disk before this process has passed the point behind it, which belongs to the old count.
  while (writesUnderWay.size > 0) await Promise.allSettled(writesUnderWay);
  pointsLeft = point;
}
