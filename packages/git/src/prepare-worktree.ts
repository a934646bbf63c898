import { join } from "node:path";
import { hideFromOwner, makeBlankWorktree } from "./blank-worktree.ts";
import { carryFiles, resolveCarry } from "./carry.ts";
import { listChanges, listUnsavedFiles } from "./changes.ts";
import { findCommit, refOf } from "./commits.ts";
import { fingerprint, makeRealFolder } from "./files.ts";
import { withoutFilters } from "./filters.ts";
import { ask, type Git, run } from "./git.ts";
import type { Obstacle } from "./obstacles.ts";
import { type ReadyRecord, writeRecord } from "./record.ts";
import { findBranchUse } from "./registry.ts";
import { returnToBranch } from "./return-to-branch.ts";
import { setAside } from "./set-aside.ts";
import { type Setup, whySetupFails } from "./setup.ts";
import { atSite, type Site } from "./site.ts";
import type { Repository, ThreadBranch } from "./types.ts";
import { attachHead, deleteWorktree, openWorktree, rescueHead, resetFiles, type Worktree } from "./worktree.ts";

export interface PrepareOptions {
  readonly name: string;
  readonly worktree: string;
  /** Absent for a new thread, which starts at the checkout's HEAD. */
  readonly base?: string;
  readonly setup?: Setup;
  /** Files, from the opened folder down, whose uncommitted versions are copied from the owner's checkout. */
  readonly carry?: readonly string[];
  readonly signal?: AbortSignal;
}

export type Prepared =
  | { kind: "ready"; branch: ThreadBranch; created: boolean; carried?: string[]; startedOver?: "branch-deleted" }
  | Obstacle
  | { kind: "setup-failed"; output: string };

type Refusal = Exclude<Prepared, { kind: "ready" }>;
type Usable = { kind: "usable"; gitDir: string; record: ReadyRecord; created: boolean; branchIsNew: boolean };

/** Call this before every turn. It may be repeated after a crash at any step. */
export async function prepareWorktree(repository: Repository, options: PrepareOptions): Promise<Prepared> {
  options.signal?.throwIfAborted();
  const carry = resolveCarry(repository.prefix, options.carry ?? []);
  return atSite(repository, options, async (site) => {
    await hideFromOwner(site);
    const outcome = await ensureWorktree(site, repository.prefix, options);
    if (outcome.kind !== "usable") return outcome;
    const { gitDir, record, created, branchIsNew } = outcome;
    await makeRealFolder(site.folder, repository.prefix);
    const carried = await carryFiles(site, gitDir, record, carry);

    const branch = { name: options.name, base: record.base, worktree: options.worktree };
    // The bases also differ when a crash kept the caller from hearing that the thread started over.
    const startedOver = options.base !== undefined && (branchIsNew || options.base !== record.base);
    return {
      kind: "ready",
      branch,
      created,
      ...(carried.length > 0 && { carried }),
      ...(startedOver && { startedOver: "branch-deleted" }),
    };
  });
}

async function ensureWorktree(site: Site, prefix: string, options: PrepareOptions): Promise<Usable | Refusal> {
  const worktree = await openWorktree(site);
  const use = await findBranchUse(site);
  if (use.elsewhere) return { kind: "checked-out", where: use.elsewhere };
  if (worktree?.record?.stage !== "ready") return createWorktree(site, worktree, prefix, options);

  const { gitDir, record } = worktree;
  if (use.here || (await recover(site, worktree, record))) {
    return { kind: "usable", gitDir, record, created: false, branchIsNew: false };
  }
  return createWorktree(site, undefined, prefix, options);
}

/** For a worktree that is off its branch. Returns false when the branch is gone, and the worktree with it. */
async function recover(site: Site, worktree: Worktree, record: ReadyRecord): Promise<boolean> {
  const git = await withoutFilters(worktree.git);
  const tip = await findCommit(git, refOf(site.branchName));
  const unsavedFiles = await listUnsavedFiles(git, record);
  if (tip) {
    await returnToBranch(site, { ...worktree, git }, (await findCommit(git, "HEAD")) ?? tip, unsavedFiles);
    return true;
  }
  await rescueHead(site, worktree.gitDir);
  await setAside(site, unsavedFiles);
  await deleteWorktree(site, worktree.gitDir);
  return false;
}

async function chooseBase(owner: Git, tip: string | undefined, stored: string | undefined) {
  const known = tip && stored && (await findCommit(owner, stored));
  if (known) return known;
  const head = await findCommit(owner, "HEAD");
  if (!head || !tip) return head;
  // The branch was made, but a crash kept the caller from storing where.
  return (await ask(owner, ["merge-base", head, tip])) ?? head;
}

async function fingerprintUntracked(git: Git): Promise<ReadyRecord["setupFiles"]> {
  const files: ReadyRecord["setupFiles"] = [];
  for (const { path, untracked } of await listChanges(git)) {
    if (untracked) files.push([path, await fingerprint(join(git.folder, path))]);
  }
  return files;
}

async function createWorktree(
  site: Site,
  existing: Worktree | undefined,
  prefix: string,
  { base: storedBase, setup, signal }: PrepareOptions,
): Promise<Usable | Refusal> {
  const ref = refOf(site.branchName);
  const tip = await findCommit(site.owner, ref);
  const base = await chooseBase(site.owner, tip, storedBase);
  if (!base) return { kind: "empty-repository" };

  const { git, gitDir } = await makeBlankWorktree(site, existing, setup ? base : (tip ?? base));
  if (setup) {
    await makeRealFolder(site.folder, prefix);
    const output = await whySetupFails(setup, join(site.folder, prefix), signal);
    if (output !== undefined) return { kind: "setup-failed", output };
    // This also undoes what set-up did to tracked files, which could not be told from the thread's edits later.
    await resetFiles(git, tip ?? base);
  }
  // The branch comes last, so that a thread whose set-up failed can start from the commit that mends it.
  if (!tip) await run(git, ["update-ref", ref, base, ""]);
  await attachHead(git, site.branchName);

  const setupFiles = setup || existing ? await fingerprintUntracked(git) : [];
  const record: ReadyRecord = { stage: "ready", base, carried: [], setupFiles };
  await writeRecord(gitDir, record);
  return { kind: "usable", gitDir, record, created: true, branchIsNew: !tip };
}
