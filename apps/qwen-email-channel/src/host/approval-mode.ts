import { isOperator } from "@mail/sender-policy";
import type { Settings } from "../settings/parse.ts";
import { ASKING_MODE, hostModeIn } from "./bridge/host-mode.ts";

const SELF_APPROVING_MODES: readonly (string | undefined)[] = ["auto-edit", "auto", "yolo"];

/** Whether a sender who is no operator can get in. */
export function admitsGuests(settings: Settings): boolean {
  return settings.privatePolicy === "open" || settings.allowedUsers.some((address) => !isOperator(address, settings));
}

/** A shared session cannot confine anyone, and a channel mode that approves by itself is the owner's choice for all. */
export function guestsAreConfined({ sessionScope, approvalMode }: Settings): boolean {
  return sessionScope !== "single" && !SELF_APPROVING_MODES.includes(approvalMode);
}

function asksForGuestsSake(settings: Settings): boolean {
  return settings.sessionScope === "single" && !settings.approvalMode && admitsGuests(settings);
}

/** The mode of a session in the host's own agent. It is always named: a loaded session might keep its last one. */
export function approvalModeIn(workspace: string, settings: Settings): string {
  if (asksForGuestsSake(settings)) return ASKING_MODE;
  return settings.approvalMode ?? hostModeIn(workspace);
}

export function describeApprovalMode(settings: Settings): string {
  const mode = approvalModeIn(settings.cwd, settings);
  if (asksForGuestsSake(settings)) return `${mode}, as non-operators share the session`;
  const described = settings.approvalMode ? mode : `${mode} (the host's)`;
  if (!admitsGuests(settings)) return described;
  if (guestsAreConfined(settings)) return `${described} for operators; others can only have the workspace read`;
  return `${described} for everyone, non-operators included`;
}
