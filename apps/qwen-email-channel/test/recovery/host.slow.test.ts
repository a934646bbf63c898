import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { waitUntil } from "@mail/testkit";
import { expect, it, onTestFinished } from "vitest";
import { agentsOf, startHost } from "../support/host.ts";

async function startWaiting(options) {
  const rig = await startHost(options);
  onTestFinished(async ({ task }) => {
    await rig.close();
    if (task.result?.state === "fail") console.error(rig.qwen.output());
  });
  const asked = () => rig.model.requests.filter(({ prompt }) => /^WAIT$/m.test(prompt));
  const task = await rig.send("a long job\nWAIT");
  await waitUntil(() => asked().length > 0, 90_000);
  const [statePath] = globSync(join(rig.host.home, "channels", "*", "email-*", "state.json"));
  return { rig, task, asked, statePath, state: () => JSON.parse(readFileSync(statePath, "utf8")) };
}

it.each(["start", "serve"])("under %s, answers a task whose agent is killed, and runs the next", async (mode) => {
  const { rig, task, asked, state } = await startWaiting({ mode });
  const agents = agentsOf(rig.qwen.pid);
  expect(agents).not.toEqual([]);
  for (const pid of agents) process.kill(pid, "SIGKILL");

  const failure = await rig.answerTo(task);
  expect(failure.text).toContain("The agent failed");
  expect((await rig.askInReply(failure, "same thread")).text).toMatch(/^Echo.*same thread/s);
  expect((await rig.ask("new thread")).text).toMatch(/^Echo.*new thread/s);
  expect(rig.answersTo(task)).toHaveLength(1);
  expect(asked()).toHaveLength(1);
  await expect.poll(() => state().pending).toEqual([]);
});

it.each(["start", "serve"])(
  "under %s, reports the claim straight after kill -9, and starts after the edit",
  async (mode) => {
    const { rig, asked, statePath, state } = await startWaiting({ mode });
    await rig.qwen.kill();
    const halted = rig.host.start({ mode });
    await halted.waitForOutput(/"pending" .*: 1\n.*"outboundPending" .*: none/);
    expect(halted.output()).toContain(statePath);
    if (mode === "start") expect(await halted.exited).not.toBe(0);
    else await halted.stop();

    writeFileSync(statePath, JSON.stringify({ ...state(), pending: [] }, null, 2));
    await rig.start();
    expect((await rig.ask("next")).text).toMatch(/^Echo/);
    expect(asked()).toHaveLength(1);
  },
);

const stops = {
  SIGTERM: (qwen) => qwen.stop(),
  // A terminal signals the whole group, so the agent ends at the same moment as the channel is told to.
  "Ctrl+C": (qwen) => process.kill(-qwen.pid, "SIGINT") && qwen.exited,
};

it.each(["start", "serve"].flatMap((mode) => Object.keys(stops).map((stop) => [mode, stop])))(
  "under %s, %s keeps the claim, tells its sender and holds the mail behind it",
  async (mode, stop) => {
    const { rig, task, asked, state } = await startWaiting({ mode });
    const behind = await rig.send({ text: "behind", inReplyTo: task.messageId });
    await rig.ask("/help");
    await stops[stop](rig.qwen);
    expect(state()).toMatchObject({ pending: [1], queued: [{ uid: 2 }] });
    // On a slow machine the notice may miss the stop's short grace, and leave with the next start.
    await rig.start({ onInterrupted: "notify" });
    await rig.answerTo(behind, /is held/);
    expect(rig.answersTo(task).map(({ text }) => text)).toEqual([expect.stringContaining("was interrupted")]);
    expect(asked()).toHaveLength(1);
  },
);
