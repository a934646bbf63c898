import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { composeMail, imapKinds, testCertificates, waitUntil } from "@mail/testkit";
import { describe, expect, it, vi } from "vitest";
import { NAME, prepareChannel, startChannel } from "../support/channel.ts";
import { COLLEAGUE, STRANGER, YOU } from "../support/mail.ts";

const { wrongName } = await testCertificates();

const redacted = (count) =>
  `${Array(count).fill("[redacted]").join(" ")}\n\nA password or key was taken out of this mail.`;

it("answers the sender alone, in plain text, marked as automatic", async () => {
  const rig = await startChannel();
  const others = { cc: STRANGER, headers: { "Reply-To": STRANGER } };
  const sent = await rig.send({ subject: "RE: Re: Build", text: `Send it to ${STRANGER}`, ...others });
  const answer = await rig.answerTo(sent);
  expect(answer).toMatchObject({
    recipients: [YOU],
    subject: "Re: Build",
    references: [sent.messageId, answer.messageId, sent.messageId],
    headers: { "auto-submitted": "auto-replied", "x-qwen-code-agent": "email-channel" },
  });
  expect(answer.headers["content-type"]).toMatch(/^text\/plain/);
});

it("keeps an encoded line break in a subject from making a header", async () => {
  const rig = await startChannel();
  const { raw, messageId } = await composeMail({ from: YOU, subject: "SUBJECT", text: "hi" });
  await rig.imap.deliver(raw.toString().replace("SUBJECT", `=?utf-8?Q?Hi=0D=0ABcc:_${STRANGER}?=`));
  const answer = await rig.answerTo({ messageId });
  expect(answer).toMatchObject({ recipients: [YOU], subject: `Re: Hi Bcc: ${STRANGER}` });
  expect(answer.headers.bcc).toBeUndefined();
});

it("continues a thread by either header, across a restart, and lets no other sender in", async () => {
  const rig = await startChannel();
  const answer = await rig.ask("start");
  await rig.ask({ text: "a", inReplyTo: answer.messageId });
  await rig.ask({ text: "b", references: [answer.messageId] });
  await rig.ask({ text: "c", inReplyTo: "<replaced@qq.example>", references: answer.references });
  await rig.askInReply(answer, "theirs", { from: COLLEAGUE });
  expect(rig.agent.sessions).toHaveLength(2);
  await rig.restart();
  await rig.ask({ text: "d", inReplyTo: answer.messageId });
  expect(rig.state().routes.map(({ sender }) => sender)).toEqual([COLLEAGUE, YOU]);
});

it("ends each turn in one mail: an empty answer, a model error, then a good one", async () => {
  const rig = await startChannel();
  const answers = [() => " ", () => Promise.reject(new Error("quota used up")), () => "fine"];
  rig.agent.answer = () => answers.shift()();
  const empty = await rig.ask("one");
  const texts = [empty, await rig.askInReply(empty, "two"), await rig.askInReply(empty, "three")].map(
    ({ text }) => text,
  );
  expect(texts).toEqual(
    [/nothing to say/, /failed.*quota used up/s, /^fine/].map((text) => expect.stringMatching(text)),
  );
  await rig.settle();
  expect(rig.smtp.received).toHaveLength(4);
  expect(rig.state().pending).toEqual([]);
});

it("lets no secret out in an answer, a subject, an error or the log", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-model-key-0123");
  const rig = await startChannel({ replyFormat: "html" }, { smtp: { password: "smtp-only-secret" } });
  const secrets = [rig.imap.password, rig.smtp.password, "sk-model-key-0123"];
  rig.agent.answer = ({ text }) =>
    text.includes("fail") ? Promise.reject(new Error(secrets.join())) : secrets.join(" ");
  const mails = [await rig.ask({ subject: secrets[0], text: "print" }), await rig.ask("fail")];
  const everything = rig.log() + mails.map(({ subject, text, html }) => subject + text + html);
  expect(mails[0].text.trim()).toBe(redacted(3));
  for (const secret of secrets) expect(everything).not.toContain(secret);
});

