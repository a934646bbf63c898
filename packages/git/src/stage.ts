import { access, constants, lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Change, type Difference, listChanges, listDifferences } from "./changes.ts";
import { MAX_CHECKED_BYTES } from "./files.ts";
import { listFiltered } from "./filters.ts";
import { type Git, joinWithNul, run, splitAtNul } from "./git.ts";
import type { Guards } from "./types.ts";

function listStaged(git: Git, commit: string): Promise<Difference[]> {
  return listDifferences(git, "diff-index", ["--cached", commit]);
}

/** Of the index entries that differ from `commit`, returns those for which `matches` holds to their state there. */
async function unstage(git: Git, commit: string, matches: (path: string) => boolean): Promise<void> {
  const differences = (await listStaged(git, commit)).filter(({ path }) => matches(path));
  if (differences.length === 0) return;
  const entries = differences.map(({ path, before }) => `${before.mode} ${before.id}\t${path}`);
  await run(git, ["update-index", "-z", "--index-info"], { input: joinWithNul(entries) });
}

async function listStagedPaths(git: Git, commit: string): Promise<Set<string>> {
  return new Set((await listStaged(git, commit)).map(({ path }) => path));
}

/** What the agent staged gets the same checks as the rest. What a merge brought in as it was is not the agent's. */
async function listChangesAfterUnstaging(git: Git, head: string, merging: string | undefined): Promise<Change[]> {
  const changes = await listChanges(git);
  if (!changes.some(({ staged }) => staged)) return changes;
  const notFromMerge = merging === undefined ? undefined : await listStagedPaths(git, merging);
  await unstage(git, head, (path) => notFromMerge?.has(path) ?? true);
  const unstaged = new Set(
    splitAtNul(await run(git, ["diff-files", "-z", "--name-only", "--ignore-submodules=dirty"])),
  );
  return (await listChanges(git)).filter(({ path, untracked }) => untracked || unstaged.has(path));
}

async function mayCommit(folder: string, change: Change, guards: Guards): Promise<boolean> {
  if (guards.whyPathIsBarred(change.path.split("/"))) return false;
  if (change.deleted) return true;
  const path = join(folder, change.path);
  const found = await lstat(path).catch(() => undefined);
  if (found?.isSymbolicLink()) return true;
  // Git lists a folder only when it is a repository.
  if (!found?.isFile() || !(await isReadable(path))) return false;
  if (!change.untracked || found.size > MAX_CHECKED_BYTES) return true;
  return !guards.whyContentIsBarred(await readFile(path));
}

function isReadable(path: string): Promise<boolean> {
  return access(path, constants.R_OK).then(
    () => true,
    () => false,
  );
}

async function updateIndex(git: Git, options: readonly string[], changes: readonly Change[]): Promise<void> {
  if (changes.length === 0) return;
  const input = joinWithNul(changes.map(({ path }) => path));
  await run(git, ["update-index", ...options, "-z", "--stdin"], { input });
}

interface StageOptions {
  /** Its attributes count too, since the agent can change those of the worktree. */
  readonly owner: Git;
  readonly head: string;
  /** The other side of a merge that is under way. */
  readonly merging: string | undefined;
  readonly foreign: ReadonlySet<string>;
  readonly guards: Guards;
}

/** Makes the index hold the changes that may be committed, and no other. Returns the ones that were refused. */
export async function stageChanges(git: Git, options: StageOptions): Promise<Change[]> {
  const { owner, head, merging, foreign, guards } = options;
  const changes = (await listChangesAfterUnstaging(git, head, merging)).filter(({ path }) => !foreign.has(path));
  const withContent = changes.filter(({ deleted }) => !deleted).map(({ path }) => path);
  const filtered = await listFiltered([owner, git], withContent);
  const removed: Change[] = [];
  const written: Change[] = [];
  const refused: Change[] = [];
  for (const change of changes) {
    if (filtered.has(change.path) || !(await mayCommit(git.folder, change, guards))) refused.push(change);
    else if (change.deleted) removed.push(change);
    else written.push(change);
  }
  await updateIndex(git, ["--force-remove"], removed);
  await updateIndex(git, ["--add", "--replace"], written);
  return refused;
}

/** Takes out again the foreign files that the agent's own `git add -A` swept into a commit after `since`. */
export async function unstageForeign(git: Git, foreign: ReadonlySet<string>, since: string, forkPoint: string) {
  const changedInTurn = await listStagedPaths(git, since);
  await unstage(git, forkPoint, (path) => foreign.has(path) && changedInTurn.has(path));
}
