import { oauthSchema, providerIds } from "@mail/account";
import { defaultSettings } from "@mail/agent";
import { normalizeAddress } from "@mail/sender-policy";
import * as z from "zod";

const MIB = 1024 * 1024;
/** The longest wait that a timer takes. */
const MAX_MILLISECONDS = 2 ** 31 - 1;

/** Qwen Code's approval modes, from the strictest to the loosest. */
export const APPROVAL_MODES = ["plan", "default", "auto-edit", "auto", "yolo"] as const;

const tidy = (value: unknown) => (typeof value === "string" ? value.trim().toLowerCase() : value);
const text = (error = "must be text") => z.string({ error }).trim().min(1, { error });

function oneOf<const Values extends readonly string[]>(values: Values, whyNot: Record<string, string> = {}) {
  const allowed = `must be ${values.map((value) => `"${value}"`).join(" or ")}`;
  const error = ({ input }: { input: unknown }) => [allowed, whyNot[String(input)]].filter(Boolean).join(": ");
  return z.preprocess(tidy, z.enum(values, { error }));
}

/** A value that came from a `$VAR` is always a string. */
function whole(max: number, unit = "", min = 1) {
  const error = `must be a whole number from ${min} to ${max}${unit}`;
  const fromDigits = (value: unknown) => (typeof value === "string" && /^\s*\d+\s*$/.test(value) ? +value : value);
  return z.preprocess(fromDigits, z.int({ error }).min(min, { error }).max(max, { error }));
}

const tlsError = "must be true (implicit TLS) or false (mandatory STARTTLS)";
const BOOLEANS = new Map<unknown, boolean>([
  ["true", true],
  ["false", false],
]);
const secure = z.preprocess((value) => BOOLEANS.get(tidy(value)) ?? value, z.boolean({ error: tlsError }));

const addressError = "must be a bare ASCII address, such as you@example.com";
const address = text(addressError)
  .refine((value) => normalizeAddress(value) === value.toLowerCase(), { error: addressError })
  .toLowerCase();
const wildcardError = 'must be one whole address: "*" is no wildcard here';
const listedAddress = address.refine((value) => !value.includes("*"), { error: wildcardError });
const addresses = z.array(listedAddress, { error: 'must be a list of addresses, such as ["you@example.com"]' });

const hostError = "must be a host name or an IP address, with no scheme or port";
const host = z.preprocess(tidy, z.union([z.hostname(), z.ipv6()], { error: hostError }));
const secretError = 'must be text, best a reference such as "$AGENT_PASSWORD"';
const secret = z.string({ error: secretError }).min(1, { error: secretError });
const policy = oneOf(["allowlist", "open", "disabled"], { pairing: "list the senders in allowedUsers" });

const workspaces = z.record(z.string(), text("must be a path"), {
  error: 'must give a folder for each name, such as { "infra": "/path/to/infra" }',
});

/** One channel entry as people write it. What depends on the provider is filled in by `parseSettings`. */
export const entrySchema = z.object({
  address,
  provider: oneOf(providerIds).optional(),
  imapHost: host.optional(),
  imapPort: whole(65535).optional(),
  imapSecure: secure.optional(),
  imapUser: text().optional(),
  imapPassword: secret.optional(),
  smtpHost: host.optional(),
  smtpPort: whole(65535).optional(),
  smtpSecure: secure.optional(),
  smtpUser: text().optional(),
  smtpPassword: secret.optional(),
  password: secret.optional(),
  passwordFile: text("must be a path").optional(),
  passwordCommand: text("must be a shell command").optional(),
  oauth: oauthSchema.optional(),
  folder: text().default("INBOX"),
  pollInterval: whole(MAX_MILLISECONDS, " (milliseconds)").optional(),
  maxMessageBytes: whole(50 * MIB, " (50 MiB)").default(defaultSettings.maxMessageBytes),
  maxAttachmentBytes: whole(50 * MIB, " (50 MiB)").default(defaultSettings.maxAttachmentBytes),
  maxTextLength: whole(100_000).default(defaultSettings.maxTextLength),
  maxTasksPerHour: whole(1_000_000_000).default(defaultSettings.maxTasksPerHour),
  privatePolicy: policy.optional(),
  senderPolicy: policy.optional(),
  allowedUsers: addresses.default([]),
  operators: addresses.default([]),
  proactiveRecipients: addresses.default([]),
  senderAuth: oneOf(["required", "reply", "off"]).default(defaultSettings.senderAuth),
  trustedAuthServers: z.array(text(), { error: 'must be a list of ids, such as ["mx.example.com"]' }).optional(),
  authResults: oneOf(["topmost", "spread"]).default("topmost"),
  sessionScope: oneOf(["chat_thread", "single"]).default(defaultSettings.sessionScope),
  dispatchMode: oneOf(["followup", "steer"], {
    collect: "a buffered message cannot keep a durable claim of its own",
  }).default(defaultSettings.dispatchMode),
  onInterrupted: oneOf(["halt", "notify"]).default(defaultSettings.onInterrupted),
  replyFormat: oneOf(["text", "html"]).default(defaultSettings.replyFormat),
  progressAfter: whole(MAX_MILLISECONDS, " (milliseconds)", 0).default(defaultSettings.progressAfter),
  cwd: text("must be a path").optional(),
  workspaces: workspaces.default({}),
  isolation: oneOf(["worktree", "none"]).default(defaultSettings.isolation),
  worktreeSetup: text("must be a shell command").optional(),
  model: z.string({ error: "must be text" }).optional(),
  instructions: z.string({ error: "must be text" }).optional(),
  approvalMode: oneOf(APPROVAL_MODES).optional(),
});

export type Entry = z.infer<typeof entrySchema>;

/** The keys whose values are secrets. */
export const SECRET_KEYS = ["imapPassword", "smtpPassword", "password"] as const;

/** Keys that Qwen Code reads or adds to every channel's entry. */
export const HOST_KEYS = new Set(
  `type token clientId clientSecret identity memoryScope webhooks groups groupPolicy dmPolicy groupHistoryLimit
  multiSession outputMode sessionRotation purgeLegacySessions forwardBotMessages`.split(/\s+/),
);
