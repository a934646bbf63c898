import { withoutGroupSpaces } from "@mail/account";
import { messageOf } from "@mail/agent";
import type { Settings } from "qwen-email-channel/settings/parse";
import { type Channel, openAccounts, settingsOf } from "../channel.ts";
import { hasFailed, printChecks } from "../check.ts";
import { signIn } from "../login.ts";
import { print, remark } from "../output.ts";
import { checkServers, type ServerReport } from "../servers.ts";

export interface LoginTest {
  readonly works: boolean;
  /** The spelling of a typed password that the servers accepted. */
  readonly accepted?: string;
}

/** A typed password is tested from memory, so that a wrong one never replaces a working file. */
export async function testLogin(channel: Pick<Channel, "name" | "entry">, typed?: string): Promise<LoginTest> {
  try {
    const { report, password } = await tryEachSpelling(settingsOf(channel), typed);
    const failures = report.checks.filter(hasFailed);
    printChecks(failures);
    return failures.length === 0 ? { works: true, accepted: password } : { works: false };
  } catch (error) {
    print(...messageOf(error).split("\n"));
    return { works: false };
  }
}

async function tryEachSpelling(settings: Settings, typed: string | undefined) {
  const report = await logIn(settings, typed);
  const joined = typed && withoutGroupSpaces(typed);
  // Under such a provider's profile, the first try was without the spaces already.
  const isWorthRetry = report.isLoginRejected && joined !== typed && !settings.provider?.groupsAppPasswords;
  if (!isWorthRetry) return { report, password: typed };
  remark("That was rejected. It looks like an app password, so trying once more without its spaces.");
  return { report: await logIn(settings, joined), password: joined };
}

async function logIn(written: Settings, password: string | undefined): Promise<ServerReport> {
  const login = password === undefined ? {} : { login: { password } };
  const settings = { ...written, imap: { ...written.imap, ...login }, smtp: { ...written.smtp, ...login } };
  const accounts = openAccounts(settings);
  if (settings.oauth) await signIn(settings.address, settings.oauth);
  return checkServers(settings, accounts);
}
