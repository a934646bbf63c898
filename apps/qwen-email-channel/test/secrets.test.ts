import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { afterEach, expect, it, vi } from "vitest";
import { hostSecrets, privatePaths, refreshSecrets } from "../src/host/secrets.ts";
import { accountsOf } from "../src/settings/accounts.ts";
import { parseSettings } from "../src/settings/parse.ts";
import { withdrawVariable } from "../src/settings/references.ts";
import { tokenFile } from "../src/state/location.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

function setUp(changes = {}) {
  const [home, cwd, infra] = [scratchDirectory(), scratchDirectory(), scratchDirectory()];
  vi.stubEnv("QWEN_HOME", home);
  const entry = { address: "agent@gmail.com", password: "own", cwd, workspaces: { infra }, ...changes };
  return { home, cwd, infra, settings: parseSettings("agent-mail", entry) };
}

const leaked = (secrets, values) => values.filter((value) => secrets.redact(value) !== "[redacted]");

it("hides the credentials of every workspace, and leaves words and placeholders alone", () => {
  const { cwd, infra, settings } = setUp();
  write(join(cwd, ".env"), "POSTGRES_PASSWORD=shop_dev\nSECRET_KEY=your-secret-key-here\nOPENAI_API_KEY=none");
  write(join(infra, ".env"), "DEPLOY_TOKEN=9fK2xQ7mLp4Z\nBAILIAN_CODING_PLAN_API_KEY=plainword");
  const text = "shop_dev your-secret-key-here none";
  expect(hostSecrets(settings).redact(`${text} 9fK2xQ7mLp4Z plainword`)).toBe(`${text} [redacted] [redacted]`);
});

it("knows every mail channel's secrets, whatever they look like, and runs no command", () => {
  const { home, cwd, infra, settings } = setUp();
  const oauth = { provider: "google", clientId: "app", clientSecret: "clientword" };
  const ran = join(cwd, "ran");
  const file = write(join(home, "channels", "mail-passwords", "second"), "\ufefffileword\r\nlogin: agent\r\n");
  const elsewhere = write(join(cwd, "pw"), "otherfile");
  vi.stubEnv("SECOND", "variableword");
  vi.stubEnv("PLACE", cwd);
  withdrawVariable("SECOND");
  write(join(home, ".env"), "THIRD=dotenvword");
  write(tokenFile({ address: "b@gmail.com", oauth }), { owner: "google app b@gmail.com", refreshToken: "tokenword" });
  const entries = [
    { passwordFile: file },
    { passwordFile: "$PLACE/pw" },
    { imapPassword: "$SECOND", smtpPassword: "$THIRD" },
    { password: "$$dollarword" },
    { oauth },
    { passwordCommand: `touch '${ran}'` },
  ];
  const channels = Object.fromEntries(entries.map((entry, index) => [index, { type: "mail", ...entry }]));
  write(join(home, "settings.json"), { channels });
  write(join(infra, ".qwen", "settings.json"), { channels: { local: { type: "email", password: "plain" } } });

  const all = [
    "fileword",
    "otherfile",
    "variableword",
    "dotenvword",
    "$dollarword",
    "clientword",
    "tokenword",
    "plain",
  ];
  expect(leaked(hostSecrets(settings), all)).toEqual([]);
  expect(existsSync(ran)).toBe(false);
  const hostFiles = [cwd, infra].map((folder) => join(folder, ".qwen", "settings.json"));
  expect(privatePaths(settings)).toEqual(expect.arrayContaining([home, file, elsewhere, ...hostFiles]));
});

it("picks up what changes or appears, and forgets nothing", () => {
  const passwordFile = write(join(scratchDirectory(), "password"), "firstword");
  const { home, infra, settings } = setUp({ password: undefined, passwordFile });
  // The files are then old enough for their time stamps to be believed.
  vi.setSystemTime(Date.now() + 60_000);
  const secrets = hostSecrets(settings);
  const changes = {
    secondword: () => write(passwordFile, "secondword"),
    renewed: () => write(join(home, "oauth_creds.json"), { access_token: "renewed" }),
    rotated: () => write(tokenFile(settings), { refreshToken: "rotated" }),
    "9fK2xQ7mLp4Z": () => write(join(infra, ".env"), "A_TOKEN=9fK2xQ7mLp4Z"),
    added: () => write(join(home, "settings.json"), { channels: { next: { type: "mail", password: "added" } } }),
  };
  for (const [secret, change] of Object.entries(changes)) {
    change();
    expect(leaked(secrets, [secret])).toEqual([secret]);
    refreshSecrets(secrets, settings);
    expect(leaked(secrets, [secret, "firstword"])).toEqual([]);
  }
});

it("is not stopped by a folder or a damaged file where a secret should be", () => {
  const { home, cwd, settings } = setUp();
  mkdirSync(join(cwd, ".env"));
  mkdirSync(join(cwd, ".qwen", "settings.json"), { recursive: true });
  write(join(home, "oauth_creds.json"), '{ "access_token": "half-written", ');
  expect(leaked(hostSecrets(settings), ["half-written"])).toEqual([]);
});

it("logs in with an app password that was typed with its spaces", async () => {
  const { settings } = setUp({ password: "abcd efgh ijkl mnop" });
  const { smtp } = accountsOf(settings, hostSecrets(settings));
  expect(await smtp.credentials()).toEqual({ password: "abcdefghijklmnop" });
});

it("names the command that signs in", async () => {
  const { settings } = setUp({ password: undefined, oauth: { provider: "microsoft", clientId: "app" } });
  const { imap } = accountsOf(settings, hostSecrets(settings));
  await expect(imap.credentials()).rejects.toThrow(
    "no saved OAuth token. Run `qwen-mail login agent-mail` to sign in.",
  );
});
