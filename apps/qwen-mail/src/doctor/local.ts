import { existsSync, statSync } from "node:fs";
import { expandHome } from "@mail/account";
import { messageOf, stateSchema } from "@mail/agent";
import { readStateFile } from "@mail/state-file";
import { describeApprovalMode } from "qwen-email-channel/host/approval-mode";
import { settingsWarnings } from "qwen-email-channel/host/start-lines";
import type { Settings } from "qwen-email-channel/settings/parse";
import { referencedVariable } from "qwen-email-channel/settings/references";
import { SECRET_KEYS } from "qwen-email-channel/settings/schema";
import { stateDirectory } from "qwen-email-channel/state/location";
import { findSiblings } from "qwen-email-channel/state/siblings";
import { type Channel, rivalsOf } from "../channel.ts";
import { type Check, failed, ok, warning } from "../check.ts";

const GROUP_AND_OTHERS = 0o077;

export function checkSettings({ written }: Channel, settings: Settings): Check[] {
  const checks = settingsWarnings(settings).map((line) => warning("Settings", line, "Change it, unless it is meant."));
  for (const key of SECRET_KEYS.filter((key) => written[key] && !referencedVariable(written[key]))) {
    checks.push(warning("Settings", `"${key}" holds a plain password`, 'Use "passwordFile" or "passwordCommand".'));
  }
  const file = expandHome(settings.passwordFile ?? "");
  if (process.platform !== "win32" && existsSync(file) && statSync(file).mode & GROUP_AND_OTHERS) {
    checks.push(warning("Settings", `Other users have access to ${file}`, "Give it mode 600."));
  }
  return checks;
}

export function checkApprovalMode(settings: Settings): Check {
  const check = "Approval mode";
  const mode = describeApprovalMode(settings);
  if (!mode.startsWith("yolo")) return ok(check, mode);
  return warning(check, `${mode}: a mail runs any command unasked`, 'Set "approvalMode" to "auto" or "default".');
}

export async function checkState(settings: Settings): Promise<Check> {
  const directory = stateDirectory(settings);
  try {
    const state = await readStateFile(directory, stateSchema);
    if (!state) return ok("State", "none yet; the first start skips the mail that is already there");
    const open = state.pending.length + state.outboundPending.length;
    if (open === 0 || settings.onInterrupted === "notify") return ok("State", directory);
    return warning(
      "State",
      `records in progress or uncertain: ${open}. They stop the next start`,
      `If the channel is not running, run \`qwen-mail reconcile ${settings.name}\`.`,
    );
  } catch (error) {
    return failed("State", messageOf(error), "Repair the file. Deleting it starts anew, and skips the waiting mail.");
  }
}

export async function checkOtherChannels(settings: Settings): Promise<Check[]> {
  const check = "Other channels";
  const checks = rivalsOf(settings).map((name) =>
    failed(
      check,
      `"${name}" reads the same mailbox, so both would run each task`,
      "Remove one, or give it a mailbox of its own.",
    ),
  );
  for (const { directory, state } of await findSiblings(settings)) {
    const detail = `${directory} has followed this mailbox too`;
    checks.push(
      state
        ? warning(check, detail, "Never run both at once. If that channel is gone for good, delete the folder.")
        : failed(check, `${detail}, and its state cannot be read`, "Repair or delete that folder."),
    );
  }
  return checks.length > 0 ? checks : [ok(check, "none here reads this mailbox")];
}
