import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { startChannel } from "../support/channel.ts";
import { PNG } from "../support/image.ts";
import { COLLEAGUE, YOU } from "../support/mail.ts";

/** Makes the agent read the files that its prompt names, while they exist. */
function readFiles(rig) {
  const files = {};
  rig.agent.answer = ({ text }) => {
    for (const [, name, path] of text.matchAll(/User sent a file "(.*)"\. It has been saved to: (.*)/g)) {
      files[name] = { path, content: readFileSync(path, "utf8"), mode: statSync(path).mode & 0o777 };
    }
    return "An answer";
  };
  return files;
}

it("gives the new text with its sender and subject, and the instructions once", async () => {
  const rig = await startChannel({ instructions: "Answer in French." });
  rig.agent.answer = () => "An answer";
  const answer = await rig.ask({ subject: "Fix the build", html: "<p>It is <b>red</b>.</p>" });
  await rig.askInReply(answer, "And the tests.\n\nSent from my iPhone");
  const [first, second] = rig.prompts();
  expect(first).toMatch(/\[FILE: path\].*Answer in French\..*Subject: Fix the build\n\nIt is red\.$/s);
  expect(second).toBe(`Mail from: ${YOU}\nSubject: Re: Fix the build\n\nAnd the tests.`);
});

it("runs a task that is written in the subject alone", async () => {
  const rig = await startChannel();
  expect((await rig.ask({ subject: "Run the tests", text: "" })).text).toMatch(/\n\nRun the tests/);
});

it("hands over images as input, and other files by private paths that end with the task", async () => {
  const rig = await startChannel();
  const files = readFiles(rig);
  const attachments = [
    { filename: "shot.png", content: PNG },
    { filename: "../../$(id) a.log", content: "the log" },
  ];
  await rig.ask({ text: "look", attachments });
  const [file] = Object.values(files);
  expect(rig.agent.prompts[0].options.images).toEqual([{ data: PNG.toString("base64"), mimeType: "image/png" }]);
  expect(file).toMatchObject({
    content: "the log",
    mode: 0o600,
    path: expect.stringMatching(/attachments\/[\w-]+\/2\.log$/),
  });
  expect(existsSync(dirname(file.path))).toBe(false);
});

it("names what it left out, and still runs the rest", async () => {
  const rig = await startChannel({ maxAttachmentBytes: 100 });
  const files = readFiles(rig);
  const small = Array.from({ length: 17 }, (_, index) => ({ filename: `f${index}.txt`, content: "x" }));
  const invitation = { filename: "invite.ics", contentType: "text/calendar", content: "BEGIN:VCALENDAR" };
  await rig.ask({ text: "go", attachments: [{ filename: "big.bin", content: "x".repeat(101) }, invitation, ...small] });
  expect(Object.keys(files)).toHaveLength(16);
  for (const name of ["big.bin", "invite.ics", "f16.txt"]) expect(rig.prompts()[0]).toContain(`Left out: "${name}"`);
});

