import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";

/** A second write this soon after the first may get the same time stamp. */
const TIME_STAMP_GRAIN_MILLISECONDS = 50;
const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** Reads files, and can tell later, without reading them again, whether one has changed or appeared. */
export class WatchedFiles {
  readonly #versions = new Map<string, string | undefined>();

  /** Empty for what is missing or no regular file. A file that we cannot read is closed to the agent too. */
  read(path: string): string {
    const stats = this.#watch(path);
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return "";
    return attempt(() => readFileSync(path, "utf8")) ?? "";
  }

  list(folder: string): string[] {
    this.#watch(folder);
    const names = attempt(() => readdirSync(folder)) ?? [];
    return names.map((name) => join(folder, name));
  }

  hasChanged(): boolean {
    return [...this.#versions].some(([path, version]) => versionOf(statOf(path)) !== version);
  }

  #watch(path: string): Stats | undefined {
    const stats = statOf(path);
    const isFresh = stats && Math.abs(Date.now() - stats.ctimeMs) < TIME_STAMP_GRAIN_MILLISECONDS;
    if (!this.#versions.has(path)) this.#versions.set(path, isFresh ? undefined : versionOf(stats));
    return stats;
  }
}

const statOf = (path: string) => attempt(() => statSync(path, { throwIfNoEntry: false }));
const versionOf = (stats: Stats | undefined) => (stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "missing");

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
