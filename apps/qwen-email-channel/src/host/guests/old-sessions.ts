import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";

const MAX_BYTES = 1024 * 1024 * 1024;

/**
 * Under `open` anyone can start sessions, and Qwen Code keeps each for good. So the least recently used go, beyond a
 * limit. A thread whose session is gone gets a fresh one, with its mail as a file.
 */
export async function removeOldSessions(qwenFolder: string, maxBytes = MAX_BYTES): Promise<void> {
  const entries = await readdir(join(qwenFolder, "projects"), { recursive: true, withFileTypes: true }).catch(() => []);
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  let bytes = 0;
  for (const { path, stats } of files.sort((first, second) => second.stats.mtimeMs - first.stats.mtimeMs)) {
    bytes += stats.size;
    if (bytes > maxBytes) await rm(path, { force: true });
  }
}
