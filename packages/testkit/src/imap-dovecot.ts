import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { ImapFlow } from "imapflow";
import { dovecotConfig, mailOwner } from "./dovecot-config.ts";
import type { ImapServer, ImapSettings } from "./imap-types.ts";
import { createMaildir } from "./maildir.ts";
import { atExit, freePort, LOOPBACK, removeDirectory, scratchDirectory, signalProcess, waitUntil } from "./support.ts";

export const DOVECOT = "/usr/sbin/dovecot";

async function launch(configFile: string, logFile: string): Promise<() => Promise<void>> {
  const master = spawn(DOVECOT, ["-F", "-c", configFile], { stdio: ["ignore", "ignore", "pipe"], detached: true });
  const exited = once(master, "exit");
  // Dovecot's own shutdown takes a second or more, and the mail is thrown away anyhow.
  const kill = () => master.pid && signalProcess(-master.pid, "SIGKILL");
  const forget = atExit(kill);
  let errors = "";
  master.stderr.on("data", (chunk) => {
    errors += chunk;
  });
  await waitUntil(() => {
    if (master.exitCode !== null) throw new Error(`Dovecot did not start: ${errors}`);
    return existsSync(logFile) && readFileSync(logFile, "utf8").includes("starting up");
  });
  return async () => {
    if (forget()) kill();
    await exited;
  };
}

export async function startDovecot(settings: ImapSettings): Promise<ImapServer> {
  const { user, password, tls, certificate } = settings;
  const root = scratchDirectory();
  const port = await freePort();
  const owner = mailOwner();
  const files = {
    "dovecot.conf": dovecotConfig(root, port, owner, settings),
    "cert.pem": certificate.cert,
    "key.pem": certificate.key,
    passwd: `${user.toLowerCase()}:{PLAIN.BASE64}${Buffer.from(password).toString("base64")}\n`,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, name), content);
  // Under root, Dovecot's processes run as other users.
  chmodSync(root, 0o755);
  chmodSync(join(root, "passwd"), 0o644);
  const maildir = createMaildir(join(root, "mail"), owner);
  const configFile = join(root, "dovecot.conf");
  const stop = await launch(configFile, join(root, "log"));

  async function inInbox<T>(readOnly: boolean, action: (client: ImapFlow) => Promise<T>): Promise<T> {
    const { ImapFlow } = await import("imapflow");
    const client = new ImapFlow({
      host: LOOPBACK,
      port,
      secure: tls === "implicit",
      auth: { user, pass: password },
      // A test may have asked for a bad certificate.
      tls: { rejectUnauthorized: false },
      logger: false,
    });
    try {
      await client.connect();
      await client.mailboxOpen("INBOX", { readOnly });
      return await action(client);
    } finally {
      client.close();
    }
  }

  async function cutConnections(): Promise<void> {
    const { stdout } = await promisify(execFile)("doveadm", ["-c", configFile, "-f", "json", "who", "-1"]);
    const sessions: { pid: string }[] = JSON.parse(stdout);
    for (const { pid } of sessions) signalProcess(Number(pid), "SIGKILL");
  }

  return {
    host: "localhost",
    port,
    user,
    password,
    deliver: (raw) => maildir.deliver([raw].flat()),
    async expunge(uid) {
      await inInbox(false, (client) => client.messageDelete(String(uid), { uid: true }));
    },
    async flags() {
      const mails = await inInbox(true, (client) => client.fetchAll("1:*", { flags: true }, { uid: true }));
      return Object.fromEntries(
        mails.map(({ uid, flags }) => [uid, [...(flags ?? [])].filter((flag) => flag !== "\\Recent")]),
      );
    },
    async resetUidValidity() {
      await cutConnections();
      maildir.renumber();
      // A client may have come back in between, and seen the old numbers.
      await cutConnections();
    },
    cutConnections,
    async close() {
      await stop();
      removeDirectory(root);
    },
  };
}
