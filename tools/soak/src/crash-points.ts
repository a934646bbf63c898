import promises from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

let pointsLeft = Number.POSITIVE_INFINITY;

function passPoint(): void {
  if (--pointsLeft === 0) process.kill(process.pid, "SIGKILL");
}

// Every durable write takes effect by a rename, so each has two crash points: just before it and just after it.
const { rename } = promises;
promises.rename = async (from, to) => {
  passPoint();
  await rename(from, to);
  passPoint();
};
syncBuiltinESMExports();

/** Kills this process at that crash point, counted from now and from 1. */
export function crashAtPoint(point: number): void {
  pointsLeft = point;
}
