import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testCertificates } from "@mail/testkit";
import { probeFolder } from "@mail/uid-cursor";
import { YOU } from "qwen-email-channel/test-support/mail";
import { expect, test } from "vitest";
import { NAME, prepare } from "./rig.ts";
import { readJson } from "./steps.ts";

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
  const { settled, remaining, sendersToTell } = await rig.json(["reconcile", "--uid", "5", "--message-id", "b@x"]);
  expect(settled).toMatchObject([{ uid: 5 }, { messageId: "<b@x>" }]);
  expect(sendersToTell).toEqual([]);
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

test("status tells apart all that waits, and the work that no mail began", async () => {
  const rig = await prepare();
  rig.configure();
  const thread = (subject) => ({ sender: YOU, threadId: "t", parent: "<a@x>", references: [], subject });
  const part = { number: 2, total: 3, subject: "[PATCH 2/3] Rename" };
  await rig.writeState({
    queued: [
      { uid: 1, note: { stage: "accepted", thread: thread("Next") } },
      { uid: 2, note: { stage: "gathering", thread: thread("Series"), part } },
      { uid: 3, passedOver: true, note: { stage: "passed-over", thread: thread("Stale") } },
      { uid: 4, passedOver: true },
    ],
    unattended: [{ kind: "background task", label: "npm test", thread: thread("Tests") }],
    history: [
      { at: "2026-01-05T10:00:00.000Z", work: 'The scheduled job "backup" failed', sender: YOU, subject: "Nightly" },
    ],
  });
  expect(await rig.json(["status"])).toMatchObject({
    queued: [{ uid: 1 }],
    seriesParts: [{ uid: 2, ...part }],
    passedOver: [{ uid: 3, subject: "Stale" }, { uid: 4 }],
    unattended: [{ kind: "background task", label: "npm test", sender: YOU }],
  });
  const { stdout } = await rig.run(["status"]);
  expect(stdout).toContain(`rest of their series:\n  UID 2 from ${YOU}: [PATCH 2/3] Rename`);
  expect(stdout).toContain(`The background task "npm test", in the thread of ${YOU}: Tests`);
  expect(stdout).toMatch(/came to nothing:\n.*The scheduled job "backup" failed.*Nightly/);
  expect(stdout).not.toMatch(/undefined|Interrupted/);
});

test("status still reports when a repository is gone", async () => {
  const rig = await prepare();
  rig.configure({ isolation: "worktree" });
  expect(await rig.run(["status"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("not in a git repository"),
  });
});
