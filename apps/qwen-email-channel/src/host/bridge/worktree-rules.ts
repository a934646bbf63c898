import { join } from "node:path";
import type { WorktreeRules } from "@mail/agent";
import type { ChannelAgentBridge } from "@qwen-code/channel-base";

/** The daemon opens no session in a worktree that it did not make. Only its bridge lists sessions. */
export function makesOwnWorktrees(bridge: ChannelAgentBridge): boolean {
  return bridge.listSessions !== undefined;
}

export function worktreeRules(bridge: ChannelAgentBridge): WorktreeRules {
  return {
    ...(!makesOwnWorktrees(bridge) && { folderFor: (workspace: string) => join(workspace, ".mail-worktrees") }),
    carry: [".qwen/settings.json"],
    isSettings: (names) => names.includes(".qwen"),
  };
}
