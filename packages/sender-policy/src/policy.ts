import { normalizeAddress } from "./address.ts";

export interface SenderPolicy {
  /** The agent's own address. */
  readonly address: string;
  readonly privatePolicy: "allowlist" | "open" | "disabled";
  readonly allowedUsers: readonly string[];
  /** When empty, `allowedUsers` are the operators. */
  readonly operators: readonly string[];
  readonly senderAuth: "required" | "reply" | "off";
  /** The authserv-ids whose Authentication-Results are believed. */
  readonly trustedAuthServers: readonly string[];
  /** "spread" joins the results of several fields, and lets an id start with "*.". The default is "topmost". */
  readonly authResults?: "topmost" | "spread";
  readonly maxTasksPerHour: number;
}

function includes(list: readonly string[], address: string): boolean {
  const wanted = normalizeAddress(address);
  return wanted !== undefined && list.some((entry) => entry.trim().toLowerCase() === wanted);
}

export function isAllowed(address: string, policy: SenderPolicy): boolean {
  if (policy.privatePolicy === "open") return normalizeAddress(address) !== undefined;
  return policy.privatePolicy === "allowlist" && includes(policy.allowedUsers, address);
}

/** Whether this address has an operator's rights once a mail is proven to come from it. */
export function isOperator(address: string, policy: SenderPolicy): boolean {
  const operators = policy.operators.length > 0 ? policy.operators : policy.allowedUsers;
  return isAllowed(address, policy) && includes(operators, address);
}

/** Whether the settings name this address. Everyone else is a stranger. */
export function isListed(address: string, policy: SenderPolicy): boolean {
  return includes(policy.allowedUsers, address) || includes(policy.operators, address);
}
