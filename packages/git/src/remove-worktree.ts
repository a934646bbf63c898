import { deleteHostBranch } from "./blank-worktree.ts";
import { listUnsavedFiles } from "./changes.ts";
import { commitLeftovers } from "./commit-leftovers.ts";
import { currentRef, findCommit, refOf } from "./commits.ts";
import { withoutFilters } from "./filters.ts";
import { run } from "./git.ts";
import { findBranchUse } from "./registry.ts";
import { setAside } from "./set-aside.ts";
import { atSite } from "./site.ts";
import type { CommitOptions, Repository, ThreadBranch } from "./types.ts";
import { deleteWorktree, openWorktree, type Worktree } from "./worktree.ts";

/** The branch that came with another program's worktree, if that was never fully adopted. */
async function hostRefOf({ git, record }: Worktree): Promise<string | undefined> {
  if (!record) return currentRef(git);
  return record.stage === "unusable" ? record.hostRef : undefined;
}

/** Commits what is left and deletes the worktree. The branch goes too only when it is still at its base. */
export function removeWorktree(
  repository: Repository,
  branch: ThreadBranch,
  options: CommitOptions,
): Promise<"branch-kept" | "branch-removed"> {
  return atSite(repository, branch, async (site) => {
    const worktree = await openWorktree(site);
    if (worktree?.record?.stage === "ready") {
      await commitLeftovers(site, worktree, worktree.record, options);
      await setAside(site, await listUnsavedFiles(await withoutFilters(worktree.git), worktree.record));
    }
    if (worktree) {
      const hostRef = await hostRefOf(worktree);
      await deleteWorktree(site, worktree.gitDir);
      if (hostRef) await deleteHostBranch(site, hostRef);
    }

    const ref = refOf(branch.name);
    const tip = await findCommit(site.owner, ref);
    if (!tip) return "branch-removed";
    if (tip !== branch.base || (await findBranchUse(site)).elsewhere) return "branch-kept";
    await run(site.owner, ["update-ref", "-d", ref, tip]);
    return "branch-removed";
  });
}
