import {
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
  UpdateReader,
} from "@mail/acp";
import type { SessionEvent } from "@mail/agent";

/** Turns what a bridge says of one session into whole messages and steps. */
export class Transcript {
  readonly #onEvent: (event: SessionEvent) => void;
  readonly #reader: UpdateReader;
  #turn: { hasStreamed: boolean } | undefined;

  constructor(onEvent: (event: SessionEvent) => void) {
    this.#onEvent = onEvent;
    this.#reader = new UpdateReader(onEvent);
  }

  beginTurn(): void {
    this.#turn = { hasStreamed: false };
  }

  /** `result` is what `prompt` returned. The output of a slash command comes in no other way. */
  endTurn(result = ""): void {
    this.endMessage();
    if (!this.#turn?.hasStreamed && result.trim()) this.#onEvent({ kind: "text", text: result });
    this.#turn = undefined;
  }

  /** The bridge's chunks hold the agent's own words, without those of its subagents and the host's notices. */
  readChunk(text: string): void {
    if (!this.#turn) return;
    this.#turn.hasStreamed = true;
    this.#reader.read({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
  }

  readUpdate(update: SessionUpdate): void {
    if (update.sessionUpdate !== "agent_message_chunk") this.#reader.read(update);
  }

  endMessage(): void {
    this.#reader.flush();
  }

  answered(request: RequestPermissionRequest, response: RequestPermissionResponse): void {
    this.#reader.answered(request, response);
  }
}
