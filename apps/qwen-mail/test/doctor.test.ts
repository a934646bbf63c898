import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readHeaders } from "@mail/mime-normalize";
import { scratchDirectory, testCertificates } from "@mail/testkit";
import { parseSettings } from "qwen-email-channel/settings/parse";
import { YOU } from "qwen-email-channel/test-support/mail";
import { expect, test } from "vitest";
import { checkMail } from "../src/doctor/proof.ts";
import { NAME, prepare } from "./rig.ts";
import { examine, git, makeRepository, NO_HOST } from "./steps.ts";

test("names each fault", async () => {
  const rig = await prepare({ imap: { idle: false }, smtp: { certificate: (await testCertificates()).untrusted } });
  const entry = { ...rig.entry, approvalMode: "yolo" };
  rig.configure();
  writeFileSync(await rig.writeState({}), "{");
  rig.host.writeSettings({ channels: { [NAME]: entry, twin: entry } });
  expect(await examine(rig, [NAME], NO_HOST)).toMatchObject({
    "Qwen Code": expect.stringMatching(/^failed/),
    "Approval mode": expect.stringMatching(/^warning/),
    "Other channels": expect.stringMatching(/^failed: "twin"/),
    "SMTP TLS": expect.stringMatching(/^failed.*certificate/),
    State: expect.stringMatching(/^failed.*not valid JSON/),
    IDLE: expect.stringMatching(/^warning/),
  });
  for (const [changes, check, pattern] of [
    [{ folder: "Tasks" }, "IMAP folder", /^failed.*no such folder/],
    [{ imapPassword: "$AGENT_PASSWORD" }, "Servers", /^skipped/],
    [{ allowedUser: [] }, "Settings", /^failed.*Did you mean "allowedUsers"/s],
  ]) {
    rig.configure(changes);
    expect((await examine(rig, [], NO_HOST))[check]).toMatch(pattern);
  }
});

test("checks each workspace, and says what serve needs", async () => {
  const rig = await prepare();
  const [empty, plain] = [scratchDirectory(), join(scratchDirectory(), "it's plain")];
  const workspaces = { empty, plain };
  rig.configure({ workspaces, imapPassword: "$UNSET" });
  expect((await examine(rig, [], NO_HOST)).Workspace).toMatch(/^failed.*"workspaces.plain".*does not exist/s);

  mkdirSync(plain);
  git(empty, "init");
  makeRepository(rig.host.workspace);
  rig.configure({ workspaces, isolation: "worktree", imapPassword: "$UNSET" });
  const onlyGit = scratchDirectory();
  symlinkSync(execFileSync("which", ["git"], { encoding: "utf8" }).trim(), join(onlyGit, "git"));
  const checks = await examine(rig, [], { env: { PATH: onlyGit } });
  expect(checks).toMatchObject({
    Workspace: expect.stringMatching(/^ok/),
    "Workspace empty": expect.stringMatching(/^failed.*no commit/),
    "Workspace plain": expect.stringMatching(/^failed.*not in a git repository/),
  });
  const [, command] = checks["qwen serve"].split("\n");
  const words = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" })
    .trimEnd()
    .split("\n");
  const folders = [rig.host.workspace, empty, plain].flatMap((folder) => ["--workspace", folder]);
  expect(words).toEqual(["qwen", "serve", "--channel", NAME, ...folders]);
});

test("prints the trust setting only where it would prove the mail", async () => {
  const entry = { address: "agent@fastmail.com", password: "unused", allowedUsers: [YOU] };
  function check(dmarc, settings = entry) {
    const source = Buffer.from(
      "Authentication-Results: mx3.messagingengine.com; x-ptr=pass\r\n" +
        `Authentication-Results: mx3.messagingengine.com; spf=pass smtp.mailfrom=${YOU}; dkim=none; dmarc=${dmarc} header.from=example.org\r\n` +
        `From: ${YOU}\r\nTo: ${entry.address}\r\nDate: ${new Date().toUTCString()}\r\nSubject: Task\r\n\r\nHello`,
    );
    const mail = { uid: 1, sender: YOU, headers: readHeaders(source), source, arrivedAt: new Date() };
    return checkMail("Proof", mail, parseSettings(NAME, settings));
  }
  const { fix } = await check("pass");
  const advised = JSON.parse(`{${fix.slice(fix.indexOf('"'))}}`);
  expect(advised).toEqual({ trustedAuthServers: ["*.messagingengine.com"], authResults: "spread" });
  expect(await check("pass", { ...entry, ...advised })).toMatchObject({ result: "ok" });
  expect((await check("fail")).fix).not.toContain("spread");
});
