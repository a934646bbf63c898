import { EventEmitter } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StubBridge, scratchDirectory, waitUntil } from "@mail/testkit";
import { SessionRouter } from "@qwen-code/channel-base";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { describeApprovalMode, guestsAreConfined } from "../src/host/approval-mode.ts";
import { REPORT_WAIT_MILLISECONDS } from "../src/host/bridge/background-work.ts";
import { stubHost, THREAD } from "./support/bridge/stub-host.ts";
import { OWNER, settingsOf } from "./support/bridge/test-channel.ts";

const WITH_GUEST = { allowedUsers: [OWNER, "guest@example.com"], operators: [OWNER] };
const never = () => new Promise(() => {});
const daemonError = (status, code) => Object.assign(new Error(code ?? "fault"), { status, body: { code } });

function writeMode(path, approvalMode) {
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, JSON.stringify({ tools: { approvalMode } }));
}

beforeEach(() => {
  vi.stubEnv("QWEN_HOME", scratchDirectory());
  vi.stubEnv("QWEN_CODE_SYSTEM_SETTINGS_PATH", join(scratchDirectory(), "settings.json"));
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

describe("the approval mode", () => {
  it.each([
    [{}, "auto (the host's)", true],
    [WITH_GUEST, "auto (the host's) for operators; others can only have the workspace read", true],
    [{ ...WITH_GUEST, approvalMode: "plan" }, "plan for operators; others can only have the workspace read", true],
    [{ ...WITH_GUEST, approvalMode: "yolo" }, "yolo for everyone, non-operators included", false],
    [{ ...WITH_GUEST, sessionScope: "single" }, "default, as non-operators share the session", false],
  ])("of %j is %s", (entry, described, isConfined) => {
    const settings = settingsOf({ cwd: scratchDirectory(), ...entry });
    expect([describeApprovalMode(settings), guestsAreConfined(settings)]).toEqual([described, isConfined]);
  });

  it("is named at each opening and loading, as the host's settings then have it", async () => {
    const { open, bridge, workspace } = stubHost();
    const { session } = await open();
    await session.close();
    writeMode(join(workspace, ".qwen", "settings.json"), " Auto_Edit");
    await open({ resume: session.id });
    writeMode(process.env.QWEN_CODE_SYSTEM_SETTINGS_PATH, "plan");
    await open();
    expect(bridge.sessions.map(({ options }) => options.approvalMode)).toEqual(["auto", "auto-edit", "plan"]);
  });

  it.each([
    [{}, "open"],
    [{ approvalMode: "yolo" }, "refused"],
  ])("of %j leaves an untrusted folder %s", async (entry, kind) => {
    const { tryOpen, bridge } = stubHost({ entry });
    const details = "Cannot enable privileged approval modes in an untrusted folder.";
    bridge.newSession = async (_cwd, { approvalMode }) =>
      approvalMode === "default" ? "id" : Promise.reject({ message: "Internal error", data: { details } });
    expect(await tryOpen()).toMatchObject({ kind });
  });
});

describe("sessions", () => {
  it("work on a bridge that only answers prompts", async () => {
    const calls = { newSession: async () => "id", loadSession: async (id) => id, cancelSession: async () => {} };
    const bridge = Object.assign(new EventEmitter(), calls, { prompt: async (_id, text) => `Echo: ${text}` });
    const driven = await stubHost({ bridge }).open();
    expect(await driven.run("Hello")).toEqual({ kind: "done" });
    expect(driven.texts()).toEqual(["Echo: Hello"]);
    await driven.session.close();
  });

  it.each([
    [daemonError(404, "session_not_found"), "lost"],
    [daemonError(503, "session_limit_exceeded"), "unavailable"],
    [daemonError(404), "unavailable"],
    [new Error("fetch failed"), "unavailable"],
  ])("take %s for %s", async (error, kind) => {
    const { tryOpen, bridge } = stubHost();
    bridge.loadSession = () => Promise.reject(error);
    expect(await tryOpen({ resume: "id" })).toMatchObject({ kind });
  });

  it("open side by side, and close one that nobody waits for any more", async () => {
    const { tryOpen, open, bridge } = stubHost();
    const slow = Promise.withResolvers();
    vi.spyOn(bridge, "newSession").mockImplementationOnce((cwd) => slow.promise.then(() => bridge.newSession(cwd)));
    const giveUp = new AbortController();
    const abandoned = tryOpen({ signal: giveUp.signal });
    const { session } = await open();
    giveUp.abort();
    expect(await abandoned).toMatchObject({ kind: "unavailable" });
    slow.resolve();
    await waitUntil(() => bridge.sessions.length === 2 && bridge.openSessions.size === 1);
    expect([...bridge.openSessions]).toEqual([session.id]);
  });

  it("leave no route, session or listener behind", async () => {
    const { open, bridge, router } = stubHost();
    const listeners = () => bridge.eventNames().map((name) => bridge.listenerCount(name));
    const before = listeners();
    for (let count = 0; count < 50; count++) {
      const driven = await open();
      await driven.run("Hello");
      await driven.session.close();
    }
    expect([router.getAll(), bridge.openSessions.size, listeners()]).toEqual([[], 0, before]);
  });

  it("die with the agent, leave it nothing to restore, and open again once it is back", async () => {
    const restart = Promise.withResolvers();
    const bridgeRecovery = vi.fn();
    const { open, tryOpen, channel, bridge, router } = stubHost({ options: { bridgeRecovery } });
    bridge.answer = never;
    const driven = await open();
    const turn = driven.run("Think");
    bridge.die();
    expect(await turn).toEqual({ kind: "failed", cause: "The agent's process ended" });
    expect([driven.events, router.getAll()]).toEqual([[{ kind: "died" }], []]);
    expect(await tryOpen({ resume: driven.session.id })).toMatchObject({ kind: "unavailable" });

    bridgeRecovery.mockReturnValue(restart.promise);
    const opening = tryOpen({ resume: driven.session.id });
    channel.setBridge(new StubBridge(undefined, bridge.savedSessions));
    restart.resolve();
    expect(await opening).toMatchObject({ kind: "open" });
  });

  it("tell of a request that another client answered", async () => {
    const { open, bridge } = stubHost();
    bridge.answer = ({ askPermission }) => askPermission().then(() => "Done");
    const driven = await open();
    const turn = driven.run("Work");
    const { id } = await driven.request();
    await bridge.respondToPermission(id, { outcome: { outcome: "selected", optionId: "proceed_once" } });
    await turn;
    expect(driven.events).toContainEqual({ kind: "request-ended", id, answeredElsewhere: true });
  });
});

describe("a session in the router at the start", () => {
  async function restartAfter(leave) {
    const bridge = new StubBridge();
    const router = new SessionRouter(bridge, ".", "chat_thread");
    const left = await leave(bridge, router);
    return { left, ...stubHost({ bridge, router }) };
  }
  const olderRelease = (_bridge, router) => router.resolve("probe", OWNER, OWNER, THREAD.threadId, ".", false);

  it("counts as the thread's conversation until that is cleared", async () => {
    const { host, tryOpen, left } = await restartAfter(olderRelease);
    const status = () => host.commands.status.run(THREAD, { text: "", hasConversation: false });
    expect(await status()).toBe("Session: active\nAccess: allowlist\nChannel: probe");
    host.forget(THREAD);
    expect(await status()).toMatch(/^Session: none/);
    expect((await tryOpen()).session.id).not.toBe(left);
  });

  it("gives way to a fresh one when it cannot be loaded", async () => {
    const { bridge, tryOpen } = await restartAfter(olderRelease);
    bridge.savedSessions.clear();
    expect(await tryOpen()).toMatchObject({ kind: "open" });
  });

  it("is dropped when a crash of this release left it", async () => {
    const { router, tryOpen, left } = await restartAfter(
      async (bridge, router) => (await stubHost({ bridge, router }).tryOpen()).session.id,
    );
    expect(router.getAll()).toEqual([]);
    expect((await tryOpen()).session.id).not.toBe(left);
  });
});

describe("background work", () => {
  const finished = (taskId) => ({
    sessionUpdate: "agent_message_chunk",
    content: { type: "text", text: "Background shell completed." },
    _meta: { source: "background_task_completed", backgroundTask: { taskId } },
  });

  it("ends with the host's line when the agent never reports, though not during a turn", async () => {
    const { open, bridge } = stubHost();
    const driven = await open();
    const answer = Promise.withResolvers();
    bridge.answer = () => answer.promise;
    vi.useFakeTimers();
    const turn = driven.run("Think");
    bridge.emit("sessionUpdate", { sessionId: driven.session.id, update: finished("bg_1") });
    await vi.advanceTimersByTimeAsync(3 * REPORT_WAIT_MILLISECONDS);
    expect(driven.events).toMatchObject([{ kind: "background-started", id: "bg_1" }]);
    answer.resolve("");
    await turn;
    await vi.advanceTimersByTimeAsync(REPORT_WAIT_MILLISECONDS);
    expect(driven.events.at(-1)).toEqual({ kind: "background-ended", id: "bg_1", text: "Background shell completed." });
  });

  it("gives what there is of a report when the session dies", async () => {
    const { open, bridge } = stubHost();
    const { session, events } = await open();
    const context = { taskId: "bg_1", turnId: "turn", turnComplete: false };
    for (const piece of ["One", "Two"]) bridge.emit("backgroundResponse", session.id, piece, context);
    bridge.killSession(session.id);
    expect(events).toEqual([{ kind: "background-ended", id: "bg_1", text: "One\n\nTwo" }, { kind: "died" }]);
  });
});

describe("work that no mail asked for", () => {
  const target = { channelName: "probe", senderId: OWNER, chatId: OWNER, threadId: THREAD.threadId };
  const loop = { id: "1", channelName: "probe", target, prompt: "Check", recurring: true, consecutiveFailures: 0 };

  it.each([
    [{ consecutiveFailures: 3 }, false],
    [{ consecutiveFailures: 4 }, true],
    [{ recurring: false }, true],
  ])("gives the engine a job with %j, as a last try: %s", async (fields, isLastTry) => {
    const { channel } = stubHost();
    channel.engine.runJob = vi.fn((_job, signal) => waitUntil(() => signal.aborted && "Timed out"));
    expect(await channel.runLoopPrompt({ ...loop, ...fields }, { timeoutMs: 1 })).toBe("Timed out");
    expect(channel.engine.runJob.mock.calls[0][0]).toMatchObject({ thread: THREAD, prompt: "Check", isLastTry });
  });

  it("disables the job of a sender who is no longer allowed", async () => {
    const disable = vi.fn();
    const entry = { allowedUsers: ["other@example.com"] };
    const { channel } = stubHost({ entry, options: { loopController: { disable } } });
    channel.engine.runJob = (job) => Promise.reject(new Error(job.refusal));
    await expect(channel.runLoopPrompt(loop)).rejects.toThrow(/no longer allowed/);
    expect(disable).toHaveBeenCalledWith("1");
  });

  it("answers a webhook to its target", async () => {
    const webhooks = { sources: { ci: { targets: { owner: { chatId: OWNER, senderId: "ci" } } } } };
    const { channel, unasked } = stubHost({ entry: { approvalMode: "yolo", webhooks } });
    const task = { channelName: "probe", source: "ci", eventType: "failed", targetRef: "owner", payload: {} };
    await channel.runWebhookTask({ ...task, title: "The build broke" });
    expect(unasked).toEqual([[OWNER, undefined, expect.stringContaining("The build broke")]]);
  });
});
