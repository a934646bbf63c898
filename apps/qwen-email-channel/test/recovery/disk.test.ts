import { open } from "node:fs/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startChannel } from "../support/channel.ts";

/** Makes a method of every open file fail, until the returned function is called. */
async function breakDisk({ method, code }) {
  const file = await open(import.meta.filename);
  await file.close();
  const error = Object.assign(new Error(`${code}: the disk failed`), { code });
  const spy = vi.spyOn(Object.getPrototypeOf(file), method).mockRejectedValue(error);
  onTestFinished(() => spy.mockRestore());
  // By the fourth try, a side effect that did not wait for its write would have happened.
  return { retried: () => expect.poll(() => spy.mock.calls.length).toBeGreaterThan(3), mend: () => spy.mockRestore() };
}

describe.each([
  { fault: "a full disk", method: "writev", code: "ENOSPC" },
  { fault: "a failed sync", method: "sync", code: "EIO" },
])("$fault", (fault) => {
  /** Breaks the disk when the agent's method is first called. */
  function breakAt(agent, name) {
    const original = agent[name];
    return new Promise((resolve) => {
      agent[name] = async (...args) => {
        agent[name] = original;
        resolve(await breakDisk(fault));
        return original.apply(agent, args);
      };
    });
  }

  it.each([
    { guarded: "the agent", at: "newSession", prompts: 0 },
    { guarded: "the send", at: "answer", prompts: 1 },
  ])("blocks $guarded until the disk is back", async ({ at, prompts }) => {
    const rig = await startChannel();
    const broken = breakAt(rig.agent, at);
    const task = await rig.send("job");
    const disk = await broken;
    await disk.retried();
    expect(rig.log()).toContain(fault.code);
    expect(rig.prompts()).toHaveLength(prompts);
    expect(rig.smtp.received).toEqual([]);

    disk.mend();
    await rig.answerTo(task, /^Echo/);
    await rig.settle();
    expect([rig.prompts().length, rig.answersTo(task).length]).toEqual([1, 1]);
  });

  it("loses no task to a stop that comes before the disk is back", async () => {
    const rig = await startChannel();
    const broken = breakAt(rig.agent, "newSession");
    const task = await rig.send("job");
    const disk = await broken;
    await disk.retried();
    await rig.stop();
    expect(rig.prompts()).toEqual([]);
    disk.mend();
    await rig.start();
    await rig.answerTo(task, /^Echo/);
  });
});
