import dns from "node:dns/promises";
import { composeMail, createSigner, replyTo } from "@mail/testkit";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startChannel } from "../support/channel.ts";
import { COLLEAGUE, STRANGER, YOU } from "../support/mail.ts";

const UNPROVEN = { verdict: false };
const hold = async (rig, text = "deploy it", fields = {}) => {
  const task = await rig.send({ text, ...UNPROVEN, ...fields });
  return { task, notice: await rig.answerTo(task, /held/) };
};

describe("an unproven task", () => {
  it("says what would run, and runs once on /confirm, across a restart and a double delivery", async () => {
    const rig = await startChannel();
    const { task, notice } = await hold(rig, "deploy it", { attachments: [{ filename: "plan.txt", content: "x" }] });
    expect(notice.text).toMatch(/\/confirm.*deploy it.*plan\.txt.*DKIM/s);
    await rig.imap.deliver(task.raw);
    await rig.logged(/duplicate of a held mail/);
    await rig.restart();
    expect(rig.prompts()).toEqual([]);
    await rig.reply(notice, "/Confirm\n\nSent from my iPhone", UNPROVEN);
    await rig.answerTo(task, /^Echo/);
    expect((await rig.askInReply(notice, "/confirm", UNPROVEN)).text).toContain("already confirmed");
    await rig.imap.deliver(task.raw);
    await rig.settle();
    expect(rig.prompts()).toEqual([expect.stringMatching(/deploy it.*plan\.txt/s)]);
  });

  it("is confirmed by the token in the quoted text alone, or in the headers alone", async () => {
    const rig = await startChannel();
    const [first, second] = [await hold(rig, "one"), await hold(rig, "two")];
    await rig.reply({ ...first.notice, messageId: "<replaced@qq.example>", references: [] }, "/confirm", UNPROVEN);
    await rig.send({ text: "/confirm", inReplyTo: second.notice.messageId, ...UNPROVEN });
    for (const { task } of [first, second]) await rig.answerTo(task, /^Echo/);
    expect(rig.prompts()).toHaveLength(2);
  });

  it("is not confirmed by an automatic reply, another address, or a proven mail with no token", async () => {
    const rig = await startChannel();
    const { task, notice } = await hold(rig);
    await rig.reply(notice, "/confirm", { headers: { "Auto-Submitted": "auto-replied" } });
    expect((await rig.askInReply(notice, "/confirm", { from: COLLEAGUE })).text).toContain("nothing to confirm");
    expect((await rig.ask({ text: "/confirm", inReplyTo: task.messageId })).text).toContain("nothing to confirm");
    expect(rig.state().holds).toHaveLength(1);
    expect(rig.prompts()).toEqual([]);
  });

  it("is displaced by the sixth, and its late /confirm is told to resend", async () => {
    const rig = await startChannel();
    const { notice } = await hold(rig);
    for (let index = 0; index < 5; index++) await hold(rig);
    expect((await rig.askInReply(notice, "/confirm", UNPROVEN)).text).toMatch(/no longer held.*send it again/);
    expect(rig.log()).toMatch(/UID 1 .*displaced/);
  });

  it("is not held a second time when a copy lands right behind its /confirm", async () => {
    const rig = await startChannel();
    const { task, notice } = await hold(rig);
    const confirmation = await composeMail(replyTo(notice, { text: "/confirm", ...UNPROVEN }));
    await rig.imap.deliver([confirmation.raw, task.raw]);
    await rig.answerTo(task, /^Echo/);
    await rig.logged(/UID 3 .*not run: duplicate/);
    expect(rig.state().holds).toEqual([]);
  });

  it("says when text below its /confirm was not read, and no longer counts as not run", async () => {
    const rig = await startChannel();
    const { task, notice } = await hold(rig);
    await rig.reply(notice, "/confirm\n\nAlso update the README.", UNPROVEN);
    await rig.answerTo(task, /^Echo.*Only the command was read/s);
    expect(rig.state().skipped).toEqual([]);
  });

  it("is confirmed by the bare word too", async () => {
    const rig = await startChannel();
    const { task, notice } = await hold(rig);
    await rig.reply(notice, "Confirm", UNPROVEN);
    expect((await rig.answerTo(task, /^Echo/)).text).toContain("deploy it");
  });

  it("is dropped and logged after seven days", async () => {
    const rig = await startChannel();
    const { notice } = await hold(rig);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 7 * 86_400_000, shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    await rig.restart();
    await rig.logged(/UID 1 .*never confirmed/);
    expect((await rig.askInReply(notice, "/confirm", UNPROVEN)).text).toContain("no longer held");
  });

  it("does not run twice when a proven copy came first", async () => {
    const rig = await startChannel();
    const { task, notice } = await hold(rig);
    await rig.send({ text: "deploy it", messageId: task.messageId });
    await rig.answerTo(task, /^Echo/);
    await rig.reply(notice, "/confirm", UNPROVEN);
    await rig.answerTo(task, /did not run again/);
    expect(rig.prompts()).toHaveLength(1);
  });
});

