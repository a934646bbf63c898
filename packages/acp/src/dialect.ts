import type { ClientCapabilities, RequestPermissionRequest, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import type { AgentRequest } from "@mail/agent";

/** Sends the agent any request, such as one of its own extensions to the protocol. */
export type CallAgent = (method: string, params: object) => Promise<unknown>;

/** What one agent does in its own way. Every member is optional. */
export interface Dialect {
  /** What this client announces at the start, such as an extension of the agent's under `_meta`. */
  readonly clientCapabilities?: ClientCapabilities;
  /** Runs before a session gets a prompt. With a reason, or an error, the opening is refused. */
  whyRefused?(call: CallAgent, sessionId: string, cwd: string): Promise<string | undefined>;
  /** Replaces `toPermissionRequest`. A decision in place of a request is given at once, and the engine sees nothing. */
  toRequest?(
    id: string,
    request: RequestPermissionRequest,
    respond: (response: RequestPermissionResponse) => Promise<boolean>,
    cwd: string,
  ): AgentRequest | "once" | "deny";
  /** The method that frees a session, for an agent that does not offer `session/close`. */
  readonly closeMethod?: string;
}
