import { messageOf } from "@mail/agent";
import { type OutboxErrorCode, probeSmtp } from "@mail/durable-outbox";
import { type ImapErrorCode, type Probe, probeFolder } from "@mail/uid-cursor";
import type { Accounts } from "qwen-email-channel/settings/accounts";
import type { Settings } from "qwen-email-channel/settings/parse";
import { type Check, failed, ok, skipped } from "./check.ts";
import { remark } from "./output.ts";

type Protocol = "imap" | "smtp";
type Cause = "dns" | "network" | "certificate" | "tls" | "credentials" | "login" | "folder" | "server";

const STEPS = ["DNS", "TLS", "login", "folder"] as const;
const STEP_OF: Record<Cause, (typeof STEPS)[number] | "connection"> = {
  dns: "DNS",
  network: "connection",
  server: "connection",
  certificate: "TLS",
  tls: "TLS",
  credentials: "login",
  login: "login",
  folder: "folder",
};
const CAUSES: Partial<Record<ImapErrorCode | OutboxErrorCode, Cause>> = {
  dns: "dns",
  refused: "network",
  unreachable: "network",
  timeout: "network",
  certificate: "certificate",
  tls: "tls",
  "no-starttls": "tls",
  credentials: "credentials",
  login: "login",
  "no-folder": "folder",
  SMTP_DNS: "dns",
  SMTP_REFUSED: "network",
  SMTP_TIMEOUT: "network",
  SMTP_CERTIFICATE: "certificate",
  SMTP_TLS: "tls",
  SMTP_CREDENTIALS: "credentials",
  SMTP_LOGIN: "login",
};

const causeOf = (error: unknown) => CAUSES[(error as { code: keyof typeof CAUSES }).code] ?? "server";

export interface ServerReport {
  readonly checks: Check[];
  /** Present when the folder could be opened. */
  readonly probe?: Probe;
  readonly canSend: boolean;
  /** The IMAP server turned the login down, and nothing else was tried with it. */
  readonly isLoginRejected: boolean;
}

/** Logs in once to each server. Providers lock an account after a few wrong passwords, so none is tried twice. */
export async function checkServers(settings: Settings, { imap, smtp }: Accounts, recent = 0): Promise<ServerReport> {
  const checks: Check[] = [];
  let loginRejected = false;
  async function attempt<Value>(protocol: Protocol, logIn: () => Promise<Value>) {
    remark(`Logging in to ${settings[protocol].host}:${settings[protocol].port}…`);
    try {
      const value = await logIn();
      checks.push(...passedSteps(protocol, settings));
      return { value };
    } catch (error) {
      const cause = causeOf(error);
      loginRejected ||= cause === "login";
      checks.push(...failure(protocol, settings, cause, messageOf(error)));
      return undefined;
    }
  }
  const read = await attempt("imap", () => probeFolder(imap, { recent }));
  const wouldRepeat = loginRejected && imap.credentials === smtp.credentials && imap.user === smtp.user;
  if (wouldRepeat) checks.push(skipped("SMTP login", "not tried with a login that was just rejected"));
  const canSend = !wouldRepeat && (await attempt("smtp", () => probeSmtp(smtp))) !== undefined;
  return { checks, probe: read?.value, canSend, isLoginRejected: wouldRepeat };
}

function passedSteps(protocol: Protocol, settings: Settings): Check[] {
  const { host, port, secure, user } = settings[protocol];
  const details = {
    DNS: `${host} was found`,
    TLS: `${secure ? "implicit TLS" : "STARTTLS"} on port ${port}, with a valid certificate`,
    login: `accepted for ${user}`,
    folder: `${settings.folder} opens`,
  };
  const steps = STEPS.filter((step) => protocol === "imap" || step !== "folder");
  return steps.map((step) => ok(`${protocol.toUpperCase()} ${step}`, details[step]));
}

function failure(protocol: Protocol, settings: Settings, cause: Cause, detail: string): Check[] {
  const step = STEP_OF[cause];
  // Credentials may be fetched before the server is reached, and a connection can break at any step.
  const passed = cause === "credentials" || step === "connection" ? 0 : STEPS.indexOf(step);
  return [
    ...passedSteps(protocol, settings).slice(0, passed),
    failed(`${protocol.toUpperCase()} ${step}`, detail, fixFor(protocol, settings)[cause]),
  ];
}

function fixFor(protocol: Protocol, { name, oauth, provider }: Settings): Record<Cause, string> {
  const tlsMode = `"${protocol}Secure" must match "${protocol}Port": false means STARTTLS, as on ${protocol === "imap" ? 143 : 587}.`;
  const signIn = `Check "oauth", and run \`qwen-mail login ${name}\` to sign in as the agent.`;
  const password = `Check the password and "${protocol}User". ${provider?.passwordHelp ?? "Many servers want an app password."}`;
  return {
    dns: `Check the spelling of "${protocol}Host", and this machine's network.`,
    network: `Check "${protocol}Host", "${protocol}Port" and the firewall. ${tlsMode}`,
    certificate: `"${protocol}Host" must be a name on the certificate. Put a private CA's file in NODE_EXTRA_CA_CERTS.`,
    tls: tlsMode,
    credentials: oauth ? signIn : 'Make "passwordFile" or "passwordCommand" give the password on its first line.',
    login: oauth ? `${signIn} The mailbox must allow ${protocol.toUpperCase()}.` : password,
    folder: 'Set "folder" to a folder of this mailbox, or remove it to read INBOX.',
    server: `Try again later, and check that the account may use ${protocol.toUpperCase()}. ${tlsMode}`,
  };
}
