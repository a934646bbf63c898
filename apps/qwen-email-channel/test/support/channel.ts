import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setDefaultCACertificates } from "node:tls";
import { channelEntry, StubBridge, scratchDirectory, testCertificates, waitUntil } from "@mail/testkit";
import { onTestFinished, vi } from "vitest";
import { plugin } from "../../src/entry/mail.ts";
import { parseSettings } from "../../src/settings/parse.ts";
import { stateDirectory } from "../../src/state/location.ts";
import { COLLEAGUE, startMail, YOU } from "./mail.ts";

export const NAME = "agent-mail";

/** Our channel in this process, on real mail servers, with an instant agent that echoes. Not yet started. */
export async function prepareChannel(settings = {}, { imap = {}, smtp = {} } = {}) {
  setDefaultCACertificates([(await testCertificates()).ca]);
  const mail = await startMail(imap, smtp);
  vi.stubEnv("QWEN_HOME", scratchDirectory());
  let output = "";
  const stderr = vi.spyOn(process.stderr, "write").mockImplementation((text) => {
    output += text;
    return true;
  });
  const workspace = scratchDirectory();
  const entry = { ...channelEntry(mail.imap, mail.smtp, [YOU, COLLEAGUE]), cwd: workspace, ...settings };
  const directory = stateDirectory(parseSettings(NAME, entry));

  const rig = {
    ...mail,
    entry,
    workspace,
    directory,
    statePath: join(directory, "state.json"),
    agent: new StubBridge(),
    channel: undefined,
    log: () => output,
    logged: (pattern) =>
      waitUntil(
        () => output.match(pattern),
        undefined,
        () => `${pattern} in:\n${output}`,
      ),
    state: () => JSON.parse(readFileSync(rig.statePath, "utf8")),
    prompts: () => rig.agent.prompts.map(({ text }) => text),
    prompted: (pattern) => waitUntil(() => rig.agent.prompts.find(({ text }) => pattern.test(text))),
    async start(changes = {}, name = NAME) {
      rig.channel = plugin.createChannel(name, { ...entry, ...changes }, rig.agent);
      await rig.channel.connect();
    },
    async stop() {
      await rig.channel?.disconnect();
      rig.agent.removeAllListeners();
    },
    async restart(changes, name) {
      await rig.stop();
      await rig.start(changes, name);
    },
    /** Makes the agent wait on prompts that match, until the returned function is called. */
    stall(pattern = /^/) {
      const { promise, resolve } = Promise.withResolvers();
      const { answer } = rig.agent;
      rig.agent.answer = async (turn) => {
        if (pattern.test(turn.text)) await promise;
        return answer(turn);
      };
      return resolve;
    },
    /** Resolves once all earlier mail from `from` is decided and every spooled reply has arrived. */
    async settle(from = YOU) {
      await mail.ask({ from, subject: "Settle", text: "/status" });
      await waitUntil(() => rig.state().spool.length + rig.state().outboundPending.length === 0);
      await mail.smtp.settled();
    },
  };
  onTestFinished(async ({ task }) => {
    await rig.stop();
    await mail.close();
    stderr.mockRestore();
    vi.unstubAllEnvs();
    if (task.result?.state === "fail") console.error(output);
  });
  return rig;
}

export async function startChannel(settings = {}, servers = {}) {
  const rig = await prepareChannel(settings, servers);
  await rig.start();
  return rig;
}

/** A stopped channel whose answer to "job one" is still spooled, and whose SMTP server would now take it. */
export async function stopWithSpooledReply() {
  const rig = await startChannel({}, { smtp: { fault: (stage) => (stage === "to" ? { code: 451 } : undefined) } });
  const task = await rig.send("job one");
  await rig.logged(/is not sent yet/);
  await rig.stop();
  rig.smtp.fault = undefined;
  return { rig, task };
}
