import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { channelEntry, createHost, imapKinds, startModel } from "@mail/testkit";
import { startMail, YOU } from "./mail.ts";

export const EXTENSION = join(import.meta.dirname, "..", "..", "extension");

/** "RUN command", "TOOL name {args}", "FAIL" and "WAIT" in a mail direct the model. Anything else is echoed. */
export function script({ prompt, toolResults, signal }) {
  if (toolResults.length > 0) return { text: `Tool result: ${toolResults.at(-1)}` };
  const [, command] = /^RUN (.*)/m.exec(prompt) ?? [];
  if (command) return { tool: "run_shell_command", args: { command } };
  const [, tool, args] = /^TOOL (\w+) (.*)/m.exec(prompt) ?? /Call (\w+) again.*\n\n(.*)/.exec(prompt) ?? [];
  if (tool) return { tool, args: JSON.parse(args) };
  if (/^FAIL$/m.test(prompt)) return { status: 400 };
  if (/^WAIT$/m.test(prompt))
    return new Promise((resolve) => signal.addEventListener("abort", () => resolve({ text: "" })));
  return { text: `Echo: ${prompt}` };
}

/** The real `qwen` with the bundled extension installed, on Dovecot where there is one, and a scripted model. */
export async function startHost({
  version = "stable",
  mode = "start",
  entry = {},
  settings = {},
  extension = EXTENSION,
  env: extraEnv = {},
  workspaces = [],
  prepare = (_workspace) => {},
} = {}) {
  const [mail, model] = await Promise.all([startMail({ kind: imapKinds.at(-1) }), startModel(script)]);
  const base = {
    ...channelEntry(mail.imap, mail.smtp, [YOU]),
    imapPassword: "$AGENT_IMAP_PASSWORD",
    smtpPassword: "$AGENT_SMTP_PASSWORD",
    ...entry,
  };
  const env = { AGENT_IMAP_PASSWORD: mail.imap.password, AGENT_SMTP_PASSWORD: mail.smtp.password, ...extraEnv };
  const host = await createHost({ version, model, env, settings, extension });
  prepare(host.workspace);
  const rig = {
    ...mail,
    model,
    host,
    qwen: undefined,
    async start(changes = {}) {
      host.writeSettings({ channels: { "agent-mail": { ...base, ...changes } } });
      rig.qwen = host.start({ mode, workspaces });
      await rig.qwen.ready();
    },
    async restart(changes) {
      await rig.qwen.stop();
      await rig.start(changes);
    },
    close: () => host.close().then(() => Promise.all([mail.close(), model.close()])),
  };
  await rig.start().catch((error) => rig.close().then(() => Promise.reject(error)));
  return rig;
}

/** The processes below `root` that speak the agent protocol. */
export function agentsOf(root) {
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" });
  const rows = [...table.matchAll(/^ *(\d+) +(\d+) (.*)/gm)].map(([, pid, ppid, args]) => [+pid, +ppid, args]);
  const tree = new Set([root]);
  for (const member of tree) for (const [pid, parent] of rows) if (parent === member) tree.add(pid);
  return rows.filter(([pid, , args]) => tree.has(pid) && / --(experimental-)?acp\b/.test(args)).map(([pid]) => pid);
}
