import { messageOf, type Opening, type SessionRequest } from "@mail/agent";
import { Serial, unlessAborted } from "@mail/waiting";
import type { ChannelAgentBridge } from "@qwen-code/channel-base";
import type { Settings } from "../../settings/parse.ts";
import { approvalModeIn } from "../approval-mode.ts";
import { failedOpening, isModeRefused } from "./faults.ts";
import { ASKING_MODE } from "./host-mode.ts";
import type { Routes } from "./routes.ts";
import { BridgeSession } from "./session.ts";
import { folderToAskFor, worktreeFault } from "./session-folder.ts";
import { makesOwnWorktrees } from "./worktree-rules.ts";

const AGENT_ENDED = "The agent's process ended";

/** The sessions of one bridge, which is to say of one life of the agent's process. */
export class Sessions {
  readonly #bridge: ChannelAgentBridge;
  readonly #settings: Settings;
  readonly #routes: Routes;
  readonly #log: (line: string) => void;
  readonly #open = new Map<string, BridgeSession>();
  /** By session, so that a closing or an abandoned loading cannot end the loading that follows it. */
  readonly #changes = new Serial();
  readonly #life = new AbortController();

  constructor(bridge: ChannelAgentBridge, settings: Settings, routes: Routes, log: (line: string) => void) {
    this.#bridge = bridge;
    this.#settings = settings;
    this.#routes = routes;
    this.#log = log;
  }

  find(sessionId: string): BridgeSession | undefined {
    return this.#open.get(sessionId);
  }

  all(): BridgeSession[] {
    return [...this.#open.values()];
  }

  agentDied(): void {
    this.#life.abort(new Error(AGENT_ENDED));
    for (const session of this.all()) session.die(AGENT_ENDED);
  }

  async open(request: SessionRequest): Promise<Opening> {
    const { thread, resume, worktree, workspace } = request;
    const mayInherit = !resume && !worktree && workspace === this.#settings.cwd;
    const inherited = mayInherit && this.#routes.inherited(thread);
    if (!inherited) return this.#tryOpen(request);
    const opening = await this.#tryOpen({ ...request, resume: inherited });
    if (opening.kind !== "lost") return opening;
    this.#log(`Session ${inherited} cannot be loaded, so its thread starts afresh: ${opening.reason}`);
    return this.#tryOpen(request);
  }

  async #tryOpen(request: SessionRequest): Promise<Opening> {
    const { resume, signal, workspace } = request;
    try {
      const fault = worktreeFault(request, this.#bridge);
      if (fault) return fault;
      const opening = resume ? this.#changes.run(resume, () => this.#attach(request)) : this.#attach(request);
      return await unlessAborted(opening, AbortSignal.any([signal, this.#life.signal]));
    } catch (error) {
      return failedOpening(error, workspace);
    }
  }

  async #attach(request: SessionRequest): Promise<Opening> {
    const { thread, worktree, resume, signal, onEvent } = request;
    const bridge = this.#bridge;
    const folder = folderToAskFor(request, bridge);
    const id = await this.#openInMode(request, folder);
    const hostWorktree = bridge.listSessions?.().find(({ sessionId }) => sessionId === id)?.worktree?.path;
    if (signal.aborted || this.#life.signal.aborted) {
      await this.#discard(id);
      return { kind: "unavailable", reason: "The opening was abandoned" };
    }
    if (worktree && makesOwnWorktrees(bridge) && !hostWorktree) {
      await this.#discard(id);
      return { kind: resume ? "lost" : "refused", reason: "qwen serve gave the session no worktree" };
    }
    const cwd = hostWorktree ?? folder;
    const release = () => this.#release(id);
    const session = new BridgeSession({ id, cwd, worktree: hostWorktree, bridge, onEvent, release });
    this.#open.set(id, session);
    this.#routes.add(id, thread, cwd);
    return { kind: "open", session };
  }

  async #openInMode({ workspace, worktree, resume }: SessionRequest, folder: string): Promise<string> {
    const openIn = (approvalMode: string) => {
      const options = { approvalMode, sourceId: this.#settings.name };
      if (resume) return this.#bridge.loadSession(resume, folder, options);
      return this.#bridge.newSession(folder, { ...options, ...(worktree === "new" && { worktree: {} }) });
    };
    try {
      return await openIn(approvalModeIn(workspace, this.#settings));
    } catch (error) {
      // In a folder that it does not trust, the host's own mode is the asking one, whatever its settings say.
      if (isModeRefused(error) && !this.#settings.approvalMode) return openIn(ASKING_MODE);
      throw error;
    }
  }

  #release(sessionId: string): Promise<void> {
    this.#open.delete(sessionId);
    this.#routes.remove(sessionId);
    return this.#changes.run(sessionId, () => this.#discard(sessionId));
  }

  async #discard(sessionId: string): Promise<void> {
    const { signal } = this.#life;
    if (signal.aborted || !this.#bridge.discardSession) return;
    await unlessAborted(this.#bridge.discardSession(sessionId), signal).catch((error) => {
      const cause = messageOf(error);
      // Ctrl+C reaches the agent too, which then closes its sessions itself.
      if (!cause.includes("already in progress")) this.#log(`Session ${sessionId} was not closed: ${cause}`);
    });
  }
}
