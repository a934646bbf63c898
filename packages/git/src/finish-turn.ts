import { headOf } from "./branches.ts";
import { commitLeftovers, type Leftovers } from "./commit-leftovers.ts";
import { findForkPoint } from "./commits.ts";
import { GitError } from "./errors.ts";
import { describeChange, type Patch } from "./patch.ts";
import { atSite } from "./site.ts";
import type { CommitOptions, Repository, ThreadBranch } from "./types.ts";
import { openWorktree } from "./worktree.ts";

export interface FinishOptions extends CommitOptions {
  /** What `headOf` gave before the turn. */
  readonly since: string;
  /** The size of the largest patch that can be sent. */
  readonly maxBytes: number;
}

export type TurnWork = Leftovers & ({ kind: "unchanged" } | { kind: "changed"; diffstat: string; patch: Patch });

/** Commits what the turn left uncommitted, and describes the thread's whole change. */
export async function finishTurn(repository: Repository, branch: ThreadBranch, options: FinishOptions) {
  for (const commit of [options.since, branch.base]) {
    if (!/^[\da-f]{40,64}$/.test(commit)) throw new GitError("bad-argument", `${commit} is no full commit id`);
  }
  return atSite<TurnWork>(repository, branch, async (site) => {
    const worktree = await openWorktree(site);
    const leftovers: Leftovers =
      worktree?.record?.stage === "ready"
        ? await commitLeftovers(site, worktree, worktree.record, options)
        : { leftOut: [] };

    const tip = await headOf(repository, branch);
    if (tip === options.since) return { kind: "unchanged", ...leftovers };
    const range = { from: await findForkPoint(site.owner, branch.base, tip), to: tip };
    const checkouts = worktree ? [site.owner, worktree.git] : [site.owner];
    return { kind: "changed", ...leftovers, ...(await describeChange(site.owner, range, { ...options, checkouts })) };
  });
}
