import { findProvider, type OAuthSettings, type PasswordSource, type Provider } from "@mail/account";
import { defaultTrustedAuthServers, type SenderPolicy } from "@mail/sender-policy";
import { resolvePath } from "@qwen-code/channel-base";
import { describeIssue, intendedKey, SettingsError, unknownKeys } from "./problems.ts";
import { resolveSecret } from "./references.ts";
import { type Entry, entrySchema } from "./schema.ts";
import { workspaceConflicts, workspacesOf } from "./workspaces.ts";

export const PORTS = { imap: { tls: 993, startTls: 143 }, smtp: { tls: 465, startTls: 587 } };

export interface Server {
  readonly host: string;
  readonly port: number;
  readonly secure: boolean;
  readonly user: string;
  readonly login: PasswordSource;
}

export interface Settings extends Omit<Entry, keyof SenderPolicy | "provider" | "workspaces">, SenderPolicy {
  /** The channel's name. */
  readonly name: string;
  readonly cwd: string;
  /** Absolute paths, by names in lower case. */
  readonly workspaces: Readonly<Record<string, string>>;
  readonly provider?: Provider;
  readonly imap: Server;
  readonly smtp: Server;
  /** Keys that are neither ours nor known to be the host's. */
  readonly unknownKeys: readonly string[];
}

/** Checks a channel's entry and fills in its defaults. Throws a `SettingsError` that lists every problem. */
export function parseSettings(name: string, raw: Readonly<Record<string, unknown>>): Settings {
  const given = Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== undefined && value !== null));
  // The host fills in the older key whether or not the newer one is set.
  if (given.privatePolicy) delete given.senderPolicy;
  const unknown = unknownKeys(given);
  const misspelt = unknown
    .filter(intendedKey)
    .map((key) => `"${key}" is no setting. Did you mean "${intendedKey(key)}"?`);
  const { data: entry, error } = entrySchema.safeParse(given, { reportInput: true });
  const problems = [...misspelt, ...(error?.issues.map(describeIssue) ?? [])];
  if (!entry || problems.length > 0) throw new SettingsError(name, problems);

  const provider = findProvider({ id: entry.provider, imapHost: entry.imapHost, address: entry.address });
  const imap = serverOf("imap", entry, provider, problems);
  const smtp = serverOf("smtp", entry, provider, problems);
  const oauth = oauthOf(entry, problems);
  const workspaces = workspacesOf(entry, problems);
  problems.push(...workspaceConflicts(entry));
  if (problems.length > 0) throw new SettingsError(name, [...new Set(problems)]);
  return {
    ...entry,
    name,
    cwd: resolvePath(entry.cwd ?? "."),
    workspaces,
    provider,
    imap,
    smtp,
    oauth,
    privatePolicy: privatePolicyOf(entry, given.dmPolicy),
    trustedAuthServers: entry.trustedAuthServers ?? defaultTrustedAuthServers(imap.host),
    unknownKeys: unknown,
  };
}

function privatePolicyOf({ privatePolicy, senderPolicy }: Entry, dmPolicy: unknown): SenderPolicy["privatePolicy"] {
  if (privatePolicy) return privatePolicy;
  if (dmPolicy === "disabled") return "disabled";
  return senderPolicy ?? "allowlist";
}

function serverOf(protocol: "imap" | "smtp", entry: Entry, provider: Provider | undefined, problems: string[]): Server {
  const host = entry[`${protocol}Host`] ?? provider?.[protocol].host ?? "";
  if (!host) problems.push(`"${protocol}Host" is missing. Give the server's host name, or name a "provider"`);
  const profile = provider?.[protocol].host === host ? provider[protocol] : undefined;
  const givenPort = entry[`${protocol}Port`];
  const isProfilesPort = profile !== undefined && (givenPort === undefined || givenPort === profile.port);
  const secure = entry[`${protocol}Secure`] ?? (isProfilesPort ? profile.secure : true);
  const port = givenPort ?? PORTS[protocol][secure ? "tls" : "startTls"];
  return {
    host,
    port,
    secure,
    user: entry[`${protocol}User`] ?? entry.address,
    login: loginOf(protocol, entry, problems),
  };
}

function loginOf(protocol: "imap" | "smtp", entry: Entry, problems: string[]): PasswordSource {
  const { passwordFile, passwordCommand, oauth } = entry;
  const shared = (["password", "passwordFile", "passwordCommand", "oauth"] as const).filter((key) => entry[key]);
  if (shared.length > 1) problems.push(`"${shared.join('" and "')}" are set, but only one of them may be`);
  if (oauth) return {};
  if (!entry[`${protocol}Password`] && (passwordFile || passwordCommand)) return { passwordFile, passwordCommand };
  const key = ([`${protocol}Password`, "password", "imapPassword"] as const).find((each) => entry[each]);
  if (key) return { password: secretOf(key, entry[key], problems) };
  problems.push(
    '"imapPassword" is missing. Set it, or one of "password", "passwordFile", "passwordCommand" and "oauth"',
  );
  return {};
}

function oauthOf({ oauth }: Entry, problems: string[]): OAuthSettings | undefined {
  return oauth && { ...oauth, clientSecret: secretOf("oauth.clientSecret", oauth.clientSecret, problems) };
}

function secretOf(key: string, value: string | undefined, problems: string[]): string | undefined {
  const secret = value && resolveSecret(value);
  if (typeof secret !== "object") return secret;
  // What does not look like a variable's name may be a password that starts with "$".
  const variable = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^[A-Z]+$/.test(secret.unset)
    ? `the variable ${secret.unset}`
    : "a variable";
  problems.push(`"${key}" names ${variable}, which is empty or not set. Export it, or write "$$" for a literal "$"`);
  return undefined;
}
