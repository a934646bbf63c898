import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { AGENT } from "@mail/testkit";
import { YOU } from "qwen-email-channel/test-support/mail";
import { expect } from "vitest";
import { startOAuthServer } from "../../../packages/account/test/oauth-server.ts";
import { prepare } from "./rig.ts";

/** Without `qwen` on the PATH, which is quicker. */
export const NO_HOST = { env: { PATH: "" } };

export async function examine(rig, args = [], options = undefined) {
  const { stdout, code } = await rig.run(["doctor", "--json", ...args], options);
  const { checks } = JSON.parse(stdout);
  for (const { result, fix } of checks) expect(Boolean(fix)).toBe(result === "failed" || result === "warning");
  expect(code).toBe(checks.some(({ result }) => result === "failed") ? 1 : 0);
  expect(stdout).not.toContain(rig.imap.password);
  return Object.fromEntries(checks.map(({ check, result, detail }) => [check, `${result}: ${detail}`]));
}

export async function prepareOAuth(oauth, installed = false) {
  const server = await startOAuthServer();
  const xoauth2 = { accessToken: (token) => token.startsWith("access-") };
  const rig = await prepare({ installed, imap: xoauth2, smtp: xoauth2 });
  rig.configure({
    imapPassword: undefined,
    smtpPassword: undefined,
    oauth: { clientId: "app", ...oauth, ...server.endpoints },
  });
  return rig;
}

export const flags = (text) => text.split(" ");
export const onLoopback = ({ imap, smtp }) =>
  flags(
    `init --address ${AGENT} --allow ${YOU} --imap-host ${imap.host} --imap-port ${imap.port} ` +
      `--smtp-host ${smtp.host} --smtp-port ${smtp.port}`,
  );
export const untested = (more) => flags(`init --skip-test --allow ${YOU} ${more}`);
export const GMAIL = untested("--address agent@gmail.com --password-env MAIL_PASSWORD");

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

export const git = (folder, ...args) =>
  execFileSync("git", ["-C", folder, "-c", "user.name=You", "-c", `user.email=${YOU}`, ...args], { stdio: "pipe" });

export function makeRepository(folder) {
  git(folder, "init");
  git(folder, "commit", "--allow-empty", "--message", "First");
  return folder;
}
