import { lstat, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { rescueBranchName } from "./branch-name.ts";
import { findCommit, refOf } from "./commits.ts";
import { isFolderWithFiles, remove, unlessMissing } from "./files.ts";
import { type Git, run } from "./git.ts";
import { readRecord, type WorktreeRecord, writeRecord } from "./record.ts";
import { findGitDir, isHalfRegistered, unregister } from "./registry.ts";
import { setAside } from "./set-aside.ts";
import type { Site } from "./site.ts";

export interface Worktree {
  readonly git: Git;
  readonly gitDir: string;
  /** Absent in a worktree that someone else made. */
  readonly record: WorktreeRecord | undefined;
}

/** Finds the thread's worktree, and mends what a crash, the owner or the agent did to its ties with the repository. */
export async function openWorktree(site: Site): Promise<Worktree | undefined> {
  // Calls come between turns, so a lock on this thread's own files was left by a process that died.
  await unlessMissing(remove(join(site.commonDir, `${refOf(site.branchName)}.lock`)));
  const gitDir = await findGitDir(site);
  if (!gitDir) return undefined;
  if (await isHalfRegistered(gitDir)) {
    await remove(site.folder);
    await unregister(site, gitDir);
    return undefined;
  }
  if (!(await isFolderWithFiles(site.folder))) {
    await rescueHead(site, gitDir);
    await unregister(site, gitDir);
    return undefined;
  }
  await Promise.all(["index.lock", "HEAD.lock"].map((lock) => remove(join(gitDir, lock))));
  await restoreGitFile(site, gitDir);
  return { git: { folder: site.folder, gitDir }, gitDir, record: await readRecord(gitDir) };
}

/** Our commands do not read this file, but without it the agent's would find the owner's checkout above. */
async function restoreGitFile(site: Site, gitDir: string): Promise<void> {
  const path = join(site.folder, ".git");
  const found = await unlessMissing(lstat(path));
  if (found?.isFile()) {
    const target = (await readFile(path, "utf8")).replace("gitdir: ", "").trim();
    if (resolve(site.folder, target) === gitDir) return;
  }
  if (found?.isDirectory()) await setAside(site, [".git"]);
  await remove(path);
  await writeFile(path, `gitdir: ${gitDir}\n`);
}

/** Gives a commit a branch, unless a ref already holds it, and returns that branch's name. */
export async function rescue(site: Site, commit: string): Promise<string | undefined> {
  if (await run(site.owner, ["for-each-ref", "--count=1", "--contains", commit])) return undefined;
  const name = rescueBranchName(site.branchName, commit);
  await run(site.owner, ["update-ref", refOf(name), commit]);
  return name;
}

/** Commits on a detached HEAD would go with the worktree. */
export async function rescueHead(site: Site, gitDir: string): Promise<void> {
  const head = await findCommit({ folder: site.owner.folder, gitDir }, "HEAD");
  if (head) await rescue(site, head);
}

export async function deleteWorktree(site: Site, gitDir: string): Promise<void> {
  // After a crash, the files that are already gone must not pass for the agent's deletions.
  await writeRecord(gitDir, { stage: "unusable", hostFiles: [] });
  await remove(site.folder);
  await unregister(site, gitDir);
}

/** Makes the index and the tracked files match `commit`. */
export async function resetFiles(git: Git, commit: string): Promise<void> {
  await run(git, ["read-tree", "--reset", "-u", commit]);
}

export async function detachHead(git: Git, commit: string): Promise<void> {
  await run(git, ["update-ref", "--no-deref", "HEAD", commit]);
}

export async function attachHead(git: Git, branchName: string): Promise<void> {
  await run(git, ["symbolic-ref", "HEAD", refOf(branchName)]);
}
