import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { channelEntry, createHost, scratchDirectory, startModel, waitUntil } from "@mail/testkit";
import { parse } from "jsonc-parser";
import { EXTENSION, script } from "qwen-email-channel/test-support/host";
import { startMail, YOU } from "qwen-email-channel/test-support/mail";
import { onTestFinished } from "vitest";

export const NAME = "agent-mail";
const COMMAND = join(EXTENSION, "dist", "qwen-mail.js");
const testkit = createRequire(createRequire(import.meta.url).resolve("@mail/testkit"));

/** Starts the built command. */
export function startCommand(args, { input = "", env = {}, cwd = undefined } = {}) {
  const child = spawn(process.execPath, [COMMAND, ...args], { env, cwd });
  const run = { child, stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (chunk) => {
      run[name] += chunk;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  onTestFinished(() => child.kill());
  run.ended = once(child, "close").then(([code]) => ({ ...run, code, output: run.stdout + run.stderr }));
  return run;
}

export const runCommand = (args, options = {}) => startCommand(args, options).ended;

/** The command on a terminal of its own, which util-linux's `script` provides. */
function startInTerminal(args, { env, cwd }) {
  const line = `stty cols 200 rows 50; "$NODE" "$COMMAND" ${args.join(" ")}`;
  const options = { cwd, env: { ...env, NODE: process.execPath, COMMAND } };
  const child = spawn("script", ["--quiet", "--command", line, "/dev/null"], options);
  onTestFinished(() => child.kill());
  const screen = [];
  child.stdout.on("data", (chunk) => screen.push(chunk));
  const shown = () => Buffer.concat(screen).toString();
  return {
    ended: once(child, "close"),
    async answer(question, keys) {
      await waitUntil(
        () => shown().includes(question),
        undefined,
        () => `"${question}" in:\n${shown()}`,
      );
      child.stdin.write(keys);
    },
  };
}

/** A home with mail servers and the real `qwen` on its PATH. */
export async function prepare({ version = "stable", installed = false, imap = {}, smtp = {} } = {}) {
  const [mail, model] = await Promise.all([startMail(imap, smtp), startModel(script)]);
  const bin = scratchDirectory();
  symlinkSync(join(dirname(testkit.resolve(`qwen-${version}/package.json`)), "cli-entry.js"), join(bin, "qwen"));
  const env = { PATH: `${bin}:${dirname(process.execPath)}:/usr/bin:/bin` };
  const host = await createHost({ version, model, env, extension: installed ? EXTENSION : undefined });
  onTestFinished(() => host.close().then(() => Promise.all([mail.close(), model.close()])));
  const settingsPath = join(host.home, "settings.json");
  const inHome = (options) => ({ cwd: host.workspace, ...options, env: { ...host.env, ...options?.env } });
  const rig = {
    ...mail,
    host,
    settingsPath,
    entry: channelEntry(mail.imap, mail.smtp, [YOU]),
    settings: () => parse(readFileSync(settingsPath, "utf8")),
    configure: (changes = {}) => host.writeSettings({ channels: { [NAME]: { ...rig.entry, ...changes } } }),
    start: (args, options) => startCommand(args, inHome(options)),
    startInTerminal: (args) => startInTerminal(args, inHome()),
    run: (args, options) => rig.start(args, options).ended,
    json: async (args, options) => JSON.parse((await rig.run([...args, "--json"], options)).stdout),
    async startChannel() {
      const qwen = host.start({ name: NAME });
      await qwen.ready();
      return qwen;
    },
    async writeState(fields) {
      const { directory } = await rig.json(["status"]);
      mkdirSync(directory, { recursive: true });
      const path = join(directory, "state.json");
      const empty = {
        version: 1,
        uidValidity: "1",
        lastUid: 9,
        pending: [],
        outboundPending: [],
        recent: [],
        routes: [],
      };
      writeFileSync(path, JSON.stringify({ ...empty, ...fields }));
      return path;
    },
  };
  return rig;
}
