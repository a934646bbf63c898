// In each of these cases a person waits for an answer.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { composeMail, scratchDirectory, startRelay } from "@mail/testkit";
import { describe, expect, it } from "vitest";
import { prepareChannel, startChannel } from "../support/channel.ts";
import { COLLEAGUE, YOU } from "../support/mail.ts";

const ran = (rig) => rig.prompts().map((text) => /job (\w+)/.exec(text)[1]);
const texts = (mails) => mails.map(({ text }) => text);

describe.each([
  { change: "another cwd", apply: (rig) => rig.start({ cwd: scratchDirectory() }) },
  { change: "another channel name", apply: (rig) => rig.start({}, "other-name") },
  { change: "a new UIDVALIDITY", apply: (rig) => rig.imap.resetUidValidity().then(() => rig.start()) },
])("a baseline after $change", ({ apply }) => {
  it("asks each proven sender once to resend what was never read, and never runs it", async () => {
    const rig = await startChannel();
    const finished = await rig.send({ subject: "Finished", text: "job finished" });
    await rig.answerTo(finished);
    await rig.stop();
    await rig.imap.deliver(finished.raw);
    await rig.send({ subject: "First unread", text: "job first" });
    const last = await rig.send({ subject: "Second unread", text: "job second" });
    const theirs = await rig.send({ from: COLLEAGUE, subject: "Theirs", text: "job theirs" });
    await rig.send({ subject: "Forged", text: "job forged", verdict: false });
    await apply(rig);

    const notice = await rig.answerTo(last);
    expect(notice.text).toMatch(/skipped 2 tasks.*resend.*\n {4}First unread\n {4}Second unread\s*$/s);
    expect((await rig.answerTo(theirs)).text).toMatch(/skipped 1 task .*\n {4}Theirs\s*$/s);
    await rig.restart();
    await rig.ask("job new");
    await rig.settle();
    expect(ran(rig)).toEqual(["finished", "new"]);
    expect(texts(rig.smtp.received).filter((text) => text.includes("skipped"))).toHaveLength(2);
  });
});

it("makes a backlog wait for a slow agent, reads the commands behind it, and turns a newcomer away", async () => {
  const rig = await startChannel();
  await rig.stop();
  const backlog = await Promise.all(
    Array.from({ length: 60 }, (_, index) => composeMail({ from: YOU, text: `job n${index}` })),
  );
  await rig.imap.deliver(backlog.map(({ raw }) => raw));
  const help = await rig.send("/help");
  const resume = rig.stall();
  await rig.start();
  await rig.answerTo(help);
  expect((await rig.ask("job late")).text).toContain("busy");
  resume();
  for (const mail of backlog) expect((await rig.answerTo(mail)).text).toMatch(/^Echo/);
  expect(ran(rig)).toHaveLength(60);
});

describe("a task that never reached the agent", () => {
  it("waits for a session, says so when asked, and runs once there is one", async () => {
    const rig = await startChannel();
    const { newSession } = rig.agent;
    rig.agent.newSession = () => Promise.reject(new Error("Not connected to ACP agent"));
    const task = await rig.send("job one");
    await rig.logged(/UID 1 .* waits for a session/);
    expect(rig.state().pending).toEqual([]);
    expect((await rig.ask({ text: "/status", inReplyTo: task.messageId })).text).toContain("open a session");
    rig.agent.newSession = newSession;
    expect((await rig.answerTo(task)).text).toMatch(/^Echo/);
  });

  it("is told that it did not run when its files cannot be written", async () => {
    const rig = await startChannel();
    writeFileSync(join(rig.directory, "attachments"), "in the way");
    const { text } = await rig.ask({ text: "job one", attachments: [{ filename: "a.txt", content: "a" }] });
    expect(text).toContain("did not run");
    expect(text).not.toContain("partly done");
    expect(rig.prompts()).toEqual([]);
  });
});

it("starts while the IMAP server is away, unless it is the first start", async () => {
  const rig = await prepareChannel();
  const relay = await startRelay({ port: rig.imap.port });
  const viaRelay = { imapPort: relay.port };
  await relay.refuse(true);
  await expect(rig.start(viaRelay)).rejects.toThrow(/IMAP/);
  await relay.refuse(false);
  await rig.restart(viaRelay);
  await rig.stop();
  await relay.refuse(true);
  const task = await rig.send("job one");
  await rig.start(viaRelay);
  await rig.logged(/Reconnecting/);
  await relay.refuse(false);
  await rig.answerTo(task, /^Echo/);
  await relay.close();
});

it("sends an answer's text once without its files when a server refuses those, and says where they are", async () => {
  const fault = (stage, { raw }) =>
    stage === "data" && raw.includes("filename=index.js")
      ? { code: 552, message: "5.7.0 Its content presents a potential security issue" }
      : undefined;
  const rig = await startChannel({}, { smtp: { fault } });
  writeFileSync(join(rig.workspace, "index.js"), "export {};");
  rig.agent.answer = () => "Here it is.\n\n[FILE: index.js]";
  const task = await rig.send("send me index.js");
  const answer = await rig.answerTo(task);
  await rig.settle();
  expect(answer.text).toContain(join(rig.workspace, "index.js"));
  expect(answer).toMatchObject({ attachments: [], text: expect.stringContaining("Here it is.") });
  expect(rig.answersTo(task)).toHaveLength(1);
});

it("holds a large unproven mail on its start alone, and runs all of it once it is confirmed", async () => {
  const rig = await startChannel({ maxTextLength: 100 });
  const html = `<p>job large</p>${"<p>filler words</p>".repeat(40_000)}`;
  const task = await rig.send({ html, verdict: false, attachments: [{ filename: "a.txt", content: "the file" }] });
  const notice = await rig.answerTo(task);
  expect(notice.text).toMatch(/held.*job large.*only its start was read/s);
  await rig.reply(notice, "/confirm");
  expect((await rig.answerTo(task, /^Echo/)).text).toMatch(/"a\.txt".*"rest-of-mail\.txt"\. It has been saved/s);
});