it("keeps forged mail from flooding the person, changing their route or using their limit", async () => {
  const rig = await startChannel({ maxTasksPerHour: 2 });
  const real = await rig.send("real");
  await rig.answerTo(real);
  const { routes, recent } = rig.state();
  const forge = (text) => composeMail({ from: YOU, subject: "Forged", text, inReplyTo: real.messageId, ...UNPROVEN });
  const forged = await Promise.all(
    Array.from({ length: 60 }, (_, index) => forge(["rm -rf", "/clear", "/approve"][index % 3])),
  );
  await rig.imap.deliver(forged.map(({ raw }) => raw));
  await rig.logged(/UID 61 /);
  await expect.poll(() => rig.state().queued).toEqual([]);
  expect(rig.state()).toMatchObject({ routes, recent, holds: { length: 5 } });
  expect((await rig.ask("real again")).text).toContain("Echo");
  await rig.settle(COLLEAGUE);
  expect(rig.smtp.received.filter(({ subject }) => subject === "Re: Forged")).toHaveLength(20);
  expect(rig.prompts()).toHaveLength(2);
});

it("holds a reply to all outside the sender's threads, and runs one inside", async () => {
  const rig = await startChannel();
  const toAll = { text: "OK, go ahead", cc: STRANGER };
  expect((await rig.ask({ ...toAll, inReplyTo: "<request@example.net>" })).text).toMatch(/held.*other people/s);
  expect((await rig.askInReply(await rig.ask("mine"), toAll.text, toAll)).text).toContain("Echo");
});

it("never holds a command, not even before the agent has listed its own", async () => {
  const rig = await startChannel();
  expect((await rig.ask({ text: "/config tools.approvalMode=yolo", ...UNPROVEN })).text).toContain("was ignored");
  expect(rig.state().holds).toEqual([]);
});

describe("a reply to our mail", () => {
  it("proves /status, /help and /cancel, but neither a task nor /clear", async () => {
    const rig = await startChannel();
    const answer = await rig.ask("start");
    const texts = [];
    for (const text of ["/status", "/help", "/cancel", "/clear", "a task"])
      texts.push((await rig.askInReply(answer, text, UNPROVEN)).text);
    const expected = [/^Session: active/, /Commands/, /No request/, /no proof/, /is held/];
    expect(texts).toEqual(expected.map((text) => expect.stringMatching(text)));
    expect(rig.state().holds).toHaveLength(1);
  });

  it("cannot be used to take the real person's limit or route", async () => {
    const rig = await startChannel({ maxTasksPerHour: 2 });
    const answer = await rig.ask("start");
    for (let index = 0; index < 2; index++) await rig.askInReply(answer, "/status", { subject: "Forged", ...UNPROVEN });
    expect(rig.state().routes[0].subject).toBe("Task");
    expect((await rig.ask("real")).text).toContain("Echo");
  });

  it("proves a task under senderAuth reply, while a reply to one's own mail does not", async () => {
    const rig = await startChannel({ senderAuth: "reply" });
    const sent = await rig.send("start");
    expect((await rig.askInReply(await rig.answerTo(sent), "more", UNPROVEN)).text).toContain("Echo");
    expect((await rig.ask({ text: "forged", inReplyTo: sent.messageId, ...UNPROVEN })).text).toContain("held");
  });
});

it("trusts From under senderAuth off, and says so", async () => {
  const rig = await startChannel({ senderAuth: "off" });
  expect((await rig.ask({ text: "go", ...UNPROVEN })).text).toContain("Echo");
  expect(rig.log()).toMatch(/senderAuth is "off": From is trusted/);
});

