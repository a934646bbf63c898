import { globSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { waitUntil } from "@mail/testkit";
import { expect, it } from "vitest";
import { startCrashRig } from "./crash-rig.ts";

/** Resolves when the agent has the task, which it will never finish. */
async function sendStalling(rig, fields) {
  await rig.life.order({ kind: "stall", atRun: 1 });
  const task = await rig.send(fields);
  await rig.life.stalled;
  return task;
}

/** Kills the channel with one task in the agent, and the answer to another on the wire. */
async function crashInBoth(rig) {
  rig.smtp.fault = (stage) => (stage === "data" ? "hang" : undefined);
  const answered = await rig.send({ text: "TASK sent" });
  const onWire = await rig.smtp.waitFor();
  const running = await sendStalling(rig, { text: "TASK cut", attachments: [{ filename: "a.txt", content: "a" }] });
  await rig.life.end("SIGKILL");
  rig.smtp.fault = undefined;
  return { answered, onWire, running };
}

const attachmentsOf = (rig) => globSync(join(dirname(rig.statePath()), "attachments", "*", "*"));
const texts = (mails) => mails.map(({ text }) => text.trim());

it("halts with the path, the UIDs and the Message-IDs, until both arrays are emptied by hand", async () => {
  const rig = await startCrashRig();
  const { onWire, running } = await crashInBoth(rig);
  const path = rig.statePath();
  const crashed = readFileSync(path, "utf8");
  await rig.send({ text: "TASK next" });

  expect(await rig.restart("halt")).toBe("refused");
  expect(rig.life.output).toContain(path);
  expect(rig.life.output).toMatch(new RegExp(`"pending".*: ${running.uid}\n`));
  expect(rig.life.output).toContain(onWire.messageId);
  expect(readFileSync(path, "utf8")).toBe(crashed);
  expect(attachmentsOf(rig)).toHaveLength(1);

  const empty = (key) =>
    writeFileSync(path, readFileSync(path, "utf8").replace(RegExp(`("${key}": )\\[.*\\]`), "$1[]"));
  empty("pending");
  expect(await rig.restart("halt")).toBe("refused");
  empty("outboundPending");
  expect(await rig.restart("halt")).toBe("done");
  expect(attachmentsOf(rig)).toEqual([]);
  await rig.settle();
  expect(rig.ran()).toEqual(["sent", "cut", "next"]);
  await rig.life.end("SIGKILL");
  expect(await rig.restart("halt")).toBe("done");
  await rig.settle();
  expect(texts(rig.answersTo(running))).toEqual([expect.stringMatching(/interrupted.*not rerun/s)]);
  const others = rig.smtp.received.filter(({ inReplyTo }) => inReplyTo !== running.messageId);
  expect(texts(others)).toEqual(["Done sent", "Done next"]);
});

it("with notify, tells each sender once, keeps a history and starts", async () => {
  const rig = await startCrashRig();
  const { answered, onWire, running } = await crashInBoth(rig);
  expect(await rig.restart("notify")).toBe("done");
  await rig.settle();
  await rig.life.end("SIGKILL");
  expect(await rig.restart("halt")).toBe("done");
  await rig.send({ text: "TASK next" });
  await rig.settle();

  expect(rig.ran()).toEqual(["sent", "cut", "next"]);
  expect(texts(rig.answersTo(running))).toEqual([expect.stringMatching(/interrupted.*not rerun/s)]);
  expect(texts(rig.answersTo(answered))).toEqual(["Done sent", expect.stringContaining("not sent again")]);
  expect(rig.state().history).toMatchObject([{ uid: running.uid }, { messageId: onWire.messageId }]);
});

it("tells a sender once, wherever a second crash cuts the recovery", async () => {
  const rig = await startCrashRig();
  rig.smtp.fault = (stage, { raw }) => (stage === "data" && raw.includes("Done") ? "drop" : undefined);
  // Three writes for the task's notice, and as many for the answer's.
  for (let point = 1; point <= 12; point++) {
    const answered = await rig.send({ text: `TASK sent${point}` });
    await waitUntil(() => rig.life.output.includes("ended uncertain"));
    const running = await sendStalling(rig, { text: `TASK cut${point}` });
    await rig.life.end("SIGKILL");
    rig.life = rig.nextLife();
    await rig.life.order({ kind: "crash", atPoint: point });
    await rig.restart("notify");
    await rig.settle();
    await rig.life.end("SIGKILL");
    await rig.restart("notify");
    await rig.settle();
    expect(rig.answersTo(running).length, `point ${point}`).toBeLessThanOrEqual(1);
    expect(rig.answersTo(answered).length, `point ${point}`).toBeLessThanOrEqual(2);
  }
}, 300_000);

it.each(["halt", "notify"])("with %s, runs the queue in order and holds what was behind the cut turn", async (mode) => {
  const rig = await startCrashRig({ sessionScope: "single" });
  const running = await sendStalling(rig, { text: "TASK cut" });
  const first = await rig.send({ text: "TASK first" });
  const behind = await rig.followUp(running, "TASK behind");
  await rig.followUp(first, "TASK second");
  await rig.send({ text: "TASK third" });
  await waitUntil(() => rig.state().queued.length === 4);
  expect(rig.state().pending).toEqual([running.uid]);
  await rig.life.end("SIGKILL");

  rig.life = rig.nextLife();
  await rig.startAndReconcile(rig.life, mode);
  await rig.settle();
  expect(rig.ran()).toEqual(["cut", "first", "second", "third"]);
  const [notice] = rig.answersTo(behind);
  expect(notice.text).toContain("earlier task in this thread was interrupted");

  await rig.life.end("SIGKILL");
  await rig.restart("halt");
  await rig.reply(notice, "/confirm");
  await rig.reply(notice, "/confirm");
  await rig.settle();
  expect(rig.ran().slice(4)).toEqual(["behind"]);
});

it("refuses a second owner, and leaves the first undisturbed", async () => {
  const rig = await startCrashRig();
  const second = rig.nextLife();
  expect(await rig.start(second, "notify")).toBe("refused");
  expect(second.output).toContain(`${dirname(rig.statePath())} is in use by another running process`);
  await second.end("SIGKILL");
  const task = await rig.send({ text: "TASK one" });
  await rig.settle();
  expect(texts(rig.answersTo(task))).toEqual(["Done one"]);
  expect(await rig.start(rig.nextLife(), "notify")).toBe("refused");
});
