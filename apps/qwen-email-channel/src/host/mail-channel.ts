import type { Secrets } from "@mail/account";
import { isOperator } from "@mail/sender-policy";
import type { Thread } from "@mail/thread-routes";
import type {
  BackgroundResponseContext,
  ChannelAgentBridge,
  ChannelBaseOptions,
  ChannelConfig,
  PermissionRequestEvent,
  PermissionResolvedEvent,
  SessionTarget,
  ToolCallEvent,
} from "@qwen-code/channel-base";
import { createLog, type Log, messageOf } from "../log.ts";
import { type Mailbox, openMailbox } from "../mailbox.ts";
import { sendProactive, whyNotProactive } from "../replies/proactive.ts";
import { CANCELLED } from "../requests/tool-call.ts";
import type { Settings } from "../settings/parse.ts";
import { confine } from "../tasks/confinement.ts";
import { AgentChannel } from "./agent-channel.ts";
import { Background } from "./background.ts";
import { hostSecrets } from "./secrets.ts";
import { startLines } from "./start-lines.ts";

/** What Qwen Code calls: start and stop, and the events that do not begin with a mail. */
export class MailChannel extends AgentChannel {
  readonly #settings: Settings;
  readonly #secrets: Secrets;
  readonly #log: Log;
  readonly #background = new Background();
  #mailbox: Mailbox | undefined;
  /** Starts and stops take turns. */
  #lifecycle: Promise<unknown> = Promise.resolve();

  constructor(settings: Settings, config: ChannelConfig, bridge: ChannelAgentBridge, options?: ChannelBaseOptions) {
    super(settings, config, bridge, options);
    this.#settings = settings;
    this.#secrets = hostSecrets(settings);
    this.#log = createLog(settings.name, this.#secrets);
  }

  connect(): Promise<void> {
    return this.#inTurn(async () => {
      for (const line of startLines(this.#settings)) this.#log(line);
      try {
        this.#mailbox ??= await openMailbox({
          settings: this.#settings,
          secrets: this.#secrets,
          log: this.#log,
          agent: this,
        });
      } catch (error) {
        if (error instanceof Error) error.message = this.#secrets.redact(error.message);
        // `qwen serve` cuts the message short, and a long one names what must be reconciled.
        if (this.stateDir) for (const line of messageOf(error).split("\n")) this.#log(line);
        throw error;
      }
    });
  }

  disconnect(): Promise<void> {
    return this.#inTurn(async () => {
      this.#flushBackground();
      await this.#mailbox?.close();
      this.#mailbox = undefined;
    });
  }

  override async waitForDisconnect(): Promise<void> {
    await this.#lifecycle;
  }

  override onBridgeDisconnected(): void {
    super.onBridgeDisconnected();
    this.#flushBackground();
  }

  override async dispatchPermissionRequest(event: PermissionRequestEvent): Promise<void> {
    const turn = this.#mailbox?.tasks.runningIn(event.sessionId);
    const thread = turn?.thread ?? this.#savedThread(event.sessionId);
    try {
      if (!thread || !this.#mailbox) throw new Error("its session has no thread to ask in");
      await this.#mailbox.requests.ask(event, thread, turn);
    } catch (error) {
      this.#log(`A permission request was cancelled: ${messageOf(error)}`);
      await this.respond(event.requestId, CANCELLED);
    }
  }

  override dispatchPermissionResolved(event: PermissionResolvedEvent): void {
    this.#mailbox?.requests.resolved(event);
  }

  override onToolCall(_chatId: string, call: ToolCallEvent): void {
    const turn = this.#mailbox?.tasks.runningIn(call.sessionId);
    if (!this.#mailbox || !turn) return;
    confine(this.#mailbox, turn, call);
    if (this.#settings.sessionScope === "single")
      this.#background.noteToolCall(call.sessionId, call.toolCallId, turn.thread);
  }

  override async dispatchBackgroundResponse(
    sessionId: string,
    piece: string,
    context?: BackgroundResponseContext,
  ): Promise<void> {
    const text = this.#background.collect(sessionId, piece, context);
    const mailbox = this.#mailbox;
    if (!text) return;
    await mailbox?.tasks.ended(mailbox.tasks.runningIn(sessionId));
    const thread = this.#savedThread(sessionId, context?.toolUseId);
    if (!thread || !mailbox)
      return this.#log(`A background result of session ${sessionId} is not mailed: its thread is no longer saved`);
    await mailbox.replies.answer(thread, text, { operator: isOperator(thread.sender, this.#settings) });
  }

  override supportsProactiveSend(): boolean {
    return true;
  }

  sendMessage(to: string, text: string): Promise<void> {
    return this.sendUnasked(to, undefined, text);
  }

  protected override supportsProactiveTarget({ chatId, threadId }: SessionTarget): boolean {
    return this.#mailbox !== undefined && whyNotProactive(this.#mailbox, chatId, threadId) === undefined;
  }

  /** `pushProactive` refuses instead, and can say why. */
  protected override supportsProactiveDeliveryTarget(): boolean {
    return true;
  }

  protected override pushProactive({ chatId, threadId }: SessionTarget, text: string): Promise<void> {
    return this.sendUnasked(chatId, threadId, text);
  }

  protected async sendUnasked(to: string, threadId: string | undefined, text: string): Promise<void> {
    if (!this.#mailbox) throw new Error(`Channel "${this.name}" is not connected`);
    await sendProactive(this.#mailbox, to, threadId, text);
  }

  #savedThread(sessionId: string, toolCallId?: string): Thread | undefined {
    const { chatId = "", threadId = "" } = this.router.getTarget(sessionId) ?? {};
    const origin = this.#background.originOf(sessionId, toolCallId) ?? { sender: chatId, threadId };
    return this.#mailbox?.routes.find(origin.sender, origin.threadId);
  }

  #flushBackground(): void {
    for (const { sessionId, context } of this.#background.unfinished()) {
      const last = { ...context, turnComplete: true };
      this.dispatchBackgroundResponse(sessionId, "", last).catch((error) => this.#log(messageOf(error)));
    }
  }

  #inTurn(step: () => Promise<void>): Promise<void> {
    const result = this.#lifecycle.then(step);
    this.#lifecycle = result.catch(() => {});
    return result;
  }
}
