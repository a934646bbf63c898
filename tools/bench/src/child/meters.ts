import fs from "node:fs";
import { open } from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

/** Linux only. */
export function peakBytesOf(pid: number): number {
  return Number(/^VmHWM:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024;
}

/** On Linux, `maxRSS` starts at the size of the parent. */
export function peakBytes(): number {
  return process.platform === "linux" ? peakBytesOf(process.pid) : process.resourceUsage().maxRSS * 1024;
}

export function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Counts this process's syncs of files and folders from now on. */
export async function countSyncs(): Promise<() => number> {
  let syncs = 0;
  function count(owner: object, names: readonly string[]): void {
    for (const name of names) {
      const counted = new Proxy(Reflect.get(owner, name), {
        apply(original, self, args) {
          syncs++;
          return Reflect.apply(original, self, args);
        },
      });
      Reflect.set(owner, name, counted);
    }
  }
  const handle = await open(import.meta.filename);
  count(Object.getPrototypeOf(handle), ["sync", "datasync"]);
  await handle.close();
  count(fs, ["fsync", "fsyncSync", "fdatasync", "fdatasyncSync"]);
  syncBuiltinESMExports();
  return () => syncs;
}
