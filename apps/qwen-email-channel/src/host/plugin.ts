import type { ChannelPlugin } from "@qwen-code/channel-base";
import { checkFolders } from "../settings/folders.ts";
import { parseSettings } from "../settings/parse.ts";
import { SettingsError } from "../settings/problems.ts";
import { MailChannel } from "./mail-channel.ts";
import { management } from "./management.ts";
import { MisconfiguredChannel } from "./misconfigured-channel.ts";
import { withdrawMailboxSecrets } from "./secrets.ts";
import type { CHANNEL_TYPES } from "./settings-file.ts";

export function createPlugin(channelType: (typeof CHANNEL_TYPES)[number]): ChannelPlugin {
  withdrawMailboxSecrets();
  return {
    channelType,
    displayName: "Email",
    defaultSessionScope: "chat_thread",
    // Not the passwords: the host would expand one that starts with "$" a second time, and print it in the error.
    envResolvableConfigFields: ["address", "imapHost", "imapUser", "smtpHost", "smtpUser"],
    management,
    createChannel(name, config, bridge, options) {
      try {
        const settings = parseSettings(name, config);
        checkFolders(settings);
        return new MailChannel(settings, config, bridge, options);
      } catch (error) {
        if (error instanceof SettingsError) return new MisconfiguredChannel(error, name, config, bridge, options);
        throw error;
      }
    },
  };
}
