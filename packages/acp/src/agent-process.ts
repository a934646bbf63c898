import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Readable, Writable } from "node:stream";
import type {
  AgentCapabilities,
  ClientCapabilities,
  ClientConnection,
  ClientContext,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionNotification,
} from "@agentclientprotocol/sdk";

const START_MILLISECONDS = 120_000;
const STOP_MILLISECONDS = 2000;

export interface AgentCommand {
  readonly command: string;
  readonly args?: readonly string[];
  readonly cwd?: string;
  /** The whole environment. Default: this process's, with any secrets that it holds. */
  readonly env?: NodeJS.ProcessEnv;
}

export interface AgentListener {
  onUpdate(notification: SessionNotification): void;
  /** `withdrawn` aborts when the agent no longer waits. */
  onRequest(request: RequestPermissionRequest, withdrawn: AbortSignal): Promise<RequestPermissionResponse>;
  onStderr(line: string): void;
}

export interface Exit {
  readonly cause: string;
  /** Ended by a signal, and so not by a fault that the next start would meet again. */
  readonly wasKilled: boolean;
}

/** One run of an agent's program, and the connection to it. */
export class AgentProcess {
  readonly exited: Promise<Exit>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #connection: ClientConnection;
  #capabilities: AgentCapabilities = {};

  /** The SDK is large, so it is loaded only once an agent is needed. */
  static async spawn(command: AgentCommand, listener: AgentListener): Promise<AgentProcess> {
    return new AgentProcess(await import("./sdk.ts"), command, listener);
  }

  private constructor(sdk: typeof import("./sdk.ts"), launch: AgentCommand, listener: AgentListener) {
    const { command, args = [], cwd, env } = launch;
    const child = spawn(command, args, { cwd, env, windowsHide: true });
    createInterface({ input: child.stderr }).on("line", (line) => listener.onStderr(line));
    this.#child = child;
    this.exited = exitOf(child);
    this.#connection = sdk
      .client({ name: "@mail/acp" })
      .onNotification("session/update", ({ params }) => listener.onUpdate(params))
      .onRequest("session/request_permission", ({ params, signal }) => listener.onRequest(params, signal))
      .connect(sdk.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));
    // Each is useless without the other.
    this.exited.then(({ cause }) => this.#connection.close(new Error(cause)));
    this.#connection.signal.addEventListener("abort", () => this.stop());
  }

  get agent(): ClientContext {
    return this.#connection.agent;
  }

  get capabilities(): AgentCapabilities {
    return this.#capabilities;
  }

  get isConnected(): boolean {
    return !this.#connection.signal.aborted;
  }

  async initialize(clientCapabilities: ClientCapabilities = {}): Promise<void> {
    const { PROTOCOL_VERSION } = await import("./sdk.ts");
    const answer = await this.within(
      START_MILLISECONDS,
      this.agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities }),
    );
    if (answer.protocolVersion !== PROTOCOL_VERSION) {
      throw new Error(`The agent speaks version ${answer.protocolVersion} of the protocol, not ${PROTOCOL_VERSION}`);
    }
    this.#capabilities = answer.agentCapabilities ?? {};
  }

  /** Kills an agent that does not finish `work` in time. That settles every request to it. */
  async within<Result>(milliseconds: number, work: Promise<Result>): Promise<Result> {
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), milliseconds);
    try {
      return await work;
    } finally {
      clearTimeout(timer);
    }
  }

  /** The end of its input lets the agent save its sessions, and reaches an agent behind a launcher too. */
  async stop(): Promise<void> {
    this.#child.stdin.end();
    await this.within(STOP_MILLISECONDS, this.exited);
  }
}

function exitOf(child: ChildProcessWithoutNullStreams): Promise<Exit> {
  return new Promise((resolve) => {
    child.on("error", (error) => resolve({ cause: `The agent could not run: ${error.message}`, wasKilled: false }));
    child.on("exit", (code, signal) =>
      resolve({ cause: `The agent's process ended with ${signal ?? `code ${code}`}`, wasKilled: signal !== null }),
    );
  });
}
