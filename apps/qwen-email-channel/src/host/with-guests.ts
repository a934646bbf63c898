import type { AgentHost, Log } from "@mail/agent";
import type { Settings } from "../settings/parse.ts";
import { stateDirectory } from "../state/location.ts";
import { guestsAreConfined } from "./approval-mode.ts";
import { createGuestHost } from "./guests/guest-host.ts";
import { privatePaths } from "./secrets.ts";

/** Operators' sessions run in Qwen Code's own agent, and confined guests' in a process of their own. */
export function withGuests(bridgeHost: AgentHost, settings: Settings, log: Log) {
  const guests = createGuestHost({
    settings,
    log,
    stateDirectory: stateDirectory(settings),
    privatePaths: () => privatePaths(settings),
  });
  const host: AgentHost = {
    ...bridgeHost,
    open(request) {
      if (request.rights === "operator" || !guestsAreConfined(settings)) return bridgeHost.open(request);
      bridgeHost.forget?.(request.thread);
      return guests.open(request);
    },
  };
  return { host, closeGuests: () => guests.close() };
}