it("believes no verdict unless its server is trusted", async () => {
  const rig = await startChannel({ trustedAuthServers: undefined });
  expect((await rig.ask("go")).text).toContain("held");
});

it("waits out slow DNS in order, without holding up another sender", async () => {
  const signer = createSigner("example.org");
  const resolveTxt = vi.spyOn(dns, "resolveTxt").mockReturnValue(new Promise(() => {}));
  onTestFinished(() => resolveTxt.mockRestore());
  const rig = await startChannel();
  const first = await signer.compose({ from: YOU, subject: "Task", text: "signed first" });
  await rig.imap.deliver(first.raw);
  const second = await rig.send({ text: "proven second", inReplyTo: first.messageId });
  await rig.ask({ from: COLLEAGUE, text: "meanwhile" });
  await rig.ask("/status");
  expect(rig.prompts()).toHaveLength(1);
  resolveTxt.mockImplementation(signer.resolveTxt);
  await rig.answerTo(second);
  expect(rig.prompts().map((prompt) => prompt.split("\n").at(-1))).toEqual([
    "meanwhile",
    "signed first",
    "proven second",
  ]);
});

describe("rights", () => {
  const OPEN = { privatePolicy: "open", allowedUsers: [YOU] };
  const fromStranger = (text) => ({ from: STRANGER, text, ...UNPROVEN });

  it("follows a mode that approves by itself for a stranger too, and denies what is still asked", async () => {
    const rig = await startChannel({ ...OPEN, approvalMode: "auto" });
    rig.agent.answer = async ({ askPermission }) => (await askPermission({ title: "rm -rf build" })).outcome.optionId;
    expect((await rig.ask(fromStranger("go"))).text).toMatch(/^cancel.*operator's approval.*rm -rf build/s);
    expect(rig.agent.sessions.map(({ options }) => options.approvalMode)).toEqual(["auto"]);
    expect(rig.log()).toContain("Approval mode: auto for everyone");
  });

  it("limits a stranger's /cancel when there is nothing to cancel", async () => {
    const rig = await startChannel({ ...OPEN, maxTasksPerHour: 1 });
    await rig.ask(fromStranger("/cancel"));
    await rig.send(fromStranger("/cancel"));
    await rig.logged(/UID 2 .*over the hourly limit/);
    await rig.settle();
    expect(rig.smtp.received.filter(({ recipients }) => recipients[0] === STRANGER)).toHaveLength(1);
  });

  it("still holds a mail that claims a listed address", async () => {
    const rig = await startChannel(OPEN);
    expect((await rig.ask({ text: "go", ...UNPROVEN })).text).toContain("held");
  });

  it("makes nobody an operator when nobody is listed, and follows an explicit approvalMode", async () => {
    const rig = await startChannel({ ...OPEN, allowedUsers: [], approvalMode: "auto-edit" });
    rig.agent.answer = async ({ askPermission }) => (await askPermission()).outcome.optionId;
    expect((await rig.ask("go")).text).toMatch(/^cancel/);
    expect(rig.agent.sessions[0].options.approvalMode).toBe("auto-edit");
  });

  it("keeps the agent's commands, ! and a shared session from non-operators", async () => {
    const rig = await startChannel({ ...OPEN, sessionScope: "single", dispatchMode: "steer" });
    rig.agent.availableCommands.push({ name: "config", description: "" });
    const resume = rig.stall(/yours/);
    const yours = await rig.send("yours");
    await rig.prompted(/yours/);
    for (const text of ["/cancel", "/clear confirm", "/loop list", "/btw secrets?"]) {
      expect((await rig.ask(fromStranger(text))).text).toContain("Only an operator");
    }
    const [bang, config] = [await rig.send(fromStranger("!id")), await rig.send(fromStranger("/config x=1"))];
    await expect.poll(() => rig.state().queued.filter(({ note }) => note?.counted)).toHaveLength(2);
    resume();
    await rig.answerTo(yours, /^Echo/);
    await rig.answerTo(bang, /^Echo: Mail from: stranger/);
    await rig.answerTo(config, /Only an operator/);
    expect(rig.prompts()).toHaveLength(2);
    expect(rig.agent.sessions[0].options.approvalMode).toBe("default");
  });
});
