import { type Conversation, messageOf, readConversations } from "@mail/agent";
import { listBranches, openRepository } from "@mail/git";
import type { Settings } from "qwen-email-channel/settings/parse";
import { remark } from "./output.ts";

export interface ThreadBranch {
  readonly name: string;
  readonly repository: string;
  /** How many of its commits the owner's checkout lacks. Null when the branch was deleted under its thread. */
  readonly ahead: number | null;
  readonly worktree?: string;
  /** Absent when no thread of this channel uses the branch any more. */
  readonly sender?: string;
  readonly subject?: string;
}

/** The branches in every repository that the channel works in, or has worked in. The latest used come last. */
export async function readBranches(directory: string, settings: Settings): Promise<ThreadBranch[]> {
  const threads = (await readConversations(directory)).filter(({ branch }) => branch);
  const configured = settings.isolation === "worktree" ? [settings.cwd, ...Object.values(settings.workspaces)] : [];
  const byRepository = new Map<string, ThreadBranch>();
  for (const folder of new Set([...configured, ...threads.map(({ workspace }) => workspace.path)])) {
    const theirs = threads.filter(({ workspace }) => workspace.path === folder);
    for (const branch of await branchesIn(folder, theirs)) {
      // Two workspaces can lie in one repository.
      const key = `${branch.repository}\n${branch.name}`;
      if (!byRepository.get(key)?.sender) byRepository.set(key, branch);
    }
  }
  const usedAt = new Map(threads.map((thread) => [thread.branch?.name, thread.usedAt]));
  return [...byRepository.values()].sort((a, b) => (usedAt.get(a.name) ?? 0) - (usedAt.get(b.name) ?? 0));
}

async function branchesIn(folder: string, threads: readonly Conversation[]): Promise<ThreadBranch[]> {
  try {
    const repository = await openRepository(folder);
    const found = await listBranches(repository);
    const branches = new Map<string, ThreadBranch>(
      found.map((branch) => [branch.name, { ...branch, repository: repository.root }]),
    );
    for (const { branch, sender, subject } of threads) {
      // A branch without changes is removed along with its idle worktree.
      if (!branch || !(branch.hasWorktree || branches.has(branch.name))) continue;
      const deleted = { name: branch.name, repository: repository.root, ahead: null };
      branches.set(branch.name, { ...(branches.get(branch.name) ?? deleted), sender, subject });
    }
    return [...branches.values()];
  } catch (error) {
    remark(`The branches of ${folder} cannot be listed: ${messageOf(error)}`);
    return [];
  }
}

export function describeBranch({ name, repository, ahead, worktree, sender, subject }: ThreadBranch): string[] {
  const commits = ahead === 1 ? "1 commit" : `${ahead} commits`;
  const standing = ahead === null ? "deleted" : `${commits} ahead`;
  return [
    `${name} in ${repository}: ${standing}`,
    ...(sender ? [`  Thread of ${sender}: ${subject}`] : []),
    ...(worktree ? [`  Checked out in ${worktree}`] : []),
  ];
}
