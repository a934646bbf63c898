// Work that goes on while no mail waits for it: background tasks and scheduled jobs.
import { describe, expect, it } from "vitest";
import { startChannel } from "../support/channel.ts";
import { COLLEAGUE, YOU } from "../support/mail.ts";

/** Makes "job NAME" start a background command of that name, as the real agent reports one. */
function startInBackground(rig) {
  rig.agent.answer = ({ sessionId, text }) => {
    const name = /job (\w+)$/.exec(text)?.[1];
    if (!name) return "Done";
    const call = {
      toolCallId: name,
      kind: "execute",
      title: name,
      rawInput: { command: name },
      _meta: { toolName: "run_shell_command" },
    };
    const content = [{ type: "content", content: { type: "text", text: `Background shell started.\nid: bg_${name}` } }];
    rig.agent.emit("sessionUpdate", {
      sessionId,
      update: { sessionUpdate: "tool_call", ...call, status: "in_progress" },
    });
    rig.agent.emit("sessionUpdate", {
      sessionId,
      update: { sessionUpdate: "tool_call_update", ...call, status: "completed", content },
    });
    return "Started";
  };
}

function finish(rig, name, text) {
  const context = { taskId: `bg_${name}`, kind: "shell", status: "completed", turnId: name, turnComplete: true };
  rig.agent.emit("backgroundResponse", rig.agent.sessions[0].sessionId, text, context);
}

describe("a background task", () => {
  it("keeps its session open, and its result ends its record", async () => {
    const rig = await startChannel();
    startInBackground(rig);
    const task = await rig.send("job build");
    await rig.answerTo(task);
    for (let index = 0; index < 12; index++) await rig.ask(`task ${index}`);
    expect(rig.agent.openSessions).toContain(rig.agent.sessions[0].sessionId);
    finish(rig, "build", "It passed.");
    await rig.answerTo(task, /It passed/);
    await rig.restart();
    await rig.settle();
    expect([rig.answersTo(task).length, rig.state().unattended]).toEqual([2, []]);
  });

  it("reports to the thread that started it in a shared session", async () => {
    const rig = await startChannel({ sessionScope: "single" });
    startInBackground(rig);
    await rig.ask("first");
    await rig.ask({ from: COLLEAGUE, text: "job build" });
    await rig.ask("last");
    finish(rig, "build", "Job done");
    expect((await rig.smtp.waitFor(({ text }) => text.includes("Job done"))).recipients).toEqual([COLLEAGUE]);
  });

  it.each([
    ["a stop", (rig) => rig.restart()],
    [
      "a full context",
      (rig, answer) => {
        rig.agent.answer = ({ sessionId }) => {
          if (sessionId !== rig.agent.sessions[0].sessionId) return "Done";
          throw new Error("400 This model's maximum context length is 8192 tokens");
        };
        return rig.askInReply(answer, "more");
      },
    ],
    ["the agent's death", (rig) => rig.agent.killSession(rig.agent.sessions[0].sessionId)],
  ])("that %s cuts off is told to its thread once, and to the owner", async (_cause, cut) => {
    const rig = await startChannel();
    startInBackground(rig);
    const task = await rig.send("job build");
    await cut(rig, await rig.answerTo(task));
    await rig.answerTo(task, /no result will come.*background task: build/s);
    await rig.restart();
    await rig.settle();
    expect(rig.answersTo(task)).toHaveLength(2);
    expect(rig.state().history).toMatchObject([{ work: 'The background task "build" was cut off', sender: YOU }]);
  });
});

describe("a scheduled job", () => {
  async function schedule(settings) {
    const rig = await startChannel({ proactiveRecipients: [YOU], ...settings });
    const task = await rig.send("hello");
    await rig.answerTo(task);
    const target = { channelName: "agent-mail", senderId: YOU, chatId: YOU, threadId: rig.state().routes[0].threadId };
    const loop = { id: "1", label: "Nightly", prompt: "job nightly", target, recurring: true, consecutiveFailures: 0 };
    const fire = (changes, options) => rig.channel.runLoopPrompt({ ...loop, ...changes }, options);
    const mails = () =>
      rig.settle().then(() =>
        rig
          .answersTo(task)
          .slice(1)
          .map(({ text }) => text),
      );
    return { rig, fire, mails };
  }

  it("runs in its thread's conversation, also after a restart", async () => {
    const { rig, fire, mails } = await schedule();
    await rig.restart();
    expect(await fire()).toContain("job nightly");
    expect(await mails()).toEqual([expect.stringContaining("job nightly")]);
    expect(new Set(rig.agent.prompts.map(({ sessionId }) => sessionId)).size).toBe(1);
  });

  it("that keeps failing is told once at first, and once when it is disabled", async () => {
    const { rig, fire, mails } = await schedule();
    rig.agent.answer = () => Promise.reject(new Error("The model is away"));
    for (const consecutiveFailures of [0, 1, 2, 3, 4])
      await expect(fire({ consecutiveFailures })).rejects.toThrow("is away");
    expect(await mails()).toEqual([
      expect.stringMatching(/"Nightly" failed.*is away.*stays scheduled/s),
      expect.stringContaining("now disabled"),
    ]);
    expect(rig.state().history).toHaveLength(5);
  });

  it("that waits in vain says so, and its request can still be approved", async () => {
    const { rig, fire, mails } = await schedule();
    rig.agent.answer = async ({ askPermission }) =>
      (await askPermission({ rawInput: { command: "make" } })).outcome.optionId ? "Made" : "";
    await expect(fire({}, { timeoutMs: 3000 })).rejects.toThrow("waited in vain");
    expect(await mails()).toEqual([
      expect.stringContaining("Permission required"),
      expect.stringContaining("waited in vain"),
    ]);
    const request = await rig.smtp.waitFor(({ text }) => text.includes("Permission required"));
    expect((await rig.askInReply(request, "/approve")).text).toMatch(/^Made/);
  });

  it("that a stop cuts off is told once", async () => {
    const { rig, fire, mails } = await schedule();
    rig.stall(/nightly/);
    const firing = fire().catch((error) => error.message);
    await rig.prompted(/nightly/);
    await rig.restart();
    await rig.restart();
    expect(await firing).toContain("stopped");
    expect(await mails()).toEqual([expect.stringMatching(/no result will come.*scheduled job: Nightly/s)]);
  });

  it("that a newer mail replaces says so", async () => {
    const { rig, fire, mails } = await schedule({ dispatchMode: "steer" });
    rig.stall(/job nightly$/);
    const firing = fire();
    await rig.prompted(/nightly/);
    await rig.askInReply(rig.smtp.received[0], "Do this instead");
    await firing;
    expect(await mails()).toEqual([expect.stringMatching(/"Nightly" was cancelled because a newer mail/)]);
  });

  it("that the settings rule out is told that it is disabled", async () => {
    const { rig, fire, mails } = await schedule({ sessionScope: "single" });
    await expect(fire()).rejects.toThrow("single");
    expect(await mails()).toEqual([expect.stringContaining("now disabled")]);
    expect(rig.prompts()).toHaveLength(1);
  });
});
