import { messageOf } from "@mail/agent";
import type { Settings } from "qwen-email-channel/settings/parse";
import { type Channel, chooseChannel, openAccounts, settingsOf, settingsWithoutSecrets } from "../channel.ts";
import { type Check, failed, hasFailed, ok, printChecks, skipped, warning } from "../check.ts";
import { print, printJson, type ReportOptions } from "../output.ts";
import { checkServers } from "../servers.ts";
import { checkHost } from "./host.ts";
import { checkApprovalMode, checkOtherChannels, checkSettings, checkState } from "./local.ts";
import { checkProof, RECENT_MAILS } from "./proof.ts";
import { sendTestMail } from "./test-mail.ts";
import { checkWorkspaces } from "./workspaces.ts";

interface DoctorOptions extends ReportOptions {
  readonly sendTo?: string;
}

export async function doctor(name: string | undefined, { json, sendTo }: DoctorOptions): Promise<void> {
  const checks: Check[] = [];
  for await (const group of runChecks(name, sendTo)) {
    checks.push(...group);
    if (!json) printChecks(group);
  }
  const count = (result: Check["result"]) => checks.filter((check) => check.result === result).length;
  if (json) printJson({ ok: !checks.some(hasFailed), checks });
  else print("", `Failed: ${count("failed")}. Warnings: ${count("warning")}.`);
  if (checks.some(hasFailed)) process.exitCode = 1;
}

const settingsFailure = (error: unknown) =>
  failed("Settings", messageOf(error), "Correct that, or write the channel anew with `qwen-mail init`.");

async function* runChecks(name: string | undefined, sendTo: string | undefined): AsyncGenerator<Check[]> {
  let channel: Channel;
  let offline: Settings;
  try {
    channel = chooseChannel(name);
    offline = settingsWithoutSecrets(channel);
  } catch (error) {
    return yield [settingsFailure(error)];
  }
  let settings: Settings | undefined;
  try {
    settings = settingsOf(channel);
    yield [ok("Settings", `channel "${channel.name}", for ${settings.address}`)];
  } catch (error) {
    yield [settingsFailure(error)];
  }
  yield [...checkSettings(channel, offline), checkApprovalMode(offline)];
  yield await checkWorkspaces(offline);
  yield [await checkState(offline), ...(await checkOtherChannels(offline))];
  yield [await checkHost(channel)];
  if (settings) yield* checkMailbox(settings, sendTo);
  else yield [skipped("Servers", "not tried without the secret")];
}

async function* checkMailbox(settings: Settings, sendTo: string | undefined): AsyncGenerator<Check[]> {
  const accounts = openAccounts(settings);
  const { checks, probe, canSend } = await checkServers(settings, accounts, RECENT_MAILS);
  yield checks;
  if (probe) yield [checkIdle(probe.idle), ...(await checkProof(settings, accounts.imap, probe))];
  else yield [skipped("IDLE and proof of senders", "the folder cannot be read")];
  if (sendTo === undefined) return;
  yield [
    canSend ? await sendTestMail(settings, accounts.smtp, sendTo) : skipped("Test mail", "there is no SMTP login"),
  ];
}

function checkIdle(idle: boolean): Check {
  if (idle) return ok("IDLE", "the server announces new mail at once");
  return warning(
    "IDLE",
    "the server has none, so new mail waits for a sweep",
    'Lower "pollInterval" for quicker answers.',
  );
}
