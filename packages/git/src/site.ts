import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { Serial } from "@mail/waiting";
import { GitError } from "./errors.ts";
import { isWithin, unlessMissing } from "./files.ts";
import type { Git } from "./git.ts";
import type { Repository } from "./types.ts";

const byWorktree = new Serial();

/** The places that belong to one thread, whether or not its worktree exists. */
export interface Site {
  /** Runs in the owner's checkout. */
  readonly owner: Git;
  readonly commonDir: Repository["commonDir"];
  readonly branchName: string;
  /** The worktree's path as git records it, with the links above it resolved. */
  readonly folder: string;
}

async function resolveParents(path: string): Promise<string> {
  const parent = dirname(path);
  return join((await unlessMissing(realpath(parent))) ?? (await resolveParents(parent)), basename(path));
}

/** Runs `job` when no other call is at work on the same worktree. */
export async function atSite<T>(
  { root, commonDir }: Repository,
  { name, worktree }: { readonly name: string; readonly worktree: string },
  job: (site: Site) => Promise<T>,
): Promise<T> {
  if (!/^\w[\w-]*(?:\/[\w-]+)*$/.test(name)) {
    throw new GitError("bad-argument", `${JSON.stringify(name)} is no name for a thread's branch`);
  }
  const folder = await resolveParents(resolve(worktree));
  if (isWithin(folder, root) || dirname(folder) === root) {
    throw new GitError("bad-argument", `the worktree ${folder} needs a parent folder apart from the checkout's files`);
  }
  const owner = { folder: root };
  return byWorktree.run(folder, () => job({ owner, commonDir, branchName: name, folder }));
}
