import { isAllowed } from "@mail/sender-policy";
import type { ChannelConfig } from "@qwen-code/channel-base";
import type { Settings } from "../../settings/parse.ts";

/** What channel-base is told. It knows neither `privatePolicy` nor `operators`, so rights are decided before it. */
export function channelConfig(settings: Settings, config: ChannelConfig): ChannelConfig {
  return {
    ...config,
    cwd: settings.cwd,
    senderPolicy: settings.privatePolicy === "open" ? "open" : "allowlist",
    allowedUsers: [...settings.allowedUsers, ...settings.operators].filter((address) => isAllowed(address, settings)),
    // It takes `chat_thread` for a shared session, but a mail thread has one sender. `Routes` sets the real scope.
    sessionScope: settings.sessionScope === "single" ? "single" : "user",
    dmPolicy: "open",
    groupPolicy: "disabled",
    groups: {},
    multiSession: false,
  };
}
