// What a failure means. A mail is certainly not sent until the end of its body has been handed to the socket.
// From then on, only a 4xx or 5xx reply to that body is certain.
import type { OutboxErrorCode } from "./errors.ts";
import { type Refusal, readRefusal, type Stage } from "./refusal.ts";

/** The fields that nodemailer adds to its errors. */
export interface SmtpFailure extends NodeJS.ErrnoException {
  originalCode?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

export type SendOutcome =
  | { readonly verdict: "refused"; readonly refusal: Refusal }
  | { readonly verdict: "accepted" | "uncertain" }
  /** For now, and perhaps because of this mail. */
  | { readonly verdict: "deferred" }
  /** The server ended a connection that had already done some work, before the mail could leave. */
  | { readonly verdict: "worn-out" }
  /** For now, and any other mail would fare the same. */
  | { readonly verdict: "server-busy" };

export interface SendProgress {
  readonly bodyEnded: boolean;
  /** The connection has carried a mail before. */
  readonly reused: boolean;
}

/** How Exchange Online says that too many connections are sending. */
const TOO_MANY_CONNECTIONS = 432;
const CLOSING = 421;
const CERTIFICATE_CODE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|INVALID_CA|INVALID_PURPOSE|HOSTNAME_MISMATCH/;

export function classifySend(failure: SmtpFailure, { bodyEnded, reused }: SendProgress): SendOutcome {
  const { code, command, response = "", responseCode = 0 } = failure;
  const stage = stageOf(command, bodyEnded);
  const rejected = (code === "EENVELOPE" || code === "EMESSAGE") && responseCode >= 400 && responseCode < 600;
  if (!rejected) {
    if (bodyEnded) return { verdict: "uncertain" };
    // nodemailer itself compares the size with the server's SIZE limit.
    if (code === "EMESSAGE" && stage === "sender") return { verdict: "refused", refusal: { fault: "content", stage } };
    return { verdict: reused ? "worn-out" : "deferred" };
  }
  if (responseCode >= 500) return { verdict: "refused", refusal: readRefusal(response, stage) };
  if (responseCode === CLOSING && stage === "sender" && reused) return { verdict: "worn-out" };
  return { verdict: stage === "sender" || responseCode === TOO_MANY_CONNECTIONS ? "server-busy" : "deferred" };
}

function stageOf(command: string | undefined, bodyEnded: boolean): Stage {
  if (command === "MAIL FROM") return "sender";
  if (command === "RCPT TO") return "recipient";
  return bodyEnded ? "body" : "data";
}

export function classifyConnect(failure: SmtpFailure): [code: OutboxErrorCode, cause: string] {
  const { code, command, syscall, originalCode = "", responseCode } = failure;
  if (syscall === "getaddrinfo") return ["SMTP_DNS", "DNS lookup failed"];
  if (code === "ECONNREFUSED") return ["SMTP_REFUSED", "connection refused"];
  if (code === "ETIMEDOUT") return ["SMTP_TIMEOUT", "no answer in time"];
  if (CERTIFICATE_CODE.test(originalCode)) return ["SMTP_CERTIFICATE", "certificate not accepted"];
  if (command === "STARTTLS") return ["SMTP_TLS", "STARTTLS is required, and failed"];
  if (originalCode.startsWith("ERR_SSL")) return ["SMTP_TLS", "TLS failed (does this port expect STARTTLS?)"];
  if (code === "EAUTH" && responseCode !== CLOSING && responseCode !== TOO_MANY_CONNECTIONS) {
    return ["SMTP_LOGIN", "login rejected"];
  }
  return ["SMTP_CONNECTION", "connection failed"];
}