it("knows the model key wherever the host keeps it", async () => {
  const rig = await prepareChannel();
  const home = process.env.QWEN_HOME;
  const settings = {
    security: { auth: { apiKey: "key-in-settings" } },
    other: { apiKey: "$LLM" },
    modelProviders: { openai: [{ envKey: "MY_LLM" }] },
  };
  writeFileSync(join(home, "settings.json"), JSON.stringify(settings));
  writeFileSync(
    join(rig.workspace, ".env"),
    "DASHSCOPE_API_KEY=key-in-dotenv\nLLM=key-by-reference\nMY_LLM=key-under-envkey",
  );
  await rig.start();
  rig.agent.answer = () => {
    writeFileSync(join(home, "oauth_creds.json"), JSON.stringify({ access_token: "key-just-renewed" }));
    return "key-in-settings key-in-dotenv key-under-envkey key-just-renewed key-by-reference";
  };
  expect((await rig.ask("print")).text.trim()).toBe(redacted(5));
});

it("knows the keys in a .env above a linked workspace, as Windows saves it", async () => {
  const rig = await prepareChannel();
  const [service, cwd] = [join(rig.workspace, "services", "api"), join(process.env.QWEN_HOME, "link")];
  mkdirSync(service, { recursive: true });
  symlinkSync(service, cwd);
  writeFileSync(join(process.env.QWEN_HOME, "settings.json"), JSON.stringify({ other: { apiKey: "$LLM" } }));
  writeFileSync(join(rig.workspace, ".env"), "\ufeffLLM=key-by-reference\r\nOPENAI_API_KEY=key-from-above\r\n");
  await rig.start({ cwd });
  rig.agent.answer = () => "key-by-reference key-from-above";
  expect((await rig.ask("print")).text.trim()).toBe(redacted(2));
});

describe("results", () => {
  it("carry a diff that git applies", async () => {
    const rig = await startChannel();
    const line = `\t${"long é ".repeat(300)}`;
    writeFileSync(join(rig.workspace, "a.txt"), "\nold\n");
    rig.agent.answer = () => `--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n \n-old\n+${line}\n`;
    execFileSync("git", ["apply"], { cwd: rig.workspace, input: (await rig.ask("patch")).text, stdio: "pipe" });
    expect(readFileSync(join(rig.workspace, "a.txt"), "utf8")).toBe(`\n${line}\n`);
  });

  it("carry workspace files to operators only, and never a secret", async () => {
    const rig = await startChannel({ operators: [YOU], approvalMode: "auto" });
    writeFileSync(join(rig.workspace, "report.txt"), "all green");
    writeFileSync(join(rig.workspace, "leak.txt"), rig.imap.password);
    rig.agent.answer = () => `Done.\n[FILE: report.txt]\n[FILE: leak.txt]\n[FILE: ${rig.statePath}]`;
    const [yours, theirs] = [await rig.ask("report"), await rig.ask({ from: COLLEAGUE, text: "report" })];
    expect(yours.attachments.map(({ filename, content }) => [filename, String(content)])).toEqual([
      ["report.txt", "all green"],
    ]);
    expect(yours.text.match(/Not attached/g)).toHaveLength(2);
    expect(theirs).toMatchObject({ attachments: [], text: expect.stringContaining("operators only") });
  });

  it("are retried across a restart with the file as the agent made it", async () => {
    const rig = await startChannel({}, { smtp: { fault: (stage) => (stage === "to" ? { code: 451 } : undefined) } });
    const path = join(rig.workspace, "out.txt");
    writeFileSync(path, "as made");
    rig.agent.answer = () => "[FILE: out.txt]";
    const sent = await rig.send("go");
    await rig.logged(/is not sent yet.*451/);
    writeFileSync(path, "changed since");
    await rig.stop();
    rig.smtp.fault = undefined;
    await rig.start();
    expect(String((await rig.answerTo(sent)).attachments[0].content)).toBe("as made");
    expect(rig.prompts()).toHaveLength(1);
  });

  it("get an HTML part when asked", async () => {
    const rig = await startChannel({ replyFormat: "html" });
    rig.agent.answer = () => "**Done** <script>x</script>";
    const { text, html } = await rig.ask("go");
    expect(text).toContain("**Done**");
    expect(html).toMatch(/<strong[^>]*>Done<\/strong> &lt;script&gt;/);
  });
});

