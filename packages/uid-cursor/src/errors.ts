import { type ImapAccount, isInbox } from "./account.ts";

const SUMMARIES = {
  dns: "the host name was not found in DNS",
  refused: "the connection was refused",
  unreachable: "the host is unreachable",
  timeout: "timeout, the server did not answer",
  certificate: "the certificate was not accepted",
  tls: "the TLS handshake failed; check that the port matches the TLS mode",
  "no-starttls": "the server offers no STARTTLS, so no login was tried",
  credentials: "no credentials for the login",
  login: "the login was rejected",
  "no-folder": "no such folder",
  closed: "the connection was closed",
  server: "the server could not serve the request",
} as const;

export type ImapErrorCode = keyof typeof SUMMARIES;

const OUTAGES: readonly ImapErrorCode[] = ["dns", "refused", "unreachable", "timeout", "closed", "server"];

interface ImapErrorOptions extends ErrorOptions {
  readonly isOutage?: boolean;
}

/** Holds no credential, in `cause` either. */
export class ImapError extends Error {
  override readonly name = "ImapError";
  readonly code: ImapErrorCode;
  /** The network or a server is down, which is no verdict on the settings or the credentials. */
  readonly isOutage: boolean;

  constructor(code: ImapErrorCode, { host, port, folder }: ImapAccount, detail: string, options?: ImapErrorOptions) {
    const subject = code === "no-folder" ? ` ${JSON.stringify(folder)}` : "";
    super(`IMAP ${host}:${port}: ${SUMMARIES[code]}${subject}${detail && ` (${detail})`}`, options);
    this.code = code;
    this.isOutage = options?.isOutage ?? OUTAGES.includes(code);
  }
}

/** The fields that Node and imapflow put on their errors. */
interface Failure extends Error {
  code?: string;
  /** The text of a BYE. */
  reason?: string;
  executedCommand?: string;
  responseStatus?: string;
  responseText?: string;
  serverResponseCode?: string;
  authenticationFailed?: boolean;
  mailboxMissing?: boolean;
  tlsFailed?: boolean;
}

const CODE_PATTERNS: readonly [RegExp, ImapErrorCode][] = [
  [/^(ENOTFOUND|EAI_)/, "dns"],
  [/^ECONNREFUSED/, "refused"],
  [/^E(HOST|NET)(UNREACH|DOWN)/, "unreachable"],
  [/TIMEOUT|TIMEDOUT/, "timeout"],
  [/CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)|^HOSTNAME_MISMATCH|^PATH_LENGTH/, "certificate"],
  [/^(ERR_SSL_|ERR_TLS_|EPROTO|STARTTLS_INJECTION)/, "tls"],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|NoConnection|EConnectionClosed|ClosedAfterConnect|StateLogout)/, "closed"],
];

function classify(failure: Failure, folder: string): ImapErrorCode {
  // RFC 5530: UNAVAILABLE is no verdict on the credentials.
  if (failure.authenticationFailed) return failure.serverResponseCode === "UNAVAILABLE" ? "server" : "login";
  // Exchange accepts the login of a user who may not use IMAP, and says this to the next command.
  if (failure.responseText?.includes("authenticated but not connected")) return "login";
  const isBadName = failure.responseStatus === "BAD" && /^\S+ EXAMINE /.test(failure.executedCommand ?? "");
  if (failure.mailboxMissing || (isBadName && !isInbox(folder))) return "no-folder";
  return classifyByCode(failure) ?? (failure.tlsFailed ? "no-starttls" : "server");
}

function classifyByCode({ code = "" }: Failure): ImapErrorCode | undefined {
  return CODE_PATTERNS.find(([pattern]) => pattern.test(code))?.[1];
}

/** It has no cause: the error of a password command or a token request may carry the secret. */
export function toCredentialsError(error: unknown, account: ImapAccount): ImapError {
  const detail = error instanceof Error ? error.message : String(error);
  return new ImapError("credentials", account, detail, { isOutage: stemsFromOutage(error) });
}

/** With no network, a token endpoint cannot be reached either. `fetch` puts the system's error in `cause`. */
function stemsFromOutage(error: unknown): boolean {
  const seen = new Set<Error>();
  for (let cause = error; cause instanceof Error && !seen.has(cause); cause = cause.cause) {
    seen.add(cause);
    const code = classifyByCode(cause);
    if (code) return OUTAGES.includes(code);
  }
  return false;
}

const MAX_DETAIL_LENGTH = 300;
const TELLING_LENGTH = 6;

/** A server may echo the login command: whole or in part, quoted or in base64. */
function echoes(text: string, secret: string): boolean {
  const encoded = [0, 1, 2].map((offset) =>
    Buffer.from(secret).subarray(offset).toString("base64").replace(/.?=+$/, ""),
  );
  const haystack = text.toLowerCase();
  return [secret, secret.replace(/["\\]/g, "\\$&"), ...encoded].some((form) => {
    const length = Math.min(TELLING_LENGTH, form.length);
    for (let at = 0; length > 0 && at + length <= form.length; at++) {
      if (haystack.includes(form.slice(at, at + length).toLowerCase())) return true;
    }
    return false;
  });
}

/** The library's error holds the command and the server's raw answer, so the cause is a cleaned copy. */
export function toImapError(error: unknown, account: ImapAccount, secret: string): ImapError {
  if (error instanceof ImapError) return error;
  const failure: Failure = error instanceof Error ? error : new Error(String(error));
  const code = classify(failure, account.folder);
  const serverText = failure.responseText ?? (code === "closed" ? failure.reason : undefined);
  const text = (serverText ?? failure.message).slice(0, MAX_DETAIL_LENGTH);
  const isUnsafe = serverText !== undefined && echoes(text, secret);
  const printable = text.replace(/\p{C}+/gu, " ").trim();
  const detail = isUnsafe ? "its answer may quote a credential, and is left out" : printable;
  const cause = Object.assign(new Error(detail), { code: failure.code });
  return new ImapError(code, account, detail, { cause });
}
