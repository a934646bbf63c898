import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { STRANGER, YOU } from "qwen-email-channel/test-support/mail";
import { expect, test } from "vitest";
import { prepare } from "../rig.ts";
import { git, makeRepository, readJson } from "../steps.ts";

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
  expect((await rig.run(["reconcile", "--uid", "2"])).stdout).toMatch(
    /At the next start, you@example.org is told by mail.*Next: qwen channel start agent-mail/s,
  );
  expect(readJson(path)).toEqual({ ...before, pending: [] });
  env.BOX_PASSWORD = rig.imap.password;
  await rig.startChannel();
  await rig.smtp.waitFor(({ subject, text }) => subject.includes("Slow job") && /interrupted|stopped/.test(text));
});

test("status shows held mail and refused replies", async () => {
  const rig = await prepare({ installed: true });
  rig.configure({ trustedAuthServers: [] });
  await rig.startChannel();
  rig.smtp.fault = (stage) => (stage === "to" ? { code: 550 } : undefined);
  await rig.send({ subject: "Unproven", text: "Hello" });
  await expect
    .poll(() => rig.json(["status"]))
    .toMatchObject({
      held: [{ uid: 1, sender: YOU, subject: "Unproven" }],
      undelivered: [{ to: YOU, outcome: "refused" }],
    });
  expect((await rig.run(["status"])).stdout).toMatch(/Held for.*Unproven.*refused: .*550.*\.eml/s);
});

test("status lists a thread's branch, and says when it was deleted", async () => {
  const rig = await prepare({ installed: true });
  const workspace = makeRepository(rig.host.workspace);
  rig.configure({ isolation: "worktree", approvalMode: "yolo" });
  await rig.startChannel();
  await rig.ask({ subject: "Add notes", text: "RUN touch notes.txt" });
  const { branches } = await rig.json(["status"]);
  expect(branches).toMatchObject([{ repository: workspace, ahead: 1, sender: YOU, subject: "Add notes" }]);
  expect((await rig.run(["status"])).stdout).toMatch(/Branches:\n {2}mail\/.*: 1 commit ahead\n.*Add notes/);
  git(workspace, "update-ref", "-d", `refs/heads/${branches[0].name}`);
  expect((await rig.run(["status"])).stdout).toContain(`${branches[0].name} in ${workspace}: deleted`);
});
