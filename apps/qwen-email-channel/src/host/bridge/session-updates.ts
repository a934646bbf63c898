import { EventEmitter } from "node:events";
import type { SessionUpdate } from "@mail/acp";
import type { ChannelAgentBridge } from "@qwen-code/channel-base";
import type { Sessions } from "./sessions.ts";

/** Each of 32 turns adds a listener for an event, and past ten Node logs a warning about a leak. */
const LISTENERS = 32;

/** Both of the host's bridges pass on the agent's updates, though their common interface does not list the event. */
interface UpdateSource {
  on(event: "sessionUpdate", listener: (notification: { sessionId: string; update: SessionUpdate }) => void): unknown;
}

/** Gives each session what the agent says and does in it. The listeners last as long as the bridge. */
export function followUpdates(bridge: ChannelAgentBridge, sessions: Sessions): void {
  if (bridge instanceof EventEmitter && bridge.getMaxListeners() !== 0) {
    bridge.setMaxListeners(bridge.getMaxListeners() + LISTENERS);
  }
  bridge.on("textChunk", (sessionId, chunk) => sessions.find(sessionId)?.transcript.readChunk(chunk));
  (bridge as UpdateSource).on("sessionUpdate", ({ sessionId, update }) => {
    sessions.find(sessionId)?.readUpdate(update);
  });
}
