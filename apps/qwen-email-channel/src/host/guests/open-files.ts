import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { namesBelow } from "@mail/reply-content";
import ignore, { type Ignore } from "ignore";
import type { Reach } from "./reach.ts";

const IGNORE_FILES = [".gitignore", ".qwenignore", ".agentignore", ".aiignore"];

interface IgnoreRules {
  readonly folder: string;
  readonly patterns: Ignore;
}

/**
 * The files at or below `start` whose names are open to a guest, without those that the project ignores. No link is
 * followed, so nothing outside the workspace can turn up.
 */
export function openFiles(reach: Reach, start: string): AsyncGenerator<string> {
  async function* walk(folder: string, outerRules: readonly IgnoreRules[]): AsyncGenerator<string> {
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const ignoreFiles = entries.filter((entry) => entry.isFile() && IGNORE_FILES.includes(entry.name));
    const rules = [...outerRules, ...(await Promise.all(ignoreFiles.map(({ name }) => readRules(folder, name))))];
    for (const entry of entries) {
      const path = join(folder, entry.name);
      const isOnTheWay = namesBelow(path, start) ?? namesBelow(start, path);
      if (!isOnTheWay || isIgnored(rules, path, entry.isDirectory()) || reach.whyNameIsClosed(path)) continue;
      if (entry.isDirectory()) yield* walk(path, rules);
      else if (entry.isFile()) yield path;
    }
  }
  // From the root, because the rules of the folders above `start` count too.
  return walk(reach.root, []);
}

async function readRules(folder: string, name: string): Promise<IgnoreRules> {
  const text = await readFile(join(folder, name), "utf8").catch(() => "");
  return { folder, patterns: ignore({ allowRelativePaths: true }).add(text) };
}

/** No file can take back what another ignores, so a `.gitignore` cannot open what a `.qwenignore` hides. */
function isIgnored(rules: readonly IgnoreRules[], path: string, isFolder: boolean): boolean {
  return rules.some(({ folder, patterns }) => {
    const route = namesBelow(folder, path)?.join("/") ?? "";
    return patterns.ignores(isFolder ? `${route}/` : route);
  });
}
