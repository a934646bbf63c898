import { setImmediate } from "node:timers/promises";
import type { SessionNotification } from "@agentclientprotocol/sdk";
import { type AgentHost, messageOf, type Opening, type SessionRequest } from "@mail/agent";
import { AcpSession } from "./acp-session.ts";
import { type AgentCommand, AgentProcess } from "./agent-process.ts";
import type { CallAgent, Dialect } from "./dialect.ts";
import { needsSignIn } from "./errors.ts";
import { CANCELLED } from "./permission-request.ts";

const IDLE_MILLISECONDS = 60_000;
const OPEN_MILLISECONDS = 120_000;

export interface AcpHostOptions {
  /** The agent's program. A function is called before each start, and its error refuses the opening. */
  readonly agent: AgentCommand | (() => Promise<AgentCommand>);
  /** The agent's own name for the mode to set at each opening, such as the one in which it asks before it acts. */
  readonly mode?: string;
  /** Your word that the agent can harm and reveal nothing, whatever it is told. Without it, guests are refused. */
  readonly confined?: boolean;
  /** How long the process outlives its last session. Default: one minute. */
  readonly idleMilliseconds?: number;
  /** Gets each line that the agent writes to stderr. */
  readonly log?: (line: string) => void;
  readonly dialect?: Dialect;
}

/** Runs an agent that speaks the Agent Client Protocol over stdio. One process serves all sessions. */
export class AcpHost implements AgentHost {
  readonly #options: AcpHostOptions;
  readonly #sessions = new Map<string, AcpSession>();
  /** It resolves when the program runs, and `ready` when that has answered. */
  #started: Promise<{ process: AgentProcess; ready: Promise<void> }> | undefined;
  #stopped: Promise<void> = Promise.resolve();
  #commandNames: readonly string[] = [];
  #openings = 0;
  #idleTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(options: AcpHostOptions) {
    this.#options = options;
  }

  commandNames(): readonly string[] {
    return this.#commandNames;
  }

  async open(request: SessionRequest): Promise<Opening> {
    if (request.rights === "guest" && !this.#options.confined) {
      return { kind: "refused", reason: "This agent cannot be confined, so it works for operators only" };
    }
    if (request.worktree === "new") return { kind: "refused", reason: "This agent makes no worktrees of its own" };
    if (this.#isClosed) return { kind: "unavailable", reason: "The agent has been stopped" };
    this.#openings += 1;
    clearTimeout(this.#idleTimer);
    try {
      return await this.#startAndOpen(request, request.worktree?.cwd ?? request.workspace);
    } finally {
      this.#openings -= 1;
      this.#stopWhenIdle();
    }
  }

  /** Ends the process, and with it every session. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#idleTimer);
    await this.#stop();
  }

  async #startAndOpen(request: SessionRequest, cwd: string): Promise<Opening> {
    this.#started ??= this.#start();
    const started = await this.#started.catch(messageOf);
    if (typeof started === "string") {
      this.#started = undefined;
      return { kind: "refused", reason: started };
    }
    const { process, ready } = started;
    try {
      await ready;
      return await process.within(OPEN_MILLISECONDS, this.#openIn(process, request, cwd));
    } catch (error) {
      if (process.isConnected) return { kind: "refused", reason: messageOf(error) };
      const { cause, wasKilled } = await process.exited;
      return { kind: wasKilled || this.#isClosed ? "unavailable" : "refused", reason: cause };
    }
  }

  async #start() {
    // Two processes must not write the same session's history.
    await this.#stopped;
    const { agent, log, dialect } = this.#options;
    const process = await AgentProcess.spawn(typeof agent === "function" ? await agent() : agent, {
      onUpdate: (notification) => this.#read(notification),
      onRequest: async (request, withdrawn) =>
        this.#sessions.get(request.sessionId)?.ask(request, withdrawn) ?? CANCELLED,
      onStderr: (line) => log?.(line),
    });
    const started = this.#started;
    process.exited.then(() => {
      if (this.#started === started) this.#started = undefined;
      for (const session of this.#sessions.values()) session.died();
      this.#sessions.clear();
    });
    return { process, ready: process.initialize(dialect?.clientCapabilities) };
  }

  async #openIn(process: AgentProcess, request: SessionRequest, cwd: string): Promise<Opening> {
    const { resume, signal, onEvent } = request;
    const lost = resume && (await whyNotResumed(process, resume, cwd));
    if (lost) return { kind: "lost", reason: lost };
    const id = resume || (await process.agent.request("session/new", { cwd, mcpServers: [] })).sessionId;
    const { dialect = {} } = this.#options;
    const onClosed = () => {
      if (this.#sessions.get(id) === session) this.#sessions.delete(id);
      this.#stopWhenIdle();
    };
    const session: AcpSession = new AcpSession({ id, cwd, process, dialect, onEvent, onClosed });
    const refusal = await this.#prepare(process, id, cwd).catch(messageOf);
    if (refusal === undefined && !signal.aborted && process.isConnected) {
      // Only from here on do updates reach the session, so a replayed history makes no events.
      this.#sessions.set(id, session);
      return { kind: "open", session };
    }
    await session.close();
    if (refusal !== undefined && process.isConnected) return { kind: "refused", reason: refusal };
    return { kind: "unavailable", reason: refusal ?? "The opening was cut short" };
  }

  /** Gives the reason why the session must not be used, if there is one. */
  async #prepare({ agent }: AgentProcess, sessionId: string, cwd: string): Promise<string | undefined> {
    const { mode, dialect } = this.#options;
    if (mode) await agent.request("session/set_mode", { sessionId, modeId: mode });
    const call: CallAgent = (method, params) => agent.request(method, params);
    return dialect?.whyRefused?.(call, sessionId, cwd);
  }

  #read({ sessionId, update }: SessionNotification): void {
    if (update.sessionUpdate === "available_commands_update") {
      this.#commandNames = update.availableCommands.map(({ name }) => name);
    }
    this.#sessions.get(sessionId)?.read(update);
  }

  #stopWhenIdle(): void {
    if (this.#isClosed || this.#openings > 0 || this.#sessions.size > 0) return;
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.#stop(), this.#options.idleMilliseconds ?? IDLE_MILLISECONDS).unref();
  }

  #stop(): Promise<void> {
    const started = this.#started;
    this.#started = undefined;
    if (started) {
      this.#stopped = started.then(
        ({ process }) => process.stop(),
        () => {},
      );
    }
    return this.#stopped;
  }
}

/** `session/resume` is the cheaper way, since `session/load` replays the whole history. */
async function whyNotResumed(process: AgentProcess, sessionId: string, cwd: string): Promise<string | undefined> {
  const { sessionCapabilities, loadSession } = process.capabilities;
  if (!sessionCapabilities?.resume && !loadSession) return "The agent cannot go on with an earlier session";
  const method = sessionCapabilities?.resume ? "session/resume" : "session/load";
  try {
    await process.agent.request(method, { sessionId, cwd, mcpServers: [] });
    // The SDK may hand over an answer before the updates that arrived just ahead of it.
    await setImmediate();
    return undefined;
  } catch (error) {
    // Neither says anything about the session.
    if (!process.isConnected || needsSignIn(error)) throw error;
    return messageOf(error);
  }
}
