import { ask, type Git, run } from "./git.ts";

export function refOf(branchName: string): string {
  return `refs/heads/${branchName}`;
}

export function findCommit(git: Git, revision: string): Promise<string | undefined> {
  return ask(git, ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`]);
}

export async function isAncestor(git: Git, ancestor: string, commit: string): Promise<boolean> {
  return (await ask(git, ["merge-base", "--is-ancestor", "--end-of-options", ancestor, commit])) !== undefined;
}

/** The ref that HEAD is on, unless it is detached. */
export function currentRef(git: Git): Promise<string | undefined> {
  return ask(git, ["symbolic-ref", "--quiet", "HEAD"]);
}

/** The newest of the owner's commits that `tip` builds on. It is `base` until either side takes commits of the other. */
export async function findForkPoint(owner: Git, base: string, tip: string): Promise<string> {
  const ref = await currentRef(owner);
  const upstream = ref && (await run(owner, ["for-each-ref", "--format=%(upstream)", ref]));
  const ownersCommits = [await findCommit(owner, "HEAD"), upstream && (await findCommit(owner, upstream))];
  const others = ownersCommits.filter((commit): commit is string => Boolean(commit));
  const shared = await ask(owner, ["merge-base", "--end-of-options", tip, base, ...others]);
  if (!shared || shared === base) return base;
  // An agent that amends the base shares only older commits with the owner.
  return (await isAncestor(owner, shared, base)) ? base : shared;
}
