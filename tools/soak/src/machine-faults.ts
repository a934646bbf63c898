// Faults of the machine, as one process sees them.
import promises from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

export type DiskFault = "ENOSPC" | "EROFS";

/** A full disk still lets files be made, renamed and removed. */
const FAILING_CALLS = {
  ENOSPC: ["open", "writeFile", "appendFile"],
  EROFS: ["open", "writeFile", "appendFile", "mkdir", "rename", "rm", "utimes"],
} as const;

/** The time that no fault changes. */
export const trueNow = Date.now;

export function breakDisk(code: DiskFault, milliseconds: number): void {
  const working = { ...promises };
  const fail = () => Promise.reject(Object.assign(new Error(`${code}: the disk takes no writes`), { code }));
  for (const name of FAILING_CALLS[code]) promises[name] = fail;
  promises.open = (path, flags = "r", mode) => (flags === "r" ? working.open(path, flags, mode) : fail());
  syncBuiltinESMExports();
  setTimeout(() => {
    Object.assign(promises, Object.fromEntries(FAILING_CALLS[code].map((name) => [name, working[name]])));
    syncBuiltinESMExports();
  }, milliseconds);
}

export function setClockBack(milliseconds: number): void {
  const now = () => trueNow() - milliseconds;
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    construct: (target, given) => Reflect.construct(target, given.length > 0 ? given : [now()]),
  });
}
