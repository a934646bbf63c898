import { setTimeout as sleep } from "node:timers/promises";
import type { SessionUpdate } from "@mail/acp";
import { type AgentSession, messageOf, type Prompt, type SessionEvent, type TurnEnd } from "@mail/agent";
import { unlessAborted } from "@mail/waiting";
import type { ChannelAgentBridge } from "@qwen-code/channel-base";
import { BackgroundWork } from "./background-work.ts";
import { isContextFull } from "./faults.ts";
import { OpenRequests } from "./open-requests.ts";
import { Transcript } from "./transcript.ts";

const COMMAND_LIST_POLLS = 20;
const COMMAND_LIST_POLL_MILLISECONDS = 50;
const CANCEL_TRIES = 30;
const CANCEL_RETRY_MILLISECONDS = 1000;

export interface SessionParts extends Pick<AgentSession, "id" | "cwd" | "worktree"> {
  readonly bridge: ChannelAgentBridge;
  onEvent(event: SessionEvent): void;
  /** Frees the session in the host. Never rejects. */
  release(): Promise<void>;
}

/** One open session of the host's agent. */
export class BridgeSession implements AgentSession {
  readonly id: string;
  readonly cwd: string;
  readonly worktree?: string;
  readonly transcript: Transcript;
  readonly requests: OpenRequests;
  readonly background: BackgroundWork;
  readonly #parts: SessionParts;
  /** Aborted when the session is closed or dies. */
  readonly #life = new AbortController();

  constructor(parts: SessionParts) {
    this.id = parts.id;
    this.cwd = parts.cwd;
    this.worktree = parts.worktree;
    this.#parts = parts;
    const onEvent = (event: SessionEvent) => {
      if (!this.#life.signal.aborted) parts.onEvent(event);
    };
    this.transcript = new Transcript(onEvent);
    this.requests = new OpenRequests(parts.bridge, this.transcript, onEvent);
    this.background = new BackgroundWork(onEvent, this.transcript);
  }

  readUpdate(update: SessionUpdate): void {
    // In this order, since background work is named after a call that the transcript forgets as it ends.
    this.background.readUpdate(update);
    this.transcript.readUpdate(update);
  }

  async run(prompt: Prompt, signal: AbortSignal): Promise<TurnEnd> {
    if (signal.aborted) return { kind: "cancelled" };
    this.transcript.beginTurn();
    const answering = this.#prompt(prompt);
    try {
      this.transcript.endTurn(await unlessAborted(answering, signal));
      return { kind: "done" };
    } catch (error) {
      if (signal.aborted) await this.#cancel(answering);
      this.transcript.endTurn();
      if (signal.aborted) return { kind: "cancelled" };
      const cause = messageOf(this.#life.signal.reason ?? error);
      return { kind: "failed", cause, ...(isContextFull(cause) && { contextFull: true }) };
    }
  }

  async askAside(question: string): Promise<string | undefined> {
    const asking = this.#parts.bridge.btw?.(this.id, question);
    return (asking && (await unlessAborted(asking, this.#life.signal)).answer) || undefined;
  }

  /** The agent lists its commands a moment after a session opens. */
  async commandsListed(): Promise<void> {
    const { bridge } = this.#parts;
    for (let poll = 0; poll < COMMAND_LIST_POLLS; poll++) {
      if ((bridge.getAvailableCommands?.(this.id) ?? bridge.availableCommands ?? []).length > 0) return;
      await sleep(COMMAND_LIST_POLL_MILLISECONDS);
    }
  }

  async close(): Promise<void> {
    if (this.#life.signal.aborted) return;
    this.background.flush();
    this.#life.abort(new Error("The agent's session was closed"));
    await this.#parts.release();
  }

  die(cause: string): void {
    if (this.#life.signal.aborted) return;
    this.transcript.endMessage();
    this.requests.endAll();
    this.background.flush();
    this.#life.abort(new Error(cause));
    void this.#parts.release();
    this.#parts.onEvent({ kind: "died" });
  }

  async #prompt({ text, images }: Prompt): Promise<string> {
    this.#life.signal.throwIfAborted();
    const options = { images: images.map(({ mimeType, base64 }) => ({ mimeType, data: base64 })) };
    return unlessAborted(this.#parts.bridge.prompt(this.id, text, options), this.#life.signal);
  }

  /** A cancellation can overtake its prompt, so it is repeated. A session that will not stop is given up. */
  async #cancel(answering: Promise<unknown>): Promise<void> {
    for (let tries = 0; tries < CANCEL_TRIES; tries++) {
      const stopping = Promise.allSettled([answering, this.#parts.bridge.cancelSession(this.id)]);
      const waiting = sleep(CANCEL_RETRY_MILLISECONDS, undefined, { ref: false });
      if (await Promise.race([stopping, waiting])) return this.requests.endAll();
    }
    this.die("The agent did not stop when its turn was cancelled");
  }
}
