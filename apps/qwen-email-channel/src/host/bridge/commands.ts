import { basename } from "node:path";
import type { HostCommand, ThreadRef } from "@mail/agent";
import type { ChannelConfig, ChannelRuntimeIdentity, ChannelRuntimeMemoryScope } from "@qwen-code/channel-base";

export interface ChannelFacts {
  readonly name: string;
  readonly config: ChannelConfig;
  readonly identity: ChannelRuntimeIdentity;
  readonly memoryScope: ChannelRuntimeMemoryScope;
}

/** The host's own `/status` and `/who` would say "none" of a conversation whose session is closed for now. */
export function describingCommands(
  { name, config, identity, memoryScope }: ChannelFacts,
  hasInheritedSession: (thread: ThreadRef) => boolean,
): Record<"status" | "who", HostCommand> {
  const identityLines = (who: string, memory: string) =>
    config.identity || config.memoryScope ? [`Identity: ${who}`, `Memory: ${memory}`] : [];
  const sessionLine = (thread: ThreadRef, hasConversation: boolean) =>
    `Session: ${hasConversation || hasInheritedSession(thread) ? "active" : "none"}`;
  const sharing = config.sessionScope === "single" ? " (shared channel-wide)" : "";
  return {
    status: {
      run: async (thread, { hasConversation }) =>
        [
          sessionLine(thread, hasConversation),
          `Access: ${config.senderPolicy}`,
          `Channel: ${name}`,
          ...identityLines(identity.id, memoryScope.mode),
        ].join("\n"),
    },
    who: {
      help: "/who - show the channel and its workspace",
      run: async (thread, { hasConversation }) =>
        [
          `Channel: ${name}`,
          ...identityLines(identity.displayName, memoryScope.namespace),
          `Workspace: ${basename(config.cwd)}`,
          `${sessionLine(thread, hasConversation)}${sharing}`,
        ].join("\n"),
    },
  };
}
