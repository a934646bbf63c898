import { join } from "node:path";
import type { WorktreeRules } from "@mail/agent";
import type { ChannelAgentBridge } from "@qwen-code/channel-base";

/** Inside the workspace, since a folder outside it is not trusted, and then loses the project's rules and mode. */
export const OUR_WORKTREES = ".mail-worktrees";
export const DAEMON_WORKTREES = join(".qwen", "worktrees");

/** The daemon marks its worktrees with a `.qwen-session` file. */
const HOST_NAMES = [".qwen", ".qwen-session"];

/** The daemon opens no session in a worktree that it did not make. Only its bridge lists sessions. */
export function makesOwnWorktrees(bridge: ChannelAgentBridge): boolean {
  return bridge.listSessions !== undefined;
}

export function worktreeRules(bridge: ChannelAgentBridge): WorktreeRules {
  return {
    ...(!makesOwnWorktrees(bridge) && { folderFor: (workspace: string) => join(workspace, OUR_WORKTREES) }),
    carry: [".qwen/settings.json", ".qwen/QWEN.local.md", "QWEN.md", "AGENTS.md"],
    isSettings: (names) => names.some((name) => HOST_NAMES.includes(name.toLowerCase())),
  };
}
