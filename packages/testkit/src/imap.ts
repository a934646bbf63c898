import { existsSync } from "node:fs";
import { AGENT, DEFAULT_PASSWORD } from "./account.ts";
import { testCertificates } from "./certificates.ts";
import { DOVECOT, startDovecot } from "./imap-dovecot.ts";
import { startEmbedded } from "./imap-embedded.ts";
import type { ImapKind, ImapOptions, ImapServer, ImapSettings } from "./imap-types.ts";

const hasDovecot = existsSync(DOVECOT);
if (!hasDovecot && process.env.CI) throw new Error(`CI needs Dovecot at ${DOVECOT}: install dovecot-imapd`);

export const imapKinds: readonly ImapKind[] = hasDovecot ? ["embedded", "dovecot"] : ["embedded"];

export async function startImap(options: ImapOptions = {}): Promise<ImapServer> {
  const settings: ImapSettings = {
    ...options,
    tls: options.tls ?? "implicit",
    user: options.user ?? AGENT,
    password: options.password ?? DEFAULT_PASSWORD,
    certificate: options.certificate ?? (await testCertificates()),
  };
  return options.kind === "dovecot" ? startDovecot(settings) : startEmbedded(settings);
}
