import { anyOf } from "./characters.ts";
import { decodedHeader, type HeaderField, headerLength, headerValue, readHeaders, readIds } from "./headers.ts";

export interface DeliveryReport {
  /** False for a delay, a success notice, a read receipt, a complaint and any mail that is no report. */
  readonly failed: boolean;
  /** The ids by which the mail that the report is about may be known. Earlier mail of its thread is left out. */
  readonly messageIds: string[];
  /** The enhanced status code (RFC 3463), such as "5.3.4". */
  readonly status?: string;
  /** What the refusing server said, on one line. Anyone can write a report, so it is untrusted text. */
  readonly diagnostic?: string;
}

const MAX_REPORT_BYTES = 256 * 1024;
const MAX_DIAGNOSTIC_LENGTH = 500;

/** QQ and Microsoft replace a mail's Message-ID, and keep the first one in a header of their own. */
const RETURNED_ID =
  /^[> \t]{0,8}(?:(?:x-)?(?:microsoft-)?(?:original-)?message-id|x-oq-msgid):[ \t]*(?:\n[> \t]+)?(.+)/gim;
const STATUS_FIELD = /^status:[ \t]*([45]\.\d{1,3}\.\d{1,3})/im;
const DIAGNOSTIC_FIELD = /^diagnostic-code:(?:[ \t]*[\w-]+;)?(.*(?:\n[ \t].*)*)/im;
/** A server's reply, as a report in plain words quotes it. */
const QUOTED_REPLY = /(?<![\w.-])(5[0-5]\d[ -].*(?:\n[ \t]+\S.*)*)/;
const STATUS_IN_REPLY = /(?<![\d.])(5\.\d\.\d{1,3})(?!\.?\d)/;
const RETURNED_MAIL = /^(?:content-type:\s*(?:message\/(?:rfc822|global\s)|text\/rfc822-headers)|received:)/im;
const BASE64_PART = /^content-transfer-encoding:[ \t]*base64\n((?:.+\n){0,8}\n)([a-z0-9+/=\n]+)/gim;
// RFC 3464 2.3.3.
const ACTION = /^action:[ \t]*(fail|delay|deliver|relay|expand)/gim;
const OTHER_REPORT = /report-type="?(?:feedback-report|disposition-notification)/i;
const NO_FAILURE_SUBJECT = anyOf(
  /delay|^warning\b|still (?:being retried|undelivered)|success|^(?:delivered|relayed|read):|\(relay\)|receipt/,
  /complaint|abuse|verzöger|retard|atras|ritard|vertraagd|задерж|延迟|延遲|遅延|지연/,
);
const STILL_TRYING = anyOf(
  /warning (?:message )?only|only a (?:temporary failure )?warning|(?:not|n't) (?:need|have) to resend/,
  /will (?:keep trying|continue (?:to try|trying)|(?:be )?retr(?:y|ied))|has not yet been delivered/,
);
const FAILURE_SUBJECT = anyOf(
  /undeliver|returned mail|failure notice|deliver\w* (?:has )?fail|\(failure\)|(?:non|not)[- ](?:be )?deliver/,
  /unzustellbar|non remis|no se puede entregar|não (?:é possível )?entreg|non recapitabile|onbestelbaar/,
  /не (?:удается )?достав|退信|无法(?:投递|送达)|無法傳遞|配信不能|送信エラー|エラー通知|(?:전송|발송) 실패|배달되지 않음/,
);
const MAIL_SYSTEM = /mailer-daemon|post_?master|mail delivery|^<>$/i;

/**
 * Reads a bounce, whole or cut short. It goes by lines, because many servers return the mail as bare text and a cut
 * source has no sound MIME structure.
 */
export function readDeliveryReport(source: Buffer): DeliveryReport {
  const start = source.subarray(0, MAX_REPORT_BYTES);
  const headers = readHeaders(start);
  const encoded = start.toString("latin1", headerLength(start)).replaceAll("\r", "");
  const body = encoded
    .replace(
      BASE64_PART,
      (_, fields: string, data: string) => `${fields}${Buffer.from(data, "base64").toString("latin1")}\n`,
    )
    .replaceAll("\r", "");
  const unwrapped = /quoted-printable/i.test(headerValue(headers, "content-transfer-encoding") + encoded)
    ? body.replaceAll("=\n", "").replaceAll("=3D", "=")
    : body;
  const messageIds = [
    ...Array.from(unwrapped.matchAll(RETURNED_ID)).flatMap((match) => readIds(match[1] ?? "")),
    ...ownIdsInReferences(unwrapped),
    ...readIds(headerValue(headers, "in-reply-to")),
    ...readIds(headerValue(headers, "references")).slice(-1),
  ];
  // The returned mail may say anything, so only what stands above it decides.
  const notice = unwrapped.split(RETURNED_MAIL, 1)[0] ?? "";
  return { failed: reportsFailure(headers, notice), messageIds: [...new Set(messageIds)], ...readCause(notice) };
}

/**
 * A sender that expects its Message-ID to be replaced repeats it in References: as the last new id, after the parent's,
 * or as the first of two in a mail that has no parent. Every other id there is that of an earlier mail.
 */
function ownIdsInReferences(body: string): string[] {
  const references = returnedIds(body, "references");
  const parents = returnedIds(body, "in-reply-to");
  if (parents.length === 0 && references.length <= 2) return references;
  return references.slice(-1).filter((id) => !parents.includes(id));
}

/** The ids in the first header of this name, each once. A line that goes on with an id continues the header. */
function returnedIds(body: string, name: string): string[] {
  const field = new RegExp(String.raw`^[> \t]{0,8}${name}:(.*(?:\n[> \t]+<.*)*)`, "im");
  return readIds(field.exec(body)?.[1]?.replace(/\n[> \t]+/g, " ") ?? "");
}

function readCause(notice: string): Pick<DeliveryReport, "status" | "diagnostic"> {
  const reply = DIAGNOSTIC_FIELD.exec(notice)?.[1] ?? QUOTED_REPLY.exec(notice)?.[1] ?? "";
  const line = reply.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const diagnostic = line.slice(0, MAX_DIAGNOSTIC_LENGTH) || undefined;
  const status = STATUS_FIELD.exec(notice)?.[1] ?? STATUS_IN_REPLY.exec(line)?.[1];
  return { status, diagnostic };
}

function reportsFailure(headers: readonly HeaderField[], notice: string): boolean {
  if (OTHER_REPORT.test(headerValue(headers, "content-type"))) return false;
  const actions = Array.from(notice.matchAll(ACTION), (match) => match[1]?.toLowerCase());
  if (actions.length > 0) return actions.includes("fail");
  if (headerValue(headers, "x-failed-recipients")) return true;
  // After a colon comes the subject of the returned mail.
  const subject = decodedHeader(headers, "subject").replace(/:.*/, ":");
  if (NO_FAILURE_SUBJECT.test(subject) || STILL_TRYING.test(notice.replace(/\s+/g, " "))) return false;
  return FAILURE_SUBJECT.test(subject) || MAIL_SYSTEM.test(headerValue(headers, "from"));
}
