import { statSync } from "node:fs";
import type { SessionRequest } from "@mail/agent";
import type { ChannelAgentBridge } from "@qwen-code/channel-base";
import type { FailedOpening } from "./faults.ts";
import { makesOwnWorktrees } from "./worktree-rules.ts";

/** The daemon is always told the workspace, and knows a session's worktree itself. */
export function folderToAskFor({ workspace, worktree }: SessionRequest, bridge: ChannelAgentBridge): string {
  return typeof worktree === "object" && !makesOwnWorktrees(bridge) ? worktree.cwd : workspace;
}

/** Asked first, since the agent opens a session in a missing folder, and the stable daemon gives a bare 500. */
export function worktreeFault(request: SessionRequest, bridge: ChannelAgentBridge): FailedOpening | undefined {
  const { worktree, resume } = request;
  if (!worktree) return undefined;
  if (worktree === "new") {
    return makesOwnWorktrees(bridge) ? undefined : { kind: "refused", reason: "Only qwen serve makes worktrees" };
  }
  if (!statSync(worktree.cwd, { throwIfNoEntry: false })) {
    return { kind: resume ? "lost" : "refused", reason: `The worktree ${worktree.cwd} is gone` };
  }
  if (makesOwnWorktrees(bridge) && !resume) {
    return { kind: "refused", reason: "qwen serve opens no new session in an existing worktree" };
  }
  return undefined;
}
