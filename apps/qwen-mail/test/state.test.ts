import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testCertificates } from "@mail/testkit";
import { probeFolder } from "@mail/uid-cursor";
import { STRANGER, YOU } from "qwen-email-channel/test-support/mail";
import { expect, test } from "vitest";
import { NAME, prepare } from "./rig.ts";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

test("status and reconcile follow a real channel through a crash, without its password", async () => {
  const rig = await prepare({ installed: true });
  const { home, workspace, env } = rig.host;
  writeFileSync(join(home, ".env"), `BOX_PORT=${rig.imap.port}\nBOX_NAME=outranked\n`);
  writeFileSync(join(workspace, ".env"), "BOX_NAME=agent\n");
  rig.host.writeSettings({ settings: { env: { BOX_FOLDER: "INBOX" } } });
  const references = { imapPort: "$BOX_PORT", imapUser: `$\{BOX_NAME}@example.com`, folder: "$BOX_FOLDER" };
  rig.configure({ ...references, imapPassword: "$BOX_PASSWORD", smtpPassword: "$BOX_PASSWORD" });
  env.BOX_PASSWORD = rig.imap.password;
  const qwen = await rig.startChannel();
  delete env.BOX_PASSWORD;

  await rig.send({ from: STRANGER, text: "Hello" });
  await rig.send({ subject: "Slow job", text: "WAIT" });
  await expect.poll(async () => (await rig.json(["status"])).uncertain).toMatchObject([{ uid: 2, sender: YOU }]);
  const { stdout } = await rig.run(["status"]);
  expect(stdout).toContain(`UID 1 from ${STRANGER}: not-allowed`);
  expect(stdout).toContain("INBOX is read up to UID 2");
  expect(await rig.run(["reconcile", "--all"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is running"),
  });

  await qwen.kill();
  const path = join((await rig.json(["status"])).directory, "state.json");
  const before = readJson(path);
  expect((await rig.run(["reconcile"])).stdout).toContain(`UID 2 from ${YOU}: Slow job`);
  expect(readJson(path)).toEqual(before);
  expect((await rig.run(["reconcile", "--uid", "2"])).stdout).toContain("Next: qwen channel start agent-mail");
  expect(readJson(path)).toEqual({ ...before, pending: [] });
  env.BOX_PASSWORD = rig.imap.password;
  await rig.startChannel();
});

test("status shows held mail and refused replies", async () => {
  const rig = await prepare({ installed: true });
  rig.configure({ trustedAuthServers: [] });
  await rig.startChannel();
  rig.smtp.fault = (stage) => (stage === "data" ? { code: 554 } : undefined);
  await rig.send({ subject: "Unproven", text: "Hello" });
  await expect
    .poll(() => rig.json(["status"]))
    .toMatchObject({
      held: [{ uid: 1, sender: YOU, subject: "Unproven" }],
      undelivered: [{ to: YOU, outcome: "refused" }],
    });
  expect((await rig.run(["status"])).stdout).toMatch(/Held for.*Unproven.*refused: .*554.*\.eml/s);
});

test("reconcile looks bare UIDs up in the mailbox, and changes only what was chosen", async () => {
  const rig = await prepare();
  rig.configure();
  await rig.send({ subject: "Deploy", text: "Go" });
  const { ca } = await testCertificates();
  const { uidValidity } = await probeFolder({
    ...rig.imap,
    ca,
    secure: true,
    folder: "INBOX",
    credentials: async () => rig.imap,
  });
  const path = await rig.writeState({
    uidValidity,
    pending: [1, 5],
    outboundPending: ["<a@x>", "<b@x>"],
    future: { a: 1 },
  });
  const before = readJson(path);

  expect(await rig.run(["reconcile", "--uid", "1", "--uid", "7"])).toMatchObject({ code: 1 });
  expect(readJson(path)).toEqual(before);
  const { settled, remaining } = await rig.json(["reconcile", "--uid", "5", "--message-id", "b@x"]);
  expect(settled).toMatchObject([{ uid: 5 }, { messageId: "<b@x>" }]);
  expect(remaining).toMatchObject([{ uid: 1, sender: YOU, subject: "Deploy" }, { messageId: "<a@x>" }]);
  expect(readJson(path)).toEqual({ ...before, pending: [1], outboundPending: ["<a@x>"] });

  await rig.imap.resetUidValidity();
  expect((await rig.json(["reconcile"])).remaining[0]).toEqual({ uid: 1, uidValidity });
  rig.configure({ imapPassword: "$NOT_SET" });
  expect((await rig.json(["reconcile", "--all"])).settled).toHaveLength(2);
});

test("status shows the history as plain text", async () => {
  const rig = await prepare();
  rig.configure();
  await rig.writeState({ history: [{ at: "2026-01-05T10:00:00.000Z", uid: 3, sender: YOU, subject: "a\x1b[2J\nb" }] });
  expect((await rig.run(["status"])).stdout).toContain(`UID 3 from ${YOU}: a [2J b\n`);
});

test("a workspace's channels count only where the host trusts it", async () => {
  const { host, entry, run } = await prepare();
  mkdirSync(join(host.workspace, ".qwen"));
  writeFileSync(join(host.workspace, ".qwen", "settings.json"), JSON.stringify({ channels: { [NAME]: entry } }));
  expect((await run(["status"])).code).toBe(0);
  host.writeSettings({ settings: { security: { folderTrust: { enabled: true } } } });
  expect((await run(["status"])).stderr).toContain("qwen-mail init");
  writeFileSync(join(host.home, "trustedFolders.json"), JSON.stringify({ [host.workspace]: "TRUST_FOLDER" }));
  expect((await run(["status"])).code).toBe(0);
});

test("an unset variable never leads to another state folder", async () => {
  const rig = await prepare();
  rig.configure({ imapUser: "$BOX_USER" });
  expect(await rig.run(["status"])).toMatchObject({ code: 1, stderr: expect.stringContaining("$BOX_USER") });
});
