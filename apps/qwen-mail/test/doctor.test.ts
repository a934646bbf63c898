import { writeFileSync } from "node:fs";
import { testCertificates } from "@mail/testkit";
import { COLLEAGUE, STRANGER, YOU } from "qwen-email-channel/test-support/mail";
import { expect, test } from "vitest";
import { NAME, prepare } from "./rig.ts";

/** Without `qwen` on the PATH, which is quicker. */
const NO_HOST = { env: { PATH: "" } };

async function examine(rig, args = [], options = undefined) {
  const { stdout, code } = await rig.run(["doctor", "--json", ...args], options);
  const { checks } = JSON.parse(stdout);
  for (const { result, fix } of checks) expect(Boolean(fix)).toBe(result === "failed" || result === "warning");
  expect(code).toBe(checks.some(({ result }) => result === "failed") ? 1 : 0);
  expect(stdout).not.toContain(rig.imap.password);
  return Object.fromEntries(checks.map(({ check, result, detail }) => [check, `${result}: ${detail}`]));
}

test("passes a sound set-up, judges each sender, and sends mail only when asked", async () => {
  const rig = await prepare({ installed: true });
  rig.configure({ type: "email", allowedUsers: [YOU, COLLEAGUE, "quiet@example.org"] });
  await rig.send("Hello");
  await rig.imap.deliver(
    `From: ${COLLEAGUE}\r\nTo: ${rig.entry.address}\r\nDate: ${new Date().toUTCString()}\r\n\r\nHi`,
  );
  const checks = await examine(rig);
  expect(Object.values(checks).filter((line) => line.startsWith("failed"))).toEqual([]);
  for (const check of [
    "IMAP DNS",
    "IMAP TLS",
    "IMAP login",
    "IMAP folder",
    "SMTP login",
    "IDLE",
    "State",
    "Qwen Code",
  ]) {
    expect(checks[check]).toMatch(/^ok/);
  }
  expect(checks[`Proof of ${YOU}`]).toMatch(/^ok.*provider/);
  expect(checks[`Proof of ${COLLEAGUE}`]).toMatch(/^warning.*\/confirm/);
  expect(checks["Proof of quiet@example.org"]).toMatch(/^skipped/);

  expect((await examine(rig, ["--send-to", STRANGER], NO_HOST))["Test mail"]).toMatch(/^failed/);
  expect((await examine(rig, ["--send-to", YOU], NO_HOST))["Test mail"]).toMatch(/^ok/);
  await rig.smtp.settled();
  expect(rig.smtp.received.map(({ recipients }) => recipients)).toEqual([[YOU]]);

  await rig.host.run(["extensions", "disable", "--scope", "workspace", "qwen-email-channel"]);
  expect((await examine(rig))["Qwen Code"]).toMatch(/^failed.*disabled/);
  await rig.host.run(["extensions", "enable", "--scope", "workspace", "qwen-email-channel"]);
  expect((await examine(rig))["Qwen Code"]).toMatch(/^ok/);
});

test("sees that the host's own email channel would win", async () => {
  const rig = await prepare({ version: "next", installed: true });
  rig.configure({ type: "email" });
  expect((await examine(rig))["Qwen Code"]).toMatch(/^failed.*in place of ours/);
  rig.configure();
  expect((await examine(rig))["Qwen Code"]).toMatch(/^ok/);
});

test("tries a rejected password once", async () => {
  const rig = await prepare();
  rig.configure({ imapPassword: "wrong-password", smtpPassword: "wrong-password" });
  expect(await examine(rig)).toMatchObject({
    "Qwen Code": expect.stringMatching(/^failed.*not installed/),
    "IMAP TLS": expect.stringMatching(/^ok/),
    "IMAP login": expect.stringMatching(/^failed/),
    "SMTP login": expect.stringMatching(/^skipped/),
  });
  expect([...rig.imap.logins, ...rig.smtp.logins]).toEqual(["wrong-password"]);
});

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
