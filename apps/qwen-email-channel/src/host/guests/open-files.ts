import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { namesBelow, type Reach } from "./reach.ts";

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
      const leadsToStart = namesBelow(path, start) !== undefined;
      const isWanted = leadsToStart || (namesBelow(start, path) && !isIgnored(rules, path, entry.isDirectory()));
      if (!isWanted || reach.whyNameIsClosed(path)) continue;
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

/** The innermost rule that speaks of the path decides. */
function isIgnored(rules: readonly IgnoreRules[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of rules.toReversed()) {
    const route = namesBelow(folder, path)?.join("/") ?? "";
    const { ignored, unignored } = patterns.test(isFolder ? `${route}/` : route);
    if (ignored || unignored) return ignored;
  }
  return false;
}
