import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AGENT } from "@mail/testkit";
import { YOU } from "qwen-email-channel/test-support/mail";
import { expect, test } from "vitest";
import { NAME, prepare } from "./rig.ts";

const flags = (text) => text.split(" ");
const onLoopback = ({ imap, smtp }) =>
  flags(
    `init --address ${AGENT} --allow ${YOU} --imap-host ${imap.host} --imap-port ${imap.port} ` +
      `--smtp-host ${smtp.host} --smtp-port ${smtp.port}`,
  );
const untested = (more) => flags(`init --skip-test --allow ${YOU} ${more}`);
const GMAIL = untested("--address agent@gmail.com --password-env MAIL_PASSWORD");

test("init is enough for a conversation through qwen", async () => {
  const rig = await prepare({ installed: true, imap: { password: "$HOME pw" }, smtp: { password: "$HOME pw" } });
  const result = await rig.run([...onLoopback(rig), "--password-stdin"], { input: "$HOME pw\r\n" });
  expect(result.stdout).toMatch(/Next: qwen channel start agent-mail\n$/);
  expect(result.output + readFileSync(rig.settingsPath, "utf8")).not.toContain("$HOME pw");
  expect(statSync(rig.settings().channels[NAME].passwordFile).mode & 0o777).toBe(0o600);

  await rig.startChannel();
  const notice = await rig.ask("Count the files");
  await rig.reply(notice, "/confirm");
  await rig.smtp.waitFor(({ text }) => /^Echo: .*Count the files/s.test(text));
});

test("saves nothing after a rejected password, and tries it once", async () => {
  const rig = await prepare();
  const before = readFileSync(rig.settingsPath, "utf8");
  const result = await rig.run([...onLoopback(rig), "--password-stdin"], { input: "wrong-password" });
  expect(result.code).toBe(1);
  expect(result.output).toMatch(/login was rejected.*Fix: .*nothing was saved/s);
  expect([...rig.imap.logins, ...rig.smtp.logins]).toEqual(["wrong-password"]);
  expect(readFileSync(rig.settingsPath, "utf8")).toBe(before);
  expect(existsSync(join(rig.host.home, "channels"))).toBe(false);
});

test("keeps comments, tabs, line ends, the mode and a symlink", async () => {
  const rig = await prepare();
  const target = join(rig.host.workspace, "dotfile.json");
  const rest = '\t// mine\r\n\t"ui": {"theme":  "Dracula"} // beside\r\n}\r\n';
  writeFileSync(target, `\uFEFF{\r\n${rest}`);
  chmodSync(target, 0o640);
  rmSync(rig.settingsPath);
  symlinkSync(target, rig.settingsPath);
  expect((await rig.run(GMAIL)).code).toBe(0);
  const text = readFileSync(target, "utf8");
  expect(text.startsWith('\uFEFF{\r\n\t"channels": {\r\n\t\t"agent-mail": {\r\n\t\t\t"type": "mail",\r\n')).toBe(true);
  expect(text.slice(-rest.length)).toBe(rest);
  expect(lstatSync(rig.settingsPath).isSymbolicLink()).toBe(true);
  expect(statSync(target).mode & 0o777).toBe(0o640);
});

test("writes only what the channel cannot work out, and replaces an entry only when told to", async () => {
  const rig = await prepare();
  rmSync(rig.host.home, { recursive: true });
  const common = { type: "mail", allowedUsers: [YOU], cwd: rig.host.workspace };
  await rig.run(GMAIL);
  expect(rig.settings().channels).toEqual({
    [NAME]: { ...common, address: "agent@gmail.com", password: "$MAIL_PASSWORD" },
  });

  const other = untested("--address Agent@Example.com --provider microsoft --oauth-client-id app");
  expect(await rig.run(other)).toMatchObject({ code: 1, stderr: expect.stringContaining("--force") });
  expect((await rig.run([...other, "--force"])).stdout).toContain("Next: qwen-mail login agent-mail");
  const oauth = { provider: "microsoft", clientId: "app", tenant: "common" };
  expect(rig.settings().channels[NAME]).toEqual({ ...common, address: AGENT, provider: "microsoft", oauth });

  await rig.run(
    untested(`b --address ${AGENT} --imap-host localhost --smtp-host localhost --smtp-port 587 --password-command x`),
  );
  const servers = { imapHost: "localhost", smtpHost: "localhost", smtpPort: 587, smtpSecure: false };
  expect(rig.settings().channels.b).toEqual({ ...common, ...servers, address: AGENT, passwordCommand: "x" });
  expect((await rig.run(["status"])).stderr).toContain("Name one of: b, agent-mail");
});

test("says what is missing or wrong", async () => {
  const rig = await prepare();
  for (const [args, message] of [
    [["init"], "--address is needed"],
    [untested("--address agent"), "--address must be a bare ASCII address"],
    [untested(`--address ${YOU}`), "--allow must not be the agent's address"],
    [untested(`--address ${AGENT}`), "Give --provider, or --imap-host and --smtp-host"],
    [untested("--address agent@gmail.com"), "myaccount.google.com/apppasswords"],
    [untested("--address agent@outlook.com --password-env A"), "takes no password"],
    [[...GMAIL, "--password-stdin"], "cannot be used with"],
  ]) {
    expect(await rig.run(args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
  expect(rig.settings().channels).toEqual({});
});

test("never overwrites settings that it cannot edit safely", async () => {
  const rig = await prepare();
  for (const [text, message] of [
    ['{\n"a": 1,\n}', "line 3"],
    ['{"channels": []}', "must be a JSON object"],
    ['{"channels": {}, "channels": {}}', "twice"],
    ["// caf\xe9\n{}", "not UTF-8"],
  ]) {
    writeFileSync(rig.settingsPath, text, "latin1");
    expect(await rig.run(GMAIL)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(readFileSync(rig.settingsPath, "latin1")).toBe(text);
  }
});
