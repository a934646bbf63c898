// Git's list of worktrees, which gitrepository-layout(5) describes under "worktrees".
// Git fails on an entry that is half written, so within one repository these calls take turns.
import { readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Serial } from "@mail/waiting";
import { refOf } from "./commits.ts";
import { GitError } from "./errors.ts";
import { remove, unlessMissing } from "./files.ts";
import { type Git, run } from "./git.ts";
import type { Site } from "./site.ts";

/** How git lists a checkout whose branch does not exist. */
const NO_COMMIT = /^HEAD 0+$/m;

const byRepository = new Serial();

export interface Checkout {
  readonly folder: string;
  readonly ref: string | undefined;
}

/** Every checkout that still exists and has a commit, the owner's included. */
export async function listCheckouts(owner: Git, commonDir: string): Promise<Checkout[]> {
  const listing = await byRepository.run(commonDir, () => run(owner, ["worktree", "list", "--porcelain"]));
  return listing
    .split("\n\n")
    .filter((entry) => !/^prunable/m.test(entry) && !NO_COMMIT.test(entry))
    .map((entry) => ({ folder: /^worktree (.*)/.exec(entry)?.[1] ?? "", ref: /^branch (.*)/m.exec(entry)?.[1] }));
}

/** Whether the thread's worktree is on its branch, and where else that branch is checked out. */
export async function findBranchUse(site: Site): Promise<{ here: boolean; elsewhere: string | undefined }> {
  const checkouts = await listCheckouts(site.owner, site.commonDir);
  const folders = checkouts.filter(({ ref }) => ref === refOf(site.branchName)).map(({ folder }) => folder);
  return { here: folders.includes(site.folder), elsewhere: folders.find((folder) => folder !== site.folder) };
}

async function readEntry(gitDir: string, name: string): Promise<string | undefined> {
  return (await unlessMissing(readFile(join(gitDir, name), "utf8")))?.trim();
}

/** Git's folder for the worktree, found from the repository's side. */
export async function findGitDir({ commonDir, folder }: Site): Promise<string | undefined> {
  const entries = join(commonDir, "worktrees");
  const gitDirs = ((await unlessMissing(readdir(entries))) ?? []).map((name) => join(entries, name));
  const links = await Promise.all(gitDirs.map((gitDir) => readEntry(gitDir, "gitdir")));
  return gitDirs.find((gitDir, index) => resolve(gitDir, links[index] ?? "") === join(folder, ".git"));
}

/** Git locks an entry with this reason until `git worktree add` is through. */
export async function isHalfRegistered(gitDir: string): Promise<boolean> {
  return (await readEntry(gitDir, "locked")) === "initializing";
}

/** Makes an empty worktree. The slow part, filling it, need not wait for other threads. */
export async function register(site: Site, commit: string): Promise<string> {
  const add = ["worktree", "add", "--quiet", "--detach", "--no-checkout", "--", site.folder, commit];
  await byRepository.run(site.commonDir, () => run(site.owner, add));
  const gitDir = await findGitDir(site);
  if (!gitDir) throw new GitError("failed", `git does not list the new worktree ${site.folder}`);
  return gitDir;
}

/** `git worktree prune` would also drop the owner's worktrees on a disk that is not mounted. */
export async function unregister(site: Site, gitDir: string): Promise<void> {
  await byRepository.run(site.commonDir, () => remove(gitDir));
}
