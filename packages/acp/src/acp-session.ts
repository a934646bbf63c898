import { randomUUID } from "node:crypto";
import { addAbortListener } from "node:events";
import { setImmediate } from "node:timers/promises";
import type {
  ContentBlock,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  StopReason,
} from "@agentclientprotocol/sdk";
import { type AgentSession, messageOf, type Prompt, type SessionEvent, type TurnEnd } from "@mail/agent";
import type { AgentProcess } from "./agent-process.ts";
import type { Dialect } from "./dialect.ts";
import { saysContextIsFull } from "./errors.ts";
import { CANCELLED, toPermissionRequest } from "./permission-request.ts";
import { UpdateReader } from "./update-reader.ts";

/** An agent that takes longer to cancel a turn or to close a session counts as hung. */
const HUNG_MILLISECONDS = 60_000;

const TURN_ENDS: Readonly<Record<StopReason, TurnEnd>> = {
  end_turn: { kind: "done" },
  cancelled: { kind: "cancelled" },
  max_tokens: { kind: "failed", cause: "The agent reached its limit of tokens." },
  max_turn_requests: { kind: "failed", cause: "The agent reached its limit of model requests for one turn." },
  refusal: { kind: "failed", cause: "The agent refused to go on." },
};

interface SessionParts {
  readonly id: string;
  readonly cwd: string;
  readonly process: AgentProcess;
  readonly dialect: Dialect;
  onEvent(event: SessionEvent): void;
  onClosed(): void;
}

export class AcpSession implements AgentSession {
  readonly id: string;
  readonly cwd: string;
  readonly #parts: SessionParts;
  readonly #reader = new UpdateReader((event) => this.#emit(event));
  /** How to answer each request that the agent waits for. */
  readonly #waiting = new Map<string, (response: RequestPermissionResponse) => void>();
  #turn: { readonly ended: Promise<TurnEnd>; isCancelled: boolean } | undefined;
  #isOpen = true;

  constructor(parts: SessionParts) {
    this.id = parts.id;
    this.cwd = parts.cwd;
    this.#parts = parts;
  }

  async run(prompt: Prompt, signal: AbortSignal): Promise<TurnEnd> {
    if (signal.aborted) return { kind: "cancelled" };
    if (!this.#isOpen) return { kind: "failed", cause: "The agent's session has ended." };
    const turn = { ended: this.#prompt(prompt), isCancelled: false };
    this.#turn = turn;
    const listening = addAbortListener(signal, () => this.#cancelTurn());
    const end = await turn.ended;
    listening[Symbol.dispose]();
    this.#turn = undefined;
    this.#reader.flush();
    this.#withdrawRequests();
    return turn.isCancelled ? { kind: "cancelled" } : end;
  }

  async close(): Promise<void> {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    await this.#cancelTurn();
    const { process, dialect, onClosed } = this.#parts;
    const method = process.capabilities.sessionCapabilities?.close ? "session/close" : dialect.closeMethod;
    if (method) {
      // If this fails, the session is freed with the process.
      await process.within(HUNG_MILLISECONDS, process.agent.request(method, { sessionId: this.id })).catch(() => {});
    }
    onClosed();
  }

  read(update: SessionUpdate): void {
    this.#reader.read(update);
  }

  ask(request: RequestPermissionRequest, withdrawn: AbortSignal): Promise<RequestPermissionResponse> {
    if (!this.#isOpen || this.#turn?.isCancelled) return Promise.resolve(CANCELLED);
    const id = randomUUID();
    const { promise, resolve } = Promise.withResolvers<RequestPermissionResponse>();
    const respond = async (response: RequestPermissionResponse) => {
      if (!this.#waiting.delete(id)) return false;
      this.#reader.answered(request, response);
      resolve(response);
      return true;
    };
    const { dialect } = this.#parts;
    const asked = dialect.toRequest?.(id, request, respond, this.cwd) ?? toPermissionRequest(id, request, respond);
    this.#waiting.set(id, resolve);
    this.#reader.flush();
    if (typeof asked === "string") toPermissionRequest(id, request, respond).respond(asked);
    else this.#emit({ kind: "request", request: asked });
    addAbortListener(withdrawn, () => this.#withdraw(id));
    return promise;
  }

  /** The process has ended. */
  died(): void {
    this.#reader.flush();
    this.#withdrawRequests();
    this.#emit({ kind: "died" });
    this.#isOpen = false;
  }

  async #prompt({ text, images }: Prompt): Promise<TurnEnd> {
    const { process } = this.#parts;
    const shown = process.capabilities.promptCapabilities?.image ? images : [];
    const prompt: ContentBlock[] = [
      ...shown.map(({ mimeType, base64 }) => ({ type: "image" as const, mimeType, data: base64 })),
      { type: "text", text },
    ];
    if (shown.length < images.length) prompt.push({ type: "text", text: "The mail has images that you cannot see." });
    try {
      const { stopReason } = await process.agent.request("session/prompt", { sessionId: this.id, prompt });
      // The SDK may hand over an answer before the updates that arrived just ahead of it.
      await setImmediate();
      return TURN_ENDS[stopReason] ?? { kind: "done" };
    } catch (error) {
      if (!process.isConnected) return { kind: "failed", cause: (await process.exited).cause };
      const cause = messageOf(error);
      return { kind: "failed", cause, ...(saysContextIsFull(cause) && { contextFull: true }) };
    }
  }

  async #cancelTurn(): Promise<void> {
    const turn = this.#turn;
    if (!turn) return;
    turn.isCancelled = true;
    const { process } = this.#parts;
    // If it cannot be sent, the connection is gone, which ends the turn too.
    process.agent.notify("session/cancel", { sessionId: this.id }).catch(() => {});
    this.#withdrawRequests();
    await process.within(HUNG_MILLISECONDS, turn.ended);
  }

  #withdrawRequests(): void {
    for (const id of this.#waiting.keys()) this.#withdraw(id);
  }

  #withdraw(id: string): void {
    this.#waiting.get(id)?.(CANCELLED);
    if (this.#waiting.delete(id)) this.#emit({ kind: "request-ended", id, answeredElsewhere: false });
  }

  #emit(event: SessionEvent): void {
    if (this.#isOpen) this.#parts.onEvent(event);
  }
}
