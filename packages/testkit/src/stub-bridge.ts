import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";

export interface PermissionResponse {
  readonly outcome: { readonly outcome: "cancelled" } | { readonly outcome: "selected"; readonly optionId: string };
}

export interface StubPrompt {
  readonly sessionId: string;
  readonly text: string;
  readonly options?: { images?: { data: string; mimeType: string }[]; displayText?: string };
}

/** A tool call as the Agent Client Protocol has it. By default it is a shell command. */
export interface StubCall {
  readonly toolCallId?: string;
  readonly title?: string;
  readonly kind?: string;
  readonly rawInput?: object;
  readonly content?: readonly object[];
  readonly locations?: readonly { readonly path: string }[];
  readonly _meta?: { readonly toolName?: string };
}

export interface StubTurn extends StubPrompt {
  /** Aborted by `cancelSession`. */
  readonly signal: AbortSignal;
  /** Text before a step or a request. As with the real bridges, `prompt` returns only what follows the last of those. */
  say(text: string): void;
  /** Announces a tool call, awaits `work`, and reports the call as completed, or as failed if `work` throws. */
  step(toolCall?: StubCall, work?: () => unknown): Promise<void>;
  /** The options are "proceed_once", "proceed_always_project" and "cancel", as with the real agent. */
  askPermission(toolCall?: StubCall): Promise<PermissionResponse>;
}

export type StubAnswer = (turn: StubTurn) => string | Promise<string>;

const PERMISSION_OPTIONS = [
  { optionId: "proceed_always_project", name: "Always Allow in project", kind: "allow_always" },
  { optionId: "proceed_once", name: "Allow", kind: "allow_once" },
  { optionId: "cancel", name: "Reject", kind: "reject_once" },
];
const CANCELLED: PermissionResponse = { outcome: { outcome: "cancelled" } };

const completeCall = (call?: StubCall) => ({
  toolCallId: randomUUID(),
  title: "Run a command",
  kind: "execute",
  ...call,
});

/** An instant agent behind channel-base's `ChannelAgentBridge`. */
export class StubBridge extends EventEmitter {
  readonly availableCommands: { name: string; description: string }[] = [];
  readonly prompts: StubPrompt[] = [];
  /** Each opening and loading. */
  readonly sessions: { sessionId: string; cwd: string; options?: { approvalMode?: string } }[] = [];
  readonly openSessions = new Set<string>();
  /** What `loadSession` finds. Give it to the bridge that follows a restart, as the real agent keeps it on disk. */
  readonly savedSessions: Set<string>;
  answer: StubAnswer;
  readonly #turns = new Map<string, AbortController>();
  readonly #permissions = new Map<string, (response: PermissionResponse) => void>();
  /** Each session's text since its last step or request. */
  readonly #said = new Map<string, string>();
  #isDead = false;

  constructor(answer: StubAnswer = ({ text }) => `Echo: ${text}`, savedSessions = new Set<string>()) {
    super();
    this.answer = answer;
    this.savedSessions = savedSessions;
  }

  newSession(cwd: string, options?: { approvalMode?: string }): Promise<string> {
    const sessionId = randomUUID();
    this.savedSessions.add(sessionId);
    return this.loadSession(sessionId, cwd, options);
  }

  async loadSession(sessionId: string, cwd: string, options?: { approvalMode?: string }): Promise<string> {
    this.#assertAlive();
    if (!this.savedSessions.has(sessionId)) {
      throw Object.assign(new Error(`Resource not found: session:${sessionId}`), { code: -32002 });
    }
    this.sessions.push({ sessionId, cwd, options });
    this.openSessions.add(sessionId);
    return sessionId;
  }

  async discardSession(sessionId: string): Promise<void> {
    this.openSessions.delete(sessionId);
    await this.cancelSession(sessionId);
  }

  /** A cancelled turn ends at once with what it has said, whatever `answer` goes on to do. */
  async prompt(sessionId: string, text: string, options?: StubPrompt["options"]): Promise<string> {
    this.#assertAlive();
    if (!this.openSessions.has(sessionId)) throw new Error(`Session not found: ${sessionId}`);
    this.prompts.push({ sessionId, text, options });
    const controller = new AbortController();
    const { signal } = controller;
    this.#turns.set(sessionId, controller);
    const cancelled = new Promise<string>((resolve) => signal.addEventListener("abort", () => resolve("")));
    const turn: StubTurn = {
      sessionId,
      text,
      options,
      signal,
      say: (words) => this.#say(sessionId, words),
      step: (call, work) => this.#step(sessionId, call, work),
      askPermission: (call) => this.#ask(sessionId, signal, call),
    };
    try {
      turn.say(await Promise.race([cancelled, this.answer(turn)]));
      return this.#said.get(sessionId) ?? "";
    } finally {
      this.#said.delete(sessionId);
      if (this.#turns.get(sessionId) === controller) this.#turns.delete(sessionId);
      if (this.#isDead) await new Promise(() => {});
    }
  }

  async cancelSession(sessionId: string): Promise<void> {
    this.#turns.get(sessionId)?.abort();
  }

  async respondToPermission(requestId: string, response: PermissionResponse): Promise<boolean> {
    const resolve = this.#permissions.get(requestId);
    if (!resolve) return false;
    this.#permissions.delete(requestId);
    resolve(response);
    this.emit("permissionResolved", { requestId, outcome: response.outcome });
    return true;
  }

  /** As when the agent's process ends under `channel start`: its turns never settle, and a new bridge must follow. */
  die(): void {
    for (const requestId of this.#permissions.keys()) void this.respondToPermission(requestId, CANCELLED);
    this.#isDead = true;
    this.openSessions.clear();
    this.emit("disconnected", null, "SIGKILL");
  }

  /** As when the daemon loses one session. It can be loaded again. */
  killSession(sessionId: string): void {
    this.emit("sessionDied", { sessionId, reason: "channel_closed" });
    void this.discardSession(sessionId);
  }

  #assertAlive(): void {
    if (this.#isDead) throw new Error("Not connected to ACP agent");
  }

  #update(sessionId: string, update: object): void {
    if (!this.#isDead) this.emit("sessionUpdate", { sessionId, update });
  }

  #say(sessionId: string, text: string): void {
    if (!text || this.#isDead) return;
    this.#said.set(sessionId, (this.#said.get(sessionId) ?? "") + text);
    this.emit("textChunk", sessionId, text);
    this.#update(sessionId, { sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
  }

  #endText(sessionId: string): void {
    this.#said.delete(sessionId);
    this.emit("responseBoundary", sessionId);
  }

  async #step(sessionId: string, given?: StubCall, work?: () => unknown): Promise<void> {
    const call = completeCall(given);
    const report = (sessionUpdate: string, status: string) => {
      this.emit("toolCall", { sessionId, ...call, status });
      this.#update(sessionId, { sessionUpdate, ...call, status });
    };
    this.#endText(sessionId);
    report("tool_call", "in_progress");
    try {
      await work?.();
      report("tool_call_update", "completed");
    } catch {
      report("tool_call_update", "failed");
    }
  }

  #ask(sessionId: string, signal: AbortSignal, call?: StubCall): Promise<PermissionResponse> {
    const requestId = randomUUID();
    const request = { sessionId, toolCall: completeCall(call), options: PERMISSION_OPTIONS };
    return new Promise((resolve) => {
      this.#permissions.set(requestId, resolve);
      signal.addEventListener("abort", () => this.respondToPermission(requestId, CANCELLED));
      this.#endText(sessionId);
      this.emit("permissionRequest", { requestId, sessionId, request });
    });
  }
}
