import { BridgeChannel } from "../../../src/host/bridge/bridge-channel.ts";
import { parseSettings } from "../../../src/settings/parse.ts";

export const OWNER = "you@example.com";

const ACCOUNT = {
  address: "agent@example.com",
  imapHost: "127.0.0.1",
  imapPassword: "unused-password",
  smtpHost: "127.0.0.1",
  smtpPassword: "unused-password",
  allowedUsers: [OWNER],
};

export const settingsOf = (entry, name = "probe") => parseSettings(name, { ...ACCOUNT, ...entry });
export const entryOf = (entry) => ({ ...ACCOUNT, type: "probe", ...entry });

/** A `BridgeChannel` with no mailbox. What it would hand to the engine goes to `engine`. */
export class TestChannel extends BridgeChannel {
  engine;

  constructor(name, config, bridge, options) {
    super(settingsOf(config, name), config, bridge, options);
  }

  async connect() {}
  disconnect() {}
  supportsProactiveSend = () => true;
  supportsProactiveTarget = () => true;
  log = (line) => this.engine.log(line);
  sendUnasked = (to, threadId, text) => this.engine.sendUnasked(to, threadId, text);
  sendMessage = (to, text) => this.sendUnasked(to, undefined, text);
  pushProactive = ({ chatId, threadId }, text) => this.sendUnasked(chatId, threadId, text);
  runJob = (job, signal) => this.engine.runJob(job, signal);
}
