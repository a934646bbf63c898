import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AGENT } from "@mail/testkit";
import { YOU } from "qwen-email-channel/test-support/mail";
import { expect, test } from "vitest";
import { NAME, prepare } from "./rig.ts";
import { GMAIL, git, makeRepository, onLoopback, untested } from "./steps.ts";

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

test("refuses a mailbox that another entry has, before it tries the password", async () => {
  const rig = await prepare();
  rig.configure();
  const result = await rig.run([...onLoopback(rig), "second", "--password-stdin"], { input: rig.imap.password });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(`"${NAME}" reads this mailbox already`) });
  expect(rig.imap.logins).toEqual([]);
  expect(Object.keys(rig.settings().channels)).toEqual([NAME]);
});

test.for([
  { password: "abcdefghijklmnop", tries: ["abcd efgh ijkl mnop", "abcdefghijklmnop"] },
  { password: "abcd efgh ijkl mnop", tries: ["abcd efgh ijkl mnop"] },
])("an app password typed with spaces is saved as $password", async ({ password, tries }) => {
  const rig = await prepare({ imap: { password }, smtp: { password } });
  const result = await rig.run([...onLoopback(rig), "--password-stdin"], { input: "abcd efgh ijkl mnop\n" });
  expect(result.code).toBe(0);
  expect(rig.imap.logins).toEqual(tries);
  expect(readFileSync(rig.settings().channels[NAME].passwordFile, "utf8")).toBe(`${password}\n`);
});

test("isolates threads in a git repository, and says how the agent will work", async () => {
  const rig = await prepare();
  const again = (...more) => rig.run([...GMAIL, "--force", ...more]);
  expect((await again("--isolation", "worktree")).stderr).toContain("not in a git repository");
  git(rig.host.workspace, "init");
  expect((await again()).stderr).toContain("has no commit yet");

  makeRepository(rig.host.workspace);
  rig.host.writeSettings({ settings: { tools: { approvalMode: "default" } } });
  const { stdout } = await again("--unattended");
  expect(stdout).toMatch(/git branch of its own.*Approval mode: default.*asks by mail/s);
  expect(rig.settings().channels[NAME]).toMatchObject({ isolation: "worktree", onInterrupted: "notify" });
  await again("--isolation", "none", "--no-unattended");
  expect(Object.keys(rig.settings().channels[NAME]).join()).not.toMatch(/isolation|onInterrupted/);
});

test("takes Microsoft's sign-in flow from a flag", async () => {
  const rig = await prepare();
  const microsoft = untested("--address agent@outlook.com --oauth-client-id app --oauth-flow");
  expect((await rig.run([...microsoft, "magic"])).stderr).toContain('--oauth-flow must be "device" or "pkce"');
  await rig.run([...microsoft, "PKCE"]);
  expect(rig.settings().channels[NAME].oauth.flow).toBe("pkce");
});

test.runIf(process.platform === "linux")("asks about STARTTLS, attendance and the sign-in in a terminal", async () => {
  const rig = await prepare();
  const terminal = rig.startInTerminal(
    untested("--address agent@outlook.com --cwd . --imap-port 1143 --oauth-client-id app --oauth-tenant common"),
  );
  await terminal.answer("port 1143 use STARTTLS?", "y");
  await terminal.answer("run unattended?", "y");
  await terminal.answer("sign in to Microsoft?", "\r");
  await terminal.ended;
  expect(rig.settings().channels[NAME]).toMatchObject({
    imapSecure: false,
    onInterrupted: "notify",
    oauth: { flow: "pkce" },
  });
});
