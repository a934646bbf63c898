import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StubBridge, scratchDirectory } from "@mail/testkit";
import { describe, expect, it } from "vitest";
import { plugin } from "../../src/entry/mail.ts";
import { NAME, startChannel, stopWithSpooledReply } from "../support/channel.ts";

const ran = (rig) => rig.prompts().map((text) => /job (\w+)/.exec(text)[1]);
const changed = (changes) => (text) => JSON.stringify({ ...JSON.parse(text), ...changes });

it.each([
  { damage: "is cut short", change: (text) => text.slice(0, 60), cause: /not valid JSON/ },
  { damage: "is empty", change: () => "", cause: /not valid JSON/ },
  { damage: "has a UID as text", change: changed({ pending: ["1"] }), cause: /pending\[0\]/ },
  { damage: "has a claim above the cursor", change: changed({ pending: [9] }), cause: /above "lastUid"/ },
  { damage: "has lost an array", change: changed({ outboundPending: undefined }), cause: /outboundPending/ },
  { damage: "is of a newer format", change: changed({ version: 2 }), cause: /newer release/ },
])("does not start on state that $damage, and touches nothing", async ({ change, cause }) => {
  const rig = await startChannel({ onInterrupted: "notify" });
  await rig.ask("job one");
  await rig.stop();
  const good = readFileSync(rig.statePath, "utf8");
  writeFileSync(rig.statePath, change(good));
  const files = () => readdirSync(rig.directory, { recursive: true });
  const before = files();
  const waiting = await rig.send("job two");

  const { message } = await rig.start().catch((error) => error);
  expect(message).toContain(rig.statePath);
  expect(message).toMatch(cause);
  await rig.stop();
  expect(readFileSync(rig.statePath, "utf8")).toBe(change(good));
  expect(files()).toEqual(before);

  writeFileSync(rig.statePath, good);
  await rig.start();
  await rig.answerTo(waiting);
  expect(ran(rig)).toEqual(["one", "two"]);
});

it("does not take state that it cannot read for a first start", async () => {
  const rig = await startChannel();
  await rig.stop();
  rmSync(rig.statePath);
  // Unlike a file's mode, this stops root too.
  mkdirSync(rig.statePath);
  await expect(rig.start()).rejects.toThrow(`${rig.statePath} cannot be read`);
  expect(statSync(rig.statePath).isDirectory()).toBe(true);
});

it("starts a new baseline when the state is deleted, and sends nothing that it had spooled", async () => {
  const { rig, task: spooled } = await stopWithSpooledReply();
  await rig.send("job skipped");
  rmSync(rig.statePath);
  await rig.start();
  await rig.ask("job new");
  await rig.settle();
  expect(rig.log()).toContain("mail up to UID 2 is skipped");
  expect(ran(rig)).toEqual(["one", "new"]);
  expect(rig.answersTo(spooled)).toEqual([]);
});

it("removes old attachment folders before new work", async () => {
  const rig = await startChannel();
  await rig.stop();
  const attachments = join(rig.directory, "attachments");
  mkdirSync(join(attachments, "old"), { recursive: true });
  writeFileSync(join(attachments, "old", "1.txt"), "left behind");
  const task = await rig.send({ text: "job", attachments: [{ filename: "new.log", content: "new" }] });
  rig.agent.answer = () => readdirSync(attachments, { recursive: true }).sort().join(" ");
  await rig.start();
  expect((await rig.answerTo(task)).text.trim()).toMatch(/^([\w-]{36}) \1\/1\.log$/);
});

describe.each([
  { move: "moving cwd", away: () => [{ cwd: scratchDirectory() }, NAME] },
  { move: "renaming the channel", away: () => [{}, "other-name"] },
])("$move away and back", ({ away }) => {
  it("reruns nothing, and runs what came in between", async () => {
    const rig = await startChannel();
    const elsewhere = away();
    const home = await rig.send("job home");
    await rig.answerTo(home);
    await rig.restart(...elsewhere);
    const there = await rig.send("job there");
    await rig.answerTo(there);
    await rig.imap.deliver(home.raw);
    await rig.ask("/help");
    await rig.stop();

    await rig.send("job between");
    await rig.imap.deliver(there.raw);
    await rig.start();
    await rig.ask("job back");
    await rig.restart(...elsewhere);
    await rig.ask("job again");
    expect(ran(rig).sort()).toEqual(["again", "back", "between", "home", "there"]);
  });

  it("is refused while the first channel still follows the mailbox", async () => {
    const rig = await startChannel();
    const [changes, name] = away();
    const second = plugin.createChannel(name, { ...rig.entry, ...changes }, new StubBridge());
    await expect(second.connect()).rejects.toThrow(/another/i);
    await rig.ask("job once");
    expect(ran(rig)).toEqual(["once"]);
  });

  it("does not rerun a task that was interrupted elsewhere", async () => {
    const rig = await startChannel();
    await rig.restart(...away());
    rig.stall(/job cut/);
    await rig.send("job cut");
    await rig.prompted(/job cut/);
    await rig.restart();
    await rig.ask("job back");
    expect(ran(rig)).toEqual(["cut", "back"]);
    expect(rig.log()).toMatch(/has \d unfinished mails/);
  });

  it("runs a task once that was still queued elsewhere", async () => {
    const rig = await startChannel({ sessionScope: "single", onInterrupted: "notify" });
    const elsewhere = away();
    await rig.restart(...elsewhere);
    rig.stall(/job cut/);
    await rig.send("job cut");
    await rig.prompted(/job cut/);
    const queued = await rig.send("job queued");
    await rig.ask("/help");
    await rig.restart();
    await rig.ask("job back");
    await rig.restart(...elsewhere);
    await rig.answerTo(queued);
    await rig.ask("job again");
    expect(ran(rig)).toEqual(["cut", "back", "queued", "again"]);
  });

  it("runs a task once that is held in one place and proven in the other", async () => {
    const rig = await startChannel();
    const fields = { text: "job once", messageId: "<once@client.example>" };
    const notice = await rig.ask({ ...fields, verdict: false });
    await rig.restart(...away());
    const copy = await rig.send(fields);
    await rig.answerTo(copy, /^Echo/);
    await rig.restart();
    await rig.reply(notice, "/confirm");
    await rig.answerTo(copy, /already been handled/);
    expect(ran(rig)).toEqual(["once"]);
  });
});
