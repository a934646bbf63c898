import { THREAD_BRANCH } from "./branch-name.ts";
import { findCommit, refOf } from "./commits.ts";
import { GitError } from "./errors.ts";
import { run } from "./git.ts";
import { listCheckouts } from "./registry.ts";
import type { Repository, ThreadBranch } from "./types.ts";

export interface BranchSummary {
  name: string;
  /** How many of its commits the checkout's HEAD lacks. */
  ahead: number;
  /** Where it is checked out. */
  worktree?: string;
}

export async function headOf({ root }: Repository, { name }: ThreadBranch): Promise<string> {
  const tip = await findCommit({ folder: root }, refOf(name));
  if (!tip) throw new GitError("no-branch", `the branch ${name} no longer exists`);
  return tip;
}

/** False in a new repository, where there is nothing to branch from. */
export async function hasCommit({ root }: Repository): Promise<boolean> {
  return (await findCommit({ folder: root }, "HEAD")) !== undefined;
}

export async function listBranches({ root, commonDir }: Repository): Promise<BranchSummary[]> {
  const owner = { folder: root };
  const names = await run(owner, ["for-each-ref", "--format=%(refname:lstrip=2)", refOf("mail/")]);
  const checkouts = await listCheckouts(owner, commonDir);
  const head = await findCommit(owner, "HEAD");
  const notInHead = head ? [`^${head}`] : [];

  const branches: BranchSummary[] = [];
  for (const name of names.split("\n").filter((name) => THREAD_BRANCH.test(name))) {
    const ahead = Number(await run(owner, ["rev-list", "--count", refOf(name), ...notInHead, "--"]));
    const worktree = checkouts.find(({ ref }) => ref === refOf(name))?.folder;
    branches.push({ name, ahead, ...(worktree && { worktree }) });
  }
  return branches;
}
