import { join, resolve } from "node:path";
import { AcpHost } from "@mail/acp";
import type { AgentHost, AgentSession, Opening, SessionRequest } from "@mail/agent";
import { type Log, messageOf } from "@mail/agent";
import type { Settings } from "../../settings/parse.ts";
import { whyNotConfined } from "./confinement.ts";
import { Gate } from "./gate.ts";
import { GuestHome } from "./guest-home.ts";
import { type HookServer, startHookServer } from "./hook-server.ts";
import { ownerModel } from "./owner-model.ts";

export interface GuestHostOptions {
  readonly settings: Pick<Settings, "cwd" | "model">;
  readonly log: Log;
  readonly stateDirectory: string;
  /** The files and folders that guests may never read. */
  privatePaths(): string[];
  /** Qwen Code's script. Default: the one that this process runs, under `channel start` and in a worker of `serve`. */
  readonly cli?: string;
}

/** Runs guests' turns in a Qwen Code process of their own, which can only read, and asks before each read. */
export function createGuestHost(options: GuestHostOptions): AgentHost & { close(): Promise<void> } {
  return new GuestHost(options);
}

class GuestHost implements AgentHost {
  readonly #settings: GuestHostOptions["settings"];
  readonly #gate: Gate;
  readonly #home: GuestHome;
  readonly #agent: AcpHost;
  #hooks: Promise<HookServer> | undefined;

  constructor({ settings, log, stateDirectory, privatePaths, cli = process.argv[1] ?? "" }: GuestHostOptions) {
    this.#settings = settings;
    this.#gate = new Gate({ stateDirectory, privatePaths, log });
    this.#home = new GuestHome(join(stateDirectory, "guest-home"), resolve(cli));
    this.#agent = new AcpHost({
      agent: async () => {
        this.#hooks ??= startHookServer(this.#gate);
        return this.#home.prepare(ownerModel(settings.cwd), (await this.#hooks).url, settings.model);
      },
      mode: "default",
      confined: true,
      log: (line) => log(`Guests' agent: ${line}`),
      dialect: {
        // Without it, newer versions send a question as mere text.
        clientCapabilities: { _meta: { "qwen.structuredQuestions": true } },
        whyRefused: whyNotConfined,
        toRequest: (...request) => this.#gate.toRequest(...request),
        closeMethod: "qwen/control/session/close",
      },
    });
  }

  async open(request: SessionRequest): Promise<Opening> {
    const reason = await this.#whyNotSignedIn();
    if (reason) return { kind: "refused", reason };
    const opening = await this.#agent.open(request);
    return opening.kind === "open" ? { kind: "open", session: this.#forGuest(opening.session) } : opening;
  }

  async close(): Promise<void> {
    await this.#agent.close();
    const hooks = await this.#hooks?.catch(() => undefined);
    hooks?.close();
  }

  #forGuest(session: AgentSession): AgentSession {
    return {
      id: session.id,
      cwd: session.cwd,
      run: async (prompt, signal) => {
        const cause = await this.#whyNotSignedIn();
        if (cause) return { kind: "failed", cause };
        return session.run({ ...prompt, text: withoutCommand(prompt.text) }, signal);
      },
      close: () => session.close(),
    };
  }

  async #whyNotSignedIn(): Promise<string | undefined> {
    try {
      await this.#home.updateSignIn(ownerModel(this.#settings.cwd));
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }
}

/** Qwen Code's own commands, such as /approval-mode, are no tool calls, and would get past the gate. */
function withoutCommand(text: string): string {
  return /^\s*[/!?]/.test(text) ? `The guest wrote:\n${text}` : text;
}
