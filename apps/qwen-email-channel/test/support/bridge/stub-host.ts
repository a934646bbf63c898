import { StubBridge, scratchDirectory } from "@mail/testkit";
import { openSession } from "@mail/testkit/host-contract";
import { SessionRouter } from "@qwen-code/channel-base";
import { entryOf, TestChannel } from "./test-channel.ts";

/** A `BridgeChannel` in this process, on a stub bridge. */
export function stubHost({ entry = {}, bridge = new StubBridge(), options = {}, router = undefined } = {}) {
  const config = entryOf({ cwd: scratchDirectory(), ...entry });
  router ??= new SessionRouter(bridge, config.cwd);
  const channel = new TestChannel("probe", config, bridge, { router, registerBridgeEvents: true, ...options });
  const unasked = [];
  channel.engine = { log() {}, sendUnasked: async (...mail) => unasked.push(mail) };
  const open = (request = {}) => openSession(channel.host, { workspace: config.cwd, ...request });
  const tryOpen = (request = {}) => channel.host.open(sessionRequest(config.cwd, request));
  return { channel, host: channel.host, bridge, router, workspace: config.cwd, unasked, open, tryOpen };
}

export const THREAD = { sender: "you@example.com", threadId: "thread" };

export function sessionRequest(workspace, request = {}) {
  return {
    thread: THREAD,
    rights: "operator",
    workspace,
    signal: new AbortController().signal,
    onEvent() {},
    ...request,
  };
}
