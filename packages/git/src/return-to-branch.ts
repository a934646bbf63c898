import { join } from "node:path";
import { findCommit, isAncestor, refOf } from "./commits.ts";
import { exists } from "./files.ts";
import { run } from "./git.ts";
import { findBranchUse } from "./registry.ts";
import { setAside } from "./set-aside.ts";
import type { Site } from "./site.ts";
import { attachHead, detachHead, rescue, resetFiles, type Worktree } from "./worktree.ts";

/** The file by which git knows that a command is half done, and that command. */
const HALF_DONE = [
  ["rebase-apply/applying", "am"],
  ["rebase-apply", "rebase"],
  ["rebase-merge", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["sequencer", "cherry-pick"],
] as const;

async function quitHalfDoneCommands({ git, gitDir }: Worktree): Promise<void> {
  // `git am` wants an identity even to quit.
  const settings = { ...git.settings, "user.name": "unused", "user.email": "unused" };
  for (const [marker, command] of HALF_DONE) {
    if (await exists(join(gitDir, marker))) await run({ ...git, settings }, [command, "--quit"]);
  }
}

/**
 * Leaves the worktree on the thread's branch, with no command half done. The branch moves on to `commit` when that
 * continues it. Otherwise `commit` gets a branch of its own, whose name is returned, and `unsavedFiles` are set aside.
 */
export async function returnToBranch(
  site: Site,
  worktree: Worktree,
  commit: string,
  unsavedFiles: readonly string[],
): Promise<string | undefined> {
  const { git } = worktree;
  const ref = refOf(site.branchName);
  const tip = await findCommit(git, ref);
  const use = await findBranchUse(site);
  if (use.elsewhere && commit !== tip) {
    // To move the branch would change what the owner's checkout shows.
    const rescued = await rescue(site, commit);
    await detachHead(git, commit);
    await quitHalfDoneCommands(worktree);
    return rescued;
  }
  if (tip && commit !== tip && !(await isAncestor(git, tip, commit))) {
    const rescued = await rescue(site, commit);
    await setAside(site, unsavedFiles);
    await quitHalfDoneCommands(worktree);
    await resetFiles(git, tip);
    await attachHead(git, site.branchName);
    return rescued;
  }
  if (commit !== tip) await run(git, ["update-ref", ref, commit, tip ?? ""]);
  if (!use.here) await attachHead(git, site.branchName);
  await quitHalfDoneCommands(worktree);
  return undefined;
}
