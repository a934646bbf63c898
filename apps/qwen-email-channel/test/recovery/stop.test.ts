import { waitUntil } from "@mail/testkit";
import { describe, expect, it } from "vitest";
import { startChannel, stopWithSpooledReply } from "../support/channel.ts";

const ran = (rig) => rig.prompts().map((text) => /job (\w+)/.exec(text)[1]);
const after = (rig, parent, text) => rig.send({ text, inReplyTo: parent.messageId, references: [parent.messageId] });

/** Stops with "job one" finished within the grace, and the later jobs of its thread still queued. */
async function stopWithQueue(rig, ...names) {
  const release = rig.stall(/job one/);
  const first = await rig.send("job one");
  await rig.prompted(/job one/);
  const queued = [];
  for (const name of names) queued.push(await after(rig, first, `job ${name}`));
  // A sender's mail is decided in order, so the answer to this one shows that the others are queued.
  await rig.ask("/help");
  const stopping = rig.stop();
  await new Promise(setImmediate);
  release();
  await stopping;
  return { first, queued };
}

it("lets a running turn finish, blocks the queued ones, and runs them in order after the restart", async () => {
  const rig = await startChannel();
  const { first, queued } = await stopWithQueue(rig, "two", "three", "four");
  expect(ran(rig)).toEqual(["one"]);
  expect(rig.state()).toMatchObject({ pending: [], queued: [{ uid: 2 }, { uid: 3 }, { uid: 4 }] });
  await rig.start();
  await rig.answerTo(queued.at(-1));
  await rig.settle();
  expect(ran(rig)).toEqual(["one", "two", "three", "four"]);
  for (const mail of [first, ...queued])
    expect(rig.answersTo(mail)).toMatchObject([{ text: expect.stringMatching(/^Echo/) }]);
});

it("keeps a turn that it cuts off in pending, tells its sender once, and holds the mail behind it", async () => {
  const rig = await startChannel();
  rig.stall(/job one/);
  const running = await rig.send("job one");
  await rig.prompted(/job one/);
  const behind = await after(rig, running, "job two");
  await rig.ask("/help");
  await rig.stop();
  expect(rig.state().pending).toEqual([1]);
  await expect(rig.start()).rejects.toThrow(/"pending".*: 1\n/);

  await rig.restart({ onInterrupted: "notify" });
  const notice = await rig.answerTo(behind, /held/);
  await rig.settle();
  expect(rig.answersTo(running).map(({ text }) => text)).toEqual([expect.stringContaining("was interrupted")]);
  expect(ran(rig)).toEqual(["one"]);
  await rig.reply(notice, "/confirm");
  await rig.answerTo(behind, /^Echo/);
});

it("holds an accepted mail behind a cut turn, also when an unproven copy of it is held already", async () => {
  const rig = await startChannel({ onInterrupted: "notify" });
  rig.stall(/job one/);
  const running = await rig.send("job one");
  await rig.prompted(/job one/);
  const fields = { text: "job two", messageId: "<two@client.example>", inReplyTo: running.messageId };
  await rig.ask({ ...fields, verdict: false });
  const behind = await rig.send(fields);
  await rig.ask("/help");
  await rig.restart();
  await rig.reply(await rig.answerTo(behind, /earlier task in this thread/), "/confirm");
  expect((await rig.answerTo(behind, /^(?!This task is held)/)).text).toMatch(/^Echo/);
  expect(ran(rig)).toEqual(["one", "two"]);
});

it("sends a reply after the restart that the server would not take before it", async () => {
  const { rig, task } = await stopWithSpooledReply();
  await rig.start();
  await rig.answerTo(task);
  await rig.settle();
  expect([ran(rig), rig.answersTo(task).length]).toEqual([["one"], 1]);
});

describe.each([
  { change: "is gone", apply: (imap, uid) => imap.expunge(uid) },
  // The mail after it takes over its number.
  { change: "has another UIDVALIDITY", apply: (imap, uid) => imap.expunge(uid).then(imap.resetUidValidity) },
])("a mail that $change", ({ apply }) => {
  it("does not run from the queue, and its sender is asked to resend it", async () => {
    const rig = await startChannel();
    const { queued } = await stopWithQueue(rig, "two");
    await apply(rig.imap, 2);
    await rig.start();
    expect((await rig.answerTo(queued[0])).text).toMatch(/no longer in.*send it again/s);
    await rig.settle();
    expect(ran(rig)).toEqual(["one"]);
    expect(rig.state().queued).toEqual([]);
  });

  it("does not run when it is confirmed, and nor does another in its place", async () => {
    const rig = await startChannel();
    const held = await rig.send({ text: "job held", verdict: false });
    const notice = await rig.answerTo(held);
    await rig.ask({ text: "job forged", verdict: false });
    await rig.stop();
    await apply(rig.imap, 1);
    await rig.start();
    await rig.reply(notice, "/confirm");
    await rig.answerTo(held, /no longer in.*send it again/s);
    expect(ran(rig)).toEqual([]);
  });
});

it("keeps replies in the spool while outboundPending is full, and sends them once it is reconciled", async () => {
  const rig = await startChannel({}, { smtp: { fault: (stage) => (stage === "data" ? "drop" : undefined) } });
  for (let count = 0; count < 64; count++) await rig.send(`job n${count}`);
  await rig.logged(/outboundPending holds 64 .*reconciled/);
  rig.smtp.fault = undefined;
  const waiting = await rig.send("job last");
  await waitUntil(() => rig.state().spool.length === 1);
  await rig.stop();
  expect(rig.state().outboundPending).toHaveLength(64);
  expect(rig.answersTo(waiting)).toEqual([]);

  await rig.start({ onInterrupted: "notify" });
  await rig.answerTo(waiting, /^Echo/);
  await rig.settle();
  expect(rig.smtp.received.filter(({ text }) => text.startsWith("Echo"))).toHaveLength(65);
  expect(ran(rig)).toHaveLength(65);
});

it("recovers with /clear from a turn that never ends", async () => {
  const rig = await startChannel();
  const { prompt } = rig.agent;
  rig.agent.prompt = (id, text) => (text.includes("wedged") ? new Promise(() => {}) : prompt.call(rig.agent, id, text));
  const wedged = await rig.send("wedged");
  await expect.poll(() => rig.state().pending).toEqual([1]);
  await rig.ask({ text: "/clear", inReplyTo: wedged.messageId });
  await rig.answerTo(wedged, /cancelled/);
  expect((await rig.ask({ text: "next", inReplyTo: wedged.messageId })).text).toContain("Echo");
});