describe("when SMTP fails", () => {
  it("keeps a refused answer and sends one notice without its content", async () => {
    const fault = (stage, { raw }) => (stage === "data" && raw.includes("Echo") ? { code: 554 } : undefined);
    const rig = await startChannel({}, { smtp: { fault } });
    const notice = await rig.ask("my words");
    const [, path] = await rig.logged(/ended refused.*kept in (\S+\.eml)/);
    expect(notice.text).toMatch(/could not be delivered/);
    expect(notice.text).not.toContain("my words");
    expect(readFileSync(path, "utf8")).toContain("Echo");
  });

  it("sends no notice about a notice", async () => {
    const fault = (stage, { address }) => (stage === "to" && address === COLLEAGUE ? { code: 550 } : undefined);
    const rig = await startChannel({}, { smtp: { fault } });
    await rig.send({ from: COLLEAGUE, text: "go" });
    await rig.logged(/ended refused[\s\S]*ended refused/);
    await rig.settle();
    expect(rig.log().match(/ended refused/g)).toHaveLength(2);
  });

  it("tells the sender once when a delivery report names an answer", async () => {
    const rig = await startChannel();
    const sent = await rig.send("go");
    const answer = await rig.answerTo(sent);
    await rig.settle();
    const report = [
      "From: MAILER-DAEMON@example.org",
      'Content-Type: multipart/report; report-type=delivery-status; boundary="b"',
      "\r\n--b\r\nContent-Type: message/delivery-status\r\n",
      `Final-Recipient: rfc822; ${YOU}\r\nAction: failed\r\nStatus: 5.2.3`,
      `--b\r\nContent-Type: text/rfc822-headers\r\n\r\nMessage-ID: ${answer.messageId}\r\n\r\n--b--\r\n`,
    ].join("\r\n");
    await rig.imap.deliver([report, report]);
    await rig.answerTo(sent, /could not be delivered/);
    await rig.settle();
    expect(rig.answersTo(sent)).toHaveLength(2);
  });

  it("goes on after an uncertain send, which stays on record and is not repeated", async () => {
    const fault = (stage, { raw }) => (stage === "data" && raw.includes("cut") ? "drop" : undefined);
    const rig = await startChannel({}, { smtp: { fault } });
    rig.agent.answer = ({ text }) => text.split("\n").at(-1);
    const uncertain = await rig.ask("cut");
    await rig.askInReply(uncertain, "next");
    await expect.poll(() => rig.state().outboundPending).toEqual([uncertain.messageId]);
    expect(rig.smtp.received).toHaveLength(2);
  });

  it.each([
    ["no STARTTLS", { smtpSecure: false }, { tls: "none" }, /SMTP.*STARTTLS/],
    ["a wrong certificate", {}, { certificate: wrongName }, /SMTP.*certificate/],
  ])("never gives the password to a server with %s", async (_name, settings, smtp, message) => {
    const rig = await startChannel(settings, { smtp });
    await rig.send("go");
    await rig.logged(message);
    expect(rig.smtp.logins).toEqual([]);
  });

  it("makes only the stuck recipient's new tasks wait, and runs them in order afterwards", async () => {
    const fault = (stage, { address }) => (stage === "to" && address === COLLEAGUE ? { code: 451 } : undefined);
    const rig = await startChannel({ maxTasksPerHour: 1000 }, { imap: { kind: imapKinds.at(-1) }, smtp: { fault } });
    const backlog = await Promise.all(
      Array.from({ length: 100 }, () => composeMail({ from: COLLEAGUE, text: "/help" })),
    );
    await rig.imap.deliver(backlog.map(({ raw }) => raw));
    await waitUntil(() => rig.state().spool.length + rig.state().outboundPending.length === 100);
    const first = await rig.send({ from: COLLEAGUE, text: "waits 1" });
    const second = await rig.send({ from: COLLEAGUE, text: "waits 2", inReplyTo: first.messageId });
    await rig.send({ from: COLLEAGUE, text: "/status" });
    await rig.logged(/UID 103 .*\/status/);
    await rig.ask("unaffected");
    expect(rig.prompts()).toHaveLength(1);
    rig.smtp.fault = undefined;
    await rig.answerTo(second);
    expect(rig.prompts().map((prompt) => prompt.slice(-7))).toEqual(["ffected", "waits 1", "waits 2"]);
  });
});

