import { listForeignPaths } from "./changes.ts";
import { findCommit, findForkPoint, refOf } from "./commits.ts";
import { withoutFilters } from "./filters.ts";
import { ask, type Git, run } from "./git.ts";
import type { ReadyRecord } from "./record.ts";
import { returnToBranch } from "./return-to-branch.ts";
import type { Site } from "./site.ts";
import { stageChanges, unstageForeign } from "./stage.ts";
import type { Author, CommitOptions } from "./types.ts";
import { detachHead, type Worktree } from "./worktree.ts";

export interface Leftovers {
  readonly leftOut: string[];
  /** The branch that holds work which did not continue the thread's own. */
  readonly rescued?: string;
}

async function withIdentity(git: Git, author: Author): Promise<Git> {
  const name = (await ask(git, ["config", "user.name"])) || author.name || author.email;
  const email = (await ask(git, ["config", "user.email"])) || author.email;
  return { ...git, settings: { ...git.settings, "user.name": name, "user.email": email } };
}

/** Commits the index without moving any branch. Returns `head` when there is nothing to commit. */
async function commitIndex(git: Git, head: string, merging: string | undefined, { message, author }: CommitOptions) {
  const tree = await run(git, ["write-tree"]);
  if (!merging && tree === (await run(git, ["rev-parse", `${head}^{tree}`]))) return head;
  const parents = merging ? ["-p", head, "-p", merging] : ["-p", head];
  const input = `${message.replaceAll("\0", "").trim()}\n`;
  return run(await withIdentity(git, author), ["commit-tree", "--no-gpg-sign", ...parents, tree], { input });
}

/** HEAD has no commit when its branch was deleted or is an orphan. The files then count as changes to `fallback`. */
async function ensureHead(git: Git, fallback: string): Promise<string> {
  const head = await findCommit(git, "HEAD");
  if (head) return head;
  await detachHead(git, fallback);
  return run(git, ["rev-parse", "HEAD"]);
}

export async function commitLeftovers(
  site: Site,
  worktree: Worktree,
  record: ReadyRecord,
  options: CommitOptions & { readonly since?: string },
): Promise<Leftovers> {
  const git = await withoutFilters(worktree.git);
  const since = options.since ?? (await findCommit(git, refOf(site.branchName))) ?? record.base;
  const head = await ensureHead(git, since);
  const merging = await findCommit(git, "MERGE_HEAD");
  const foreign = await listForeignPaths(site.folder, record);

  const refused = await stageChanges(git, { owner: site.owner, head, merging, foreign, guards: options.guards });
  if (foreign.size > 0 && head !== since) {
    await unstageForeign(git, foreign, since, await findForkPoint(site.owner, record.base, merging ?? head));
  }
  const commit = await commitIndex(git, head, merging, options);

  const unsavedFiles = refused.filter(({ deleted }) => !deleted).map(({ path }) => path);
  const rescued = await returnToBranch(site, { ...worktree, git }, commit, unsavedFiles);
  return { leftOut: refused.map(({ path }) => path).sort(), ...(rescued && { rescued }) };
}
