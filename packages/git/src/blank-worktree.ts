import { mkdir, readdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { listChanges } from "./changes.ts";
import { currentRef, findCommit, isAncestor, refOf } from "./commits.ts";
import { exists, isWithin, remove, unlessMissing } from "./files.ts";
import { withoutFilters } from "./filters.ts";
import { type Git, run, splitAtNul } from "./git.ts";
import { type UnusableRecord, writeRecord } from "./record.ts";
import { register } from "./registry.ts";
import { setAside } from "./set-aside.ts";
import type { Site } from "./site.ts";
import { detachHead, rescueHead, resetFiles, type Worktree } from "./worktree.ts";

/** Keeps a worktree inside the checkout out of the owner's `git status`. */
export async function hideFromOwner({ owner, folder }: Site): Promise<void> {
  if (!isWithin(owner.folder, folder)) return;
  const ignoreFile = join(dirname(folder), ".gitignore");
  await mkdir(dirname(folder), { recursive: true });
  if (!(await exists(ignoreFile))) await writeFile(ignoreFile, "*\n");
}

/** Git no longer knows this folder, as after the repository was moved, but it may hold work. */
async function moveStrayFolder(folder: string): Promise<void> {
  const isEmpty = (await unlessMissing(readdir(folder)))?.length === 0;
  if (!isEmpty) await unlessMissing(rename(folder, `${folder}.stray-${Date.now()}`));
}

/** Ignored files too. A folder without tracked files is one entry. */
async function listUntracked(git: Git): Promise<string[]> {
  return splitAtNul(await run(git, ["ls-files", "-z", "--others", "--directory"]));
}

/** Notes what came with a worktree that the agent's host made, and saves whatever shows that it is not fresh. */
async function adopt(site: Site, git: Git, gitDir: string): Promise<UnusableRecord> {
  await rescueHead(site, gitDir);
  const edits = (await listChanges(git)).filter(({ untracked, deleted }) => !untracked && !deleted);
  const editedPaths = edits.map(({ path }) => path);
  await setAside(site, editedPaths);
  return { stage: "unusable", hostFiles: await listUntracked(git), hostRef: await currentRef(git) };
}

/** Unless it has commits of its own. */
export async function deleteHostBranch({ owner, branchName }: Site, ref: string): Promise<void> {
  if (ref === refOf(branchName) || ref === (await currentRef(owner))) return;
  const tip = await findCommit(owner, ref);
  if (tip && (await isAncestor(owner, tip, "HEAD"))) await run(owner, ["update-ref", "-d", ref, tip]);
}

/** Gives a worktree with `commit` on a detached HEAD and no file of the agent's. One that exists is used in place. */
export async function makeBlankWorktree(site: Site, existing: Worktree | undefined, commit: string): Promise<Worktree> {
  if (!existing) await moveStrayFolder(site.folder);
  const gitDir = existing?.gitDir ?? (await register(site, commit));
  const git = await withoutFilters({ folder: site.folder, gitDir });

  let record: UnusableRecord = { stage: "unusable", hostFiles: [] };
  if (existing?.record?.stage === "unusable") record = existing.record;
  else if (existing) record = await adopt(site, git, gitDir);
  await writeRecord(gitDir, record);

  await resetFiles(git, commit);
  if (existing) {
    await detachHead(git, commit);
    for (const path of await listUntracked(git)) {
      if (!record.hostFiles.includes(path)) await remove(join(site.folder, path));
    }
  }
  if (record.hostRef) await deleteHostBranch(site, record.hostRef);
  return { git, gitDir, record };
}
