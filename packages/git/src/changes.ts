import { join } from "node:path";
import { fingerprint, isFolderWithFiles } from "./files.ts";
import { type Git, run, splitAtNul } from "./git.ts";
import type { ReadyRecord } from "./record.ts";

const SUBMODULE_MODE = "160000";

export interface Change {
  readonly path: string;
  readonly staged: boolean;
  readonly untracked: boolean;
  readonly deleted: boolean;
}

/** What differs from HEAD, ignored files apart. A nested repository is one entry. */
export async function listChanges(git: Git, narrowing: readonly string[] = []): Promise<Change[]> {
  // To see whether a submodule is dirty, git would run inside it, under the submodule's own configuration.
  const options = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty"];
  return splitAtNul(await run(git, ["status", ...options, ...narrowing])).map((entry) => ({
    path: entry.slice("XY ".length).replace(/\/$/, ""),
    staged: !/^[ ?!]/.test(entry) || entry.startsWith(" A"),
    untracked: entry.startsWith("??"),
    deleted: /^(?:.D|D )/.test(entry),
  }));
}

/** The paths that are not the thread's work: the owner's copies, and what set-up left and nobody changed since. */
export async function listForeignPaths(folder: string, record: ReadyRecord): Promise<Set<string>> {
  const paths = new Set(record.carried);
  for (const [path, original] of record.setupFiles) {
    if ((await fingerprint(join(folder, path))) === original) paths.add(path);
  }
  return paths;
}

/** The paths whose content would be lost with the worktree. */
export async function listUnsavedFiles(git: Git, record: ReadyRecord): Promise<string[]> {
  const foreign = await listForeignPaths(git.folder, record);
  const changes = await listChanges(git);
  const changed = changes.filter(({ path, deleted }) => !deleted && !foreign.has(path)).map(({ path }) => path);
  return [...new Set([...changed, ...(await listFilledSubmodules(git))])];
}

/** A commit names a submodule's commit, but holds none of its files. */
async function listFilledSubmodules(git: Git): Promise<string[]> {
  const entries = splitAtNul(await run(git, ["ls-files", "-z", "--stage"]));
  const filled: string[] = [];
  for (const entry of entries.filter((entry) => entry.startsWith(SUBMODULE_MODE))) {
    const path = entry.slice(entry.indexOf("\t") + 1);
    if (await isFolderWithFiles(join(git.folder, path))) filled.push(path);
  }
  return filled;
}

export interface Version {
  /** "000000" where the path does not exist. */
  readonly mode: string;
  readonly id: string;
}

export interface Difference {
  readonly path: string;
  readonly before: Version;
  readonly after: Version;
}

export async function listDifferences(git: Git, command: string, args: readonly string[]): Promise<Difference[]> {
  const raw = await run(git, [command, "-r", "--raw", "-z", "--no-renames", "--ignore-submodules=none", ...args, "--"]);
  return Array.from(raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g), (fields) => {
    const [, oldMode = "", newMode = "", oldId = "", newId = "", path = ""] = fields;
    return { path, before: { mode: oldMode, id: oldId }, after: { mode: newMode, id: newId } };
  });
}
