import { realpathSync } from "node:fs";
import { resolve } from "node:path";

/** With its links followed. A path that leads nowhere is only made absolute. */
export function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return resolve(path);
  }
}
