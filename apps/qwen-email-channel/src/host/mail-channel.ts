import type { Secrets } from "@mail/account";
import { type Job, type Log, type MailAgent, messageOf } from "@mail/agent";
import { Serial } from "@mail/waiting";
import {
  type ChannelAgentBridge,
  type ChannelBaseOptions,
  type ChannelConfig,
  ChannelProactiveDeliveryError,
  type SessionTarget,
} from "@qwen-code/channel-base";
import { createLog } from "../log.ts";
import { type Mailbox, openMailbox } from "../mailbox.ts";
import type { Settings } from "../settings/parse.ts";
import { BridgeChannel } from "./bridge/bridge-channel.ts";
import { hostSecrets } from "./secrets.ts";
import { startLines } from "./start-lines.ts";
import { withGuests } from "./with-guests.ts";

/** What Qwen Code calls: start and stop, and the mail that it sends of its own accord. */
export class MailChannel extends BridgeChannel {
  readonly #settings: Settings;
  readonly #secrets: Secrets;
  readonly #log: Log;
  /** Starts and stops take turns. */
  readonly #lifecycle = new Serial();
  #mailbox: Mailbox | undefined;

  constructor(settings: Settings, config: ChannelConfig, bridge: ChannelAgentBridge, options?: ChannelBaseOptions) {
    super(settings, config, bridge, options);
    this.#settings = settings;
    this.#secrets = hostSecrets(settings);
    this.#log = createLog(settings.name, this.#secrets);
  }

  connect(): Promise<void> {
    return this.#lifecycle.run(this.name, async () => {
      for (const line of startLines(this.#settings)) this.log(line);
      try {
        this.#mailbox ??= await this.#openMailbox();
      } catch (error) {
        if (error instanceof Error) error.message = this.#secrets.redact(error.message);
        // `qwen serve` cuts the message short, and a long one names what must be reconciled.
        if (this.stateDir) for (const line of messageOf(error).split("\n")) this.log(line);
        throw error;
      }
    });
  }

  disconnect(): Promise<void> {
    return this.#lifecycle.run(this.name, async () => {
      await this.#mailbox?.close();
      this.#mailbox = undefined;
    });
  }

  override waitForDisconnect(): Promise<void> {
    return this.#lifecycle.run(this.name, async () => {});
  }

  override supportsProactiveSend(): boolean {
    return true;
  }

  sendMessage(to: string, text: string): Promise<void> {
    return this.sendUnasked(to, undefined, text);
  }

  protected log(line: string): void {
    this.#log(line);
  }

  protected override supportsProactiveTarget({ chatId, threadId }: SessionTarget): boolean {
    return this.#mailbox !== undefined && this.#agent.whyNotProactive(chatId, threadId) === undefined;
  }

  /** `pushProactive` refuses instead, and can say why. */
  protected override supportsProactiveDeliveryTarget(): boolean {
    return true;
  }

  protected override pushProactive({ chatId, threadId }: SessionTarget, text: string): Promise<void> {
    return this.sendUnasked(chatId, threadId, text);
  }

  protected async sendUnasked(to: string, threadId: string | undefined, text: string): Promise<void> {
    const reason = this.#agent.whyNotProactive(to, threadId);
    if (reason) throw new ChannelProactiveDeliveryError("permanent", `No mail to ${JSON.stringify(to)}: ${reason}`);
    await this.#agent.sendProactive(to, threadId, text);
  }

  protected async runJob(job: Job, timeout: AbortSignal): Promise<string> {
    return this.#agent.runJob(job, timeout);
  }

  /** The guests' agent cannot be used again once it is closed, so each opening has its own. */
  async #openMailbox(): Promise<Mailbox> {
    const { host, closeGuests } = withGuests(this.host, this.#settings, this.#log);
    const mailbox = await openMailbox({ settings: this.#settings, secrets: this.#secrets, log: this.#log, host });
    return { agent: mailbox.agent, close: () => mailbox.close().finally(closeGuests) };
  }

  get #agent(): MailAgent {
    if (!this.#mailbox) throw new Error(`Channel "${this.name}" is not connected`);
    return this.#mailbox.agent;
  }
}