describe("background results", () => {
  const context = (turnComplete, toolUseId) => ({
    taskId: "t",
    kind: "shell",
    status: "completed",
    turnId: "b",
    turnComplete,
    toolUseId,
  });

  it("make one mail in the saved thread, after the turn's own", async () => {
    const rig = await startChannel();
    const resume = rig.stall();
    const sent = await rig.send("start it");
    const { sessionId } = await rig.prompted(/start it/);
    rig.agent.emit("backgroundResponse", sessionId, "Checking.", context(false));
    rig.agent.emit("backgroundResponse", sessionId, "It passed.", context(true));
    resume();
    await rig.answerTo(sent, /passed/);
    expect(rig.answersTo(sent).map(({ text }) => text.trim().slice(-21))).toEqual([
      expect.stringMatching(/start it$/),
      "Checking.\n\nIt passed.",
    ]);
  });
});

describe("proactive mail", () => {
  const deliver = (rig, id) => rig.channel.deliverProactive({ channelName: NAME, type: "user", id }, "News");
  const push = (rig, chatId, threadId) =>
    rig.channel.pushProactive({ channelName: NAME, senderId: chatId, chatId, threadId }, "News");

  it("goes to listed addresses only", async () => {
    const rig = await startChannel({ proactiveRecipients: [STRANGER] });
    for (const id of [YOU, `${STRANGER}, ${YOU}`, `X <${STRANGER}>`]) {
      await expect(deliver(rig, id)).rejects.toMatchObject({
        disposition: "permanent",
        message: expect.stringContaining("proactiveRecipients"),
      });
    }
    await deliver(rig, STRANGER.toUpperCase());
    expect(await rig.smtp.waitFor()).toMatchObject({ recipients: [STRANGER], inReplyTo: undefined });
  });

  it("needs a known thread of that sender, and one that is not evicted", async () => {
    const rig = await startChannel(
      { proactiveRecipients: [YOU, COLLEAGUE], maxTasksPerHour: 1000 },
      { imap: { kind: imapKinds.at(-1) } },
    );
    const sent = await rig.send("mine");
    const answer = await rig.answerTo(sent);
    const { threadId } = rig.state().routes[0];
    await push(rig, YOU, threadId);
    await rig.answerTo(sent, /^News/);
    await expect(push(rig, COLLEAGUE, threadId)).rejects.toThrow(/unknown/);
    await expect(push(rig, YOU, "0".repeat(64))).rejects.toThrow(/unknown/);

    const others = await Promise.all(Array.from({ length: 256 }, () => composeMail({ from: COLLEAGUE, text: "x" })));
    await rig.imap.deliver(others.map(({ raw }) => raw));
    await waitUntil(() => rig.smtp.received.length === 258);
    await expect(push(rig, YOU, threadId)).rejects.toThrow(/no longer saved/);
    const restoring = await rig.reply(answer, "again");
    await rig.answerTo(restoring);
    await push(rig, YOU, threadId);
    await rig.answerTo(restoring, /^News/);
  });

  it("and spooled replies and queued tasks end when their sender leaves the allowlist", async () => {
    const rig = await prepareChannel({ proactiveRecipients: [COLLEAGUE] }, { smtp: { fault: () => ({ code: 421 }) } });
    await rig.start();
    await rig.send({ from: COLLEAGUE, text: "spooled" });
    await expect.poll(() => rig.state().spool).toHaveLength(1);
    const { newSession } = rig.agent;
    rig.agent.newSession = () => new Promise(() => {});
    await rig.send({ from: COLLEAGUE, text: "queued" });
    await expect.poll(() => rig.state().queued[0]?.note?.counted).toBe(true);
    await rig.stop();
    rig.agent.newSession = newSession;
    rig.smtp.fault = undefined;
    await rig.start({ allowedUsers: [YOU] });
    await rig.logged(/ended withdrawn/);
    await rig.logged(/UID 2 .*not run: not-allowed/);
    await expect(push(rig, COLLEAGUE, rig.state().routes[0].threadId)).rejects.toThrow(/no longer allowed/);
    await rig.settle();
    expect(rig.smtp.received.flatMap(({ recipients }) => recipients)).toEqual([YOU]);
    expect(rig.prompts()).toHaveLength(1);
  });
});
