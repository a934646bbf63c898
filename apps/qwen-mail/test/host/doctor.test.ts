import { scratchDirectory } from "@mail/testkit";
import { COLLEAGUE, STRANGER, YOU } from "qwen-email-channel/test-support/mail";
import { expect, test } from "vitest";
import { prepare } from "../rig.ts";
import { examine, NO_HOST } from "../steps.ts";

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

test.for(["stable", "next"])("the serve command that it prints reaches a second workspace on %s", async (version) => {
  const rig = await prepare({ version, installed: true });
  const infra = scratchDirectory();
  rig.configure({ workspaces: { infra } });
  const [, command] = (await examine(rig, [], NO_HOST))["qwen serve"].split("\n");
  rig.host.run([...command.split(" ").slice(1), "--hostname", "127.0.0.1", "--port", "0"]);
  await expect.poll(async () => (await rig.json(["status"])).cursor).not.toBeNull();
  expect((await rig.ask({ subject: "[infra] Look", text: "Hello" })).text).toMatch(/Echo: .*Hello/s);
});
