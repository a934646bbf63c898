import { findCommit, refOf } from "./commits.ts";
import { listCheckouts } from "./registry.ts";
import type { Repository } from "./types.ts";

export type Obstacle = { kind: "empty-repository" } | { kind: "checked-out"; where: string };

/** Why the branch can have no new worktree now. Ask this before another program makes one for it. */
export async function findObstacle({ root, commonDir }: Repository, branchName: string): Promise<Obstacle | undefined> {
  const owner = { folder: root };
  if (!(await findCommit(owner, "HEAD"))) return { kind: "empty-repository" };
  const checkouts = await listCheckouts(owner, commonDir);
  const checkout = checkouts.find(({ ref }) => ref === refOf(branchName));
  return checkout && { kind: "checked-out", where: checkout.folder };
}
