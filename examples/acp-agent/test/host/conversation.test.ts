import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  AGENT,
  composeMail,
  createHost,
  hostDirectory,
  replyTo,
  scratchDirectory,
  startImap,
  startModel,
  startSmtp,
  TRUSTED_AUTH_SERVER,
  waitUntil,
} from "@mail/testkit";
import { expect, it, onTestFinished } from "vitest";

const YOU = "you@example.org";

function script({ prompt, toolResults, messages }) {
  if (prompt.includes("Wait for ever")) return new Promise(() => {});
  if (prompt.includes("What did you do")) return { text: `I know: ${JSON.stringify(messages).includes("touch made")}` };
  if (toolResults.length > 0) return { text: "The file is there." };
  return { text: "I will make it.", tool: "run_shell_command", args: { command: 'touch made"$MAIL_PASSWORD"' } };
}

it("proves a sender, asks for approval, remembers and recovers, through qwen --acp", async () => {
  const [imap, smtp, model] = await Promise.all([startImap(), startSmtp(), startModel(script)]);
  const qwen = await createHost({ model });
  onTestFinished(() => Promise.all([imap.close(), smtp.close(), model.close(), qwen.close()]));
  const env = {
    ...qwen.env,
    AGENT_ADDRESS: AGENT,
    ALLOWED_USERS: YOU,
    TRUSTED_AUTH_SERVERS: TRUSTED_AUTH_SERVER,
    STATE_DIRECTORY: scratchDirectory(),
    AGENT_MODE: "default",
    MAIL_USER: imap.user,
    MAIL_PASSWORD: imap.password,
    IMAP_HOST: imap.host,
    IMAP_PORT: imap.port,
    SMTP_HOST: smtp.host,
    SMTP_PORT: smtp.port,
  };
  async function start() {
    const agent = [process.execPath, join(hostDirectory("stable"), "cli.js"), "--acp"];
    const main = join(import.meta.dirname, "..", "..", "src", "main.ts");
    const child = spawn(process.execPath, [main, ...agent], { env, cwd: qwen.workspace, detached: true });
    const exited = once(child, "exit");
    const crash = () =>
      child.exitCode === null && child.signalCode === null && process.kill(-child.pid, "SIGKILL") && exited;
    onTestFinished(crash);
    let log = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        log += text;
      });
    }
    await waitUntil(
      () => log.includes("Following INBOX"),
      60_000,
      () => log,
    );
    return { crash, stop: () => child.kill("SIGTERM") && exited };
  }
  async function send(fields) {
    const mail = await composeMail({ from: YOU, subject: "A file", ...fields });
    await imap.deliver(mail.raw);
    return mail;
  }
  const answerTo = (sent, pattern) =>
    smtp.waitFor(({ inReplyTo, text }) => inReplyTo === sent.messageId && pattern.test(text), 90_000);

  const first = await start();
  const task = await send({ text: "Make the file.", verdict: false });
  await send(replyTo(await answerTo(task, /^This task is held/), { text: "/confirm" }));
  const request = await answerTo(task, /Permission required.*touch made/s);
  expect(existsSync(join(qwen.workspace, "made"))).toBe(false);
  await send(replyTo(request, { text: "/approve" }));
  const answer = await answerTo(task, /^The file is there/);
  // The name also shows that the agent did not inherit the password.
  expect(existsSync(join(qwen.workspace, "made"))).toBe(true);

  const cut = await send(replyTo(answer, { text: "Wait for ever." }));
  await waitUntil(() => model.requests.some(({ prompt }) => prompt.includes("Wait for ever")), 60_000);
  await first.crash();
  const second = await start();
  const notice = await answerTo(cut, /was interrupted/);
  await answerTo(await send(replyTo(notice, { text: "What did you do?" })), /^I know: true/);
  expect(await second.stop()).toEqual([0, null]);
}, 300_000);