it("puts text past the limit in a file, without splitting a character", async () => {
  const rig = await startChannel({ maxTextLength: 10 });
  const files = readFiles(rig);
  await rig.ask("123456789😀 and the rest");
  expect(rig.prompts()[0]).toMatch(/\n123456789\n\n\[The text is cut here/);
  expect(files["rest-of-mail.txt"].content).toBe("😀 and the rest");
});

it("keeps a long signature out of the prompt, but in a file", async () => {
  const rig = await startChannel();
  const files = readFiles(rig);
  const signature = [
    "Ann Example",
    "Head of Builds, Example Ltd",
    ...Array(4).fill("1 Long Street, Exampleton, Exampleshire, EX1 2MP"),
  ];
  await rig.ask(`Fix it.\n\n-- \n${signature.join("\n")}`);
  expect(rig.prompts()[0]).not.toContain("Head of Builds");
  expect(files["signature.txt"].content).toContain("Head of Builds");
});

it("never reads an attached message as a command", async () => {
  const rig = await startChannel();
  const files = readFiles(rig);
  const content = "From: x@example.net\r\nSubject: Old\r\n\r\n/clear\r\n";
  await rig.ask({
    subject: "",
    text: "",
    attachments: [{ filename: "old.eml", contentType: "message/rfc822", content }],
  });
  expect(Object.values(files)[0].content).toContain("/clear");
});

describe("quoted history", () => {
  it("stays out when it is our own mail, also after a restart", async () => {
    const rig = await startChannel();
    const files = readFiles(rig);
    const answer = await rig.ask("first");
    await rig.askInReply(answer, "second");
    expect(files).toEqual({});
    await rig.restart();
    await rig.askInReply(answer, "third");
    expect(files).toEqual({});
    expect(rig.prompts().join()).not.toContain("An answer");
  });

  it("gives the prompt what the sender typed into it, and only that", async () => {
    const rig = await startChannel();
    const files = readFiles(rig);
    const { messageId } = await rig.ask("first");
    const outlook = `From: ${rig.entry.address}\nSent: Monday, January 4, 2027 9:00 AM\nTo: ${YOU}\nSubject: Re: Task\n\nAn\nanswer`;
    await rig.ask({ subject: "Re: Task", inReplyTo: messageId, text: `Thanks, go on.\n\n${outlook}` });
    expect(files).toEqual({});
    await rig.ask({ subject: "Re: Task", inReplyTo: messageId, text: `Go on.\n\n${outlook}\nbut keep the old API` });
    expect(rig.prompts().at(-1)).toMatch(/Go on\.\n\n\[Found in the quote.*\n> .*answer\nbut keep the old API$/);
    expect(files).toEqual({});
  });

  it("arrives as a file when someone else wrote in between", async () => {
    const rig = await startChannel();
    const files = readFiles(rig);
    const answer = await rig.ask("first");
    const theirs = { ...answer, messageId: "<theirs@example.net>", from: COLLEAGUE, text: "Use tabs." };
    await rig.askInReply(theirs, "Do as they say.", { to: rig.entry.address });
    expect(files["quoted-history.txt"].content).toContain("Use tabs.");
  });
});

describe("commands", () => {
  const BANNER = "CAUTION: This email originated from outside of the organization. Do not click links.";

  it.each(["/STATUS", "／ｓｔａｔｕｓ", "/status\n\nSent from my iPhone", `${BANNER}\n\n/status\n\nThanks,\nAnn`])(
    "reads %j above quoted history",
    async (text) => {
      const rig = await startChannel();
      const status = await rig.askInReply(await rig.ask("hello"), text);
      expect(status.text).toContain("Session: active\nAccess: allowlist\nChannel: agent-mail");
      expect(rig.prompts()).toHaveLength(1);
    },
  );

  it("lists only what works by mail", async () => {
    const rig = await startChannel({ operators: [YOU] });
    rig.agent.availableCommands.push({ name: "theme", description: "Pick colours" });
    const [yours, theirs] = [await rig.ask("/help"), await rig.ask({ from: COLLEAGUE, text: "/help" })];
    expect(yours.text).toMatch(/\/cancel.*\/approve/s);
    expect(yours.text).not.toContain("/theme");
    expect(theirs.text).not.toContain("/approve");
  });

  it.each([
    "/status returns a 500",
    "/reset password\nfails",
    "/etc/hosts is wrong",
    "/api is slow",
    "!ls",
    "remember: use tabs",
  ])("runs %j as a task", async (text) => {
    const rig = await startChannel();
    rig.agent.availableCommands.push({ name: "compress", description: "" });
    await rig.ask(text);
    expect(rig.prompts()[0]).toContain(`Subject: Task\n\n${text}`);
  });

  it("passes an agent's command on bare, and keeps the instructions for the next prompt", async () => {
    const rig = await startChannel({ instructions: "Be brief." });
    rig.agent.availableCommands.push({ name: "review", description: "" });
    await rig.askInReply(await rig.ask("/Review src/a.ts\n\nSent from my iPhone"), "thanks");
    expect(rig.prompts()).toEqual(["/review src/a.ts", expect.stringContaining("Be brief.")]);
  });

  it("clears one's own thread unasked, and tells each task that it ends", async () => {
    const rig = await startChannel();
    rig.stall(/slow/);
    const running = await rig.send("slow");
    await rig.prompted(/slow/);
    const inThread = { inReplyTo: running.messageId };
    const queued = await rig.send({ text: "private words", ...inThread });
    await expect.poll(() => rig.state().queued.at(-1)?.note?.counted).toBe(true);
    expect((await rig.ask({ text: "/clear", ...inThread })).text).toContain("Session cleared");
    for (const mail of [running, queued]) await rig.answerTo(mail, /cancelled by \/clear/);
    await rig.ask({ text: "afresh", ...inThread });
    expect(new Set(rig.agent.prompts.map(({ sessionId }) => sessionId)).size).toBe(2);
    expect(rig.log() + rig.prompts()).not.toContain("private words");
  });

  it("cancels a task whose session is still opening", async () => {
    const rig = await startChannel();
    const opening = Promise.withResolvers();
    const { newSession } = rig.agent;
    rig.agent.newSession = (...args) => opening.promise.then(() => newSession.apply(rig.agent, args));
    const task = await rig.send("never mind");
    await rig.ask({ text: "/cancel", inReplyTo: task.messageId });
    opening.resolve();
    await rig.answerTo(task, /cancelled/);
    expect(rig.prompts()).toEqual([]);
    expect((await rig.ask({ text: "after all", inReplyTo: task.messageId })).text).toContain(
      "You are working by email",
    );
  });

  it("says when text below a command was not read", async () => {
    const rig = await startChannel();
    expect((await rig.ask("/new\n\nNow write the tests.")).text).toContain("Only the command was read");
    expect((await rig.ask("/who")).text).toMatch(/^Channel: agent-mail\nWorkspace: .*\nSession: none\s*$/);
  });

  it("answers /btw in one mail", async () => {
    const rig = await startChannel();
    rig.agent.btw = async (sessionId, question) => ({ sessionId, answer: `About ${question}` });
    expect((await rig.askInReply(await rig.ask("hello"), "/btw progress?")).text.trim()).toBe("About progress?");
  });
});

describe("dispatch", () => {
  it("runs a thread's mails in order, and another thread's meanwhile", async () => {
    const rig = await startChannel();
    const resume = rig.stall(/first/);
    const first = await rig.send("first");
    const second = await rig.send({ text: "second", inReplyTo: first.messageId });
    await rig.ask("other");
    expect(rig.prompts().join()).not.toContain("second");
    resume();
    await rig.answerTo(second);
    expect(rig.smtp.received.slice(1).map(({ inReplyTo }) => inReplyTo)).toEqual([first.messageId, second.messageId]);
  });

  it("steers: the new mail replaces the running turn, and each gets one mail", async () => {
    const rig = await startChannel({ dispatchMode: "steer" });
    rig.stall(/first/);
    const first = await rig.send("first");
    await rig.prompted(/first/);
    expect((await rig.ask({ text: "second", inReplyTo: first.messageId })).text).toMatch(/was cancelled.*second/s);
    expect(rig.answersTo(first).map(({ text }) => text)).toEqual([expect.stringContaining("newer mail replaced it")]);
  });

  it("steers: a queued mail that a newer one replaces never runs", async () => {
    const rig = await startChannel({ dispatchMode: "steer" });
    rig.stall(/first/);
    const windingDown = Promise.withResolvers();
    const { cancelSession } = rig.agent;
    rig.agent.cancelSession = (id) => windingDown.promise.then(() => cancelSession.call(rig.agent, id));
    const first = await rig.send("first");
    await rig.prompted(/first/);
    const second = await rig.send({ text: "second", inReplyTo: first.messageId });
    const third = await rig.send({ text: "third", inReplyTo: first.messageId });
    await rig.ask({ text: "/status", inReplyTo: first.messageId });
    windingDown.resolve();
    await rig.answerTo(third, /Echo/);
    expect((await rig.answerTo(second)).text).toContain("a newer mail replaced it. It did not run.");
    expect(rig.prompts().join()).not.toContain("second");
  });

  it("shares one session under single, and answers each sender in their own thread", async () => {
    const rig = await startChannel({ sessionScope: "single" });
    const code = "```py\nif x:\n    y()\n```";
    const [yours, theirs] = [await rig.ask(code), await rig.ask({ from: COLLEAGUE, text: "mine" })];
    expect(rig.agent.sessions).toHaveLength(1);
    expect(rig.prompts()[0]).toContain(code);
    expect([yours.recipients, theirs.recipients]).toEqual([[YOU], [COLLEAGUE]]);
    expect((await rig.ask("/clear")).text).toContain("/clear confirm");
    expect((await rig.ask("/clear Confirm")).text).toContain("Session cleared");
  });
});
