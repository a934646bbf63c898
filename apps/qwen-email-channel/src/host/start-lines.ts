import { isAllowed } from "@mail/sender-policy";
import manifest from "../../package.json" with { type: "json" };
import type { Settings } from "../settings/parse.ts";
import { admitsGuests, describeApprovalMode } from "./approval-mode.ts";

/** Settings that are valid, and perhaps not meant. */
export function settingsWarnings(settings: Settings): string[] {
  const { senderAuth, privatePolicy, allowedUsers, operators, unknownKeys, sessionScope } = settings;
  const warnings: string[] = [];
  if (senderAuth === "off") {
    warnings.push('senderAuth is "off": From is trusted, so anyone who types an allowed address gets in');
  }
  if (privatePolicy === "allowlist" && allowedUsers.length === 0) {
    warnings.push("allowedUsers is empty, so no mail will run");
  }
  if (sessionScope === "single" && admitsGuests(settings)) {
    warnings.push("Non-operators share the session: they see what it knows, and can plant instructions in it");
  }
  const lockedOut = privatePolicy === "allowlist" ? operators.filter((address) => !isAllowed(address, settings)) : [];
  for (const address of lockedOut)
    warnings.push(`Operator ${address} is not in allowedUsers, so their mail will not run`);
  for (const key of unknownKeys) warnings.push(`The setting ${JSON.stringify(key)} is unknown, and is ignored`);
  return warnings;
}

/** The name and version tell people whether this channel runs, or the host's own. */
export function startLines(settings: Settings): string[] {
  return [
    `${manifest.name} ${manifest.version} for ${settings.address}`,
    `Approval mode: ${describeApprovalMode(settings)}`,
    ...settingsWarnings(settings).map((warning) => `Warning: ${warning}`),
  ];
}
