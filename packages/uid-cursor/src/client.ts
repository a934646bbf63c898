import { ImapFlow } from "imapflow";
import type { ImapAccount, ImapCredentials } from "./account.ts";

const DEFAULT_TIMEOUT_MS = 30_000;
/** Yahoo drops an IDLE after a few minutes. */
const RENEW_IDLE_MS = 120_000;
/** Idles during a long pause in a backlog, and again after each check of a quiet link. */
const AUTO_IDLE_DELAY_MS = 200;

export function createClient(account: ImapAccount, credentials: ImapCredentials): ImapFlow {
  const { host, port, secure, user, ca, timeoutMs = DEFAULT_TIMEOUT_MS } = account;
  return new ImapFlow({
    host,
    port,
    secure,
    // Without this, imapflow logs in unencrypted when STARTTLS is not offered.
    doSTARTTLS: !secure,
    tls: { rejectUnauthorized: true, ca },
    auth: "password" in credentials ? { user, pass: credentials.password } : { user, ...credentials },
    logger: false,
    disableCompression: true,
    disableAutoEnable: true,
    connectionTimeout: timeoutMs,
    greetingTimeout: timeoutMs,
    socketTimeout: timeoutMs,
    maxIdleTime: RENEW_IDLE_MS,
    autoIdleDelay: AUTO_IDLE_DELAY_MS,
  });
}
