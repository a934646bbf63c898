import { isOperator, type SenderPolicy } from "@mail/sender-policy";
import type { Rights } from "./host.ts";

const MIB = 1024 * 1024;

export interface AgentSettings extends SenderPolicy {
  /** The agent's name, for the subject of mail that nobody asked for. */
  readonly name: string;
  /** The folder that the agent works in. */
  readonly cwd: string;
  /** Further folders, by the lower-case tag that picks them. */
  readonly workspaces: Readonly<Record<string, string>>;
  readonly isolation: "none" | "worktree";
  /** A shell command that is run once in each new worktree. */
  readonly worktreeSetup?: string;
  /** Given to the agent with the first mail of each conversation. */
  readonly instructions?: string;
  readonly proactiveRecipients: readonly string[];
  readonly sessionScope: "chat_thread" | "single";
  readonly dispatchMode: "followup" | "steer";
  readonly onInterrupted: "halt" | "notify";
  readonly replyFormat: "text" | "html";
  /** Milliseconds before a long task says so. 0 turns that off. */
  readonly progressAfter: number;
  readonly maxMessageBytes: number;
  readonly maxAttachmentBytes: number;
  readonly maxTextLength: number;
  /** Commands that the owner can run on the agent's machine. Mail and log lines name those that are given. */
  readonly ownerCommands?: { readonly status?: string; readonly reconcile?: string; readonly doctor?: string };
}

/** Spread these, and add `name`, `address`, `cwd` and `allowedUsers`. */
export const defaultSettings = {
  privatePolicy: "allowlist",
  operators: [],
  senderAuth: "required",
  trustedAuthServers: [],
  maxTasksPerHour: 120,
  workspaces: {},
  isolation: "none",
  proactiveRecipients: [],
  sessionScope: "chat_thread",
  dispatchMode: "followup",
  onInterrupted: "halt",
  replyFormat: "text",
  progressAfter: 120_000,
  maxMessageBytes: 10 * MIB,
  maxAttachmentBytes: 5 * MIB,
  maxTextLength: 32_000,
} as const satisfies Partial<AgentSettings>;

/** Of a sender who is proven. */
export function rightsOf(sender: string, policy: SenderPolicy): Rights {
  return isOperator(sender, policy) ? "operator" : "guest";
}
