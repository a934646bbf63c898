import {
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
  UpdateReader,
} from "@mail/acp";
import type { SessionEvent, Step } from "@mail/agent";

/** Turns what a bridge says of one session into whole messages and steps. */
export class Transcript {
  readonly #onEvent: (event: SessionEvent) => void;
  readonly #reader: UpdateReader;
  /** The subjects of the calls that are running. */
  readonly #subjects = new Map<string, string>();
  #turn: { hasStreamed: boolean } | undefined;

  constructor(onEvent: (event: SessionEvent) => void) {
    this.#onEvent = onEvent;
    this.#reader = new UpdateReader((event) => {
      if (event.kind === "step") this.#noteSubject(event.step);
      onEvent(event);
    });
  }

  isInTurn(): boolean {
    return this.#turn !== undefined;
  }

  subjectOf(callId: string): string | undefined {
    return this.#subjects.get(callId);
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
    // Without a status it is the host's bookkeeping, which may come after the call has ended.
    const isBookkeeping = update.sessionUpdate === "tool_call_update" && !update.status;
    if (update.sessionUpdate !== "agent_message_chunk" && !isBookkeeping) this.#reader.read(update);
  }

  endMessage(): void {
    this.#reader.flush();
  }

  answered(request: RequestPermissionRequest, response: RequestPermissionResponse): void {
    this.#reader.answered(request, response);
  }

  #noteSubject({ id, subject, status }: Step): void {
    if (status === "running") this.#subjects.set(id, subject);
    else this.#subjects.delete(id);
  }
}
