import type { AgentHost, Job, Opening, SessionRequest } from "@mail/agent";
import { unlessAborted } from "@mail/waiting";
import {
  type BackgroundResponseContext,
  type ChannelAgentBridge,
  ChannelBase,
  type ChannelBaseOptions,
  type ChannelConfig,
  type ChannelLoop,
  type PermissionRequestEvent,
  type PermissionResolvedEvent,
} from "@qwen-code/channel-base";
import type { Settings } from "../../settings/parse.ts";
import { approvalModeIn } from "../approval-mode.ts";
import { BackgroundReports } from "./background-reports.ts";
import { channelConfig } from "./channel-config.ts";
import { describingCommands } from "./commands.ts";
import { failedOpening } from "./faults.ts";
import { describeJob, jobOf } from "./jobs.ts";
import { LoopCommand } from "./loop-command.ts";
import { CANCELLED } from "./open-requests.ts";
import { Routes, targetOf } from "./routes.ts";
import { followUpdates } from "./session-updates.ts";
import { Sessions } from "./sessions.ts";
import { worktreeRules } from "./worktree-rules.ts";

/**
 * Qwen Code as the engine's host. A mail's turn goes straight to the bridge, so channel-base never reads its text.
 * channel-base still runs webhook tasks, which belong to no thread.
 */
export abstract class BridgeChannel extends ChannelBase {
  protected readonly host: AgentHost;
  readonly #settings: Settings;
  readonly #routes: Routes;
  readonly #recovery: ChannelBaseOptions["bridgeRecovery"];
  readonly #loops: ChannelBaseOptions["loopController"];
  readonly #loop = new LoopCommand(this.name, (envelope) => this.handleInbound(envelope));
  readonly #unthreadedReports = new BackgroundReports();
  #sessions: Sessions;

  constructor(settings: Settings, config: ChannelConfig, bridge: ChannelAgentBridge, options: ChannelBaseOptions = {}) {
    // The classifier would take a `/loop` that says "update" for a change to the channel's memory.
    super(settings.name, channelConfig(settings, config), bridge, { ...options, memoryIntentClassifier: undefined });
    this.#settings = settings;
    this.#loops = options.loopController;
    this.#recovery = options.bridgeRecovery;
    this.#routes = new Routes(this.router, settings);
    this.#sessions = this.#sessionsOn(bridge);
    // For the sessions that channel-base opens.
    this.router.setChannelApprovalMode(this.name, approvalModeIn(settings.cwd, settings));
    const facts = { name: this.name, config: this.config, identity: this.identity, memoryScope: this.memoryScope };
    this.host = {
      open: (request) => this.#open(request),
      forget: (thread) => this.#routes.forgetInherited(thread),
      commandNames: () =>
        (this.bridge.availableCommands ?? []).flatMap(({ name, altNames = [] }) => [name, ...altNames]),
      commands: {
        ...describingCommands(facts, (thread) => this.#routes.inherited(thread) !== undefined),
        loop: this.#loop,
      },
      scheduledJobs: async (thread) => {
        const loops = (await this.#loops?.listForTarget(this.name, targetOf(this.name, thread))) ?? [];
        return loops.filter(({ enabled }) => enabled).map(describeJob);
      },
      worktrees: worktreeRules(bridge),
    };
  }

  protected abstract log(line: string): void;

  /** Receives what the host sends of its own accord. */
  protected abstract sendUnasked(to: string, threadId: string | undefined, text: string): Promise<void>;

  /** Runs a scheduled job as a turn in its thread, and gives its answer. `signal` is the scheduler's timeout. */
  protected abstract runJob(job: Job, signal: AbortSignal): Promise<string>;

  override async runLoopPrompt(...[loop, options]: Parameters<ChannelBase["runLoopPrompt"]>): Promise<string> {
    const signal = options?.timeoutMs ? AbortSignal.timeout(options.timeoutMs) : new AbortController().signal;
    const refusal = this.#whyNeverRun(loop);
    if (!refusal) return this.runJob(jobOf(loop), signal);
    await this.#loops?.disable(loop.id);
    return this.runJob({ ...jobOf(loop), refusal, isLastTry: true }, signal);
  }

  override setBridge(bridge: ChannelAgentBridge): void {
    this.onBridgeDisconnected();
    super.setBridge(bridge);
    this.#sessions = this.#sessionsOn(bridge);
  }

  override onBridgeDisconnected(): void {
    this.#sessions.agentDied();
  }

  override onSessionDied(sessionId: string): void {
    super.onSessionDied(sessionId);
    this.#sessions.find(sessionId)?.die("The agent's session ended");
  }

  override async dispatchPermissionRequest({ requestId, sessionId, request }: PermissionRequestEvent): Promise<void> {
    const session = this.#sessions.find(sessionId);
    if (session) return session.requests.add(requestId, request, session.cwd);
    this.log(`A permission request was cancelled: session ${sessionId} has no thread to ask in`);
    await this.bridge.respondToPermission?.(requestId, CANCELLED);
  }

  override dispatchPermissionResolved(event: PermissionResolvedEvent): void {
    for (const session of this.#sessions.all()) session.requests.resolved(event);
  }

  override async dispatchBackgroundResponse(
    sessionId: string,
    piece: string,
    context?: BackgroundResponseContext,
  ): Promise<void> {
    const session = this.#sessions.find(sessionId);
    if (session) return session.background.readReport(piece, context);
    const report = this.#unthreadedReports.add(piece, context);
    if (report) await super.dispatchBackgroundResponse(sessionId, report.text, context);
  }

  protected override async sendThreadMessage(to: string, threadId: string | undefined, text: string): Promise<void> {
    if (!this.#loop.catches(threadId, text)) await this.sendUnasked(to, threadId, text);
  }

  /** The cases in which channel-base, too, disables a job. */
  #whyNeverRun({ target }: ChannelLoop): string | undefined {
    if (this.#settings.sessionScope === "single") return 'jobs cannot run while sessionScope is "single"';
    return this.gate.isAllowed(target.senderId) ? undefined : "its sender is no longer allowed";
  }

  #sessionsOn(bridge: ChannelAgentBridge): Sessions {
    const sessions = new Sessions(bridge, this.#settings, this.#routes, (line) => this.log(line));
    followUpdates(bridge, sessions);
    return sessions;
  }

  /** Waiting out a restart of the agent answers sooner than asking again later. */
  async #open(request: SessionRequest): Promise<Opening> {
    const restart = this.#recovery?.();
    try {
      if (restart) await unlessAborted(restart, request.signal);
    } catch (error) {
      return failedOpening(error, request.workspace);
    }
    return this.#sessions.open(request);
  }
}
