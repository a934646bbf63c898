// Whose fault a 5xx reply or a bounce is. No table of replies is complete, so what is left over is "unexplained", and
// `Delivery` finds out more from the fate of the notice that follows.
import type { BounceCause } from "./mail.ts";

export type Fault = "account" | "recipient" | "content" | "unexplained";

/** What the server was answering: MAIL FROM, RCPT TO, the DATA command, or the end of the body. */
export type Stage = "sender" | "recipient" | "data" | "body";

export interface Refusal {
  readonly fault: Fault;
  readonly stage: Stage;
  /** The reply's codes, such as "554 5.7.1". Absent when the mail is above the server's SIZE, and was never offered. */
  readonly codes?: string;
}

const REPLY_CODES = /^(\d{3})(?:[ -](5\.\d{1,3}\.\d{1,3}))?/;

/** RFC 4954: authentication is required, too weak, invalid, or needs encryption. */
const AUTHENTICATION_CODE = /^53[0458]$/;
/** A bad sender (RFC 3463), bad credentials (RFC 4954), Gmail's daily limit, and Exchange's denials and throttling. */
const ACCOUNT_STATUS = /^5\.(?:1\.[78]|7\.[89]|4\.5|7\.60|2\.25[1-5])$/;
const ACCOUNT_WORDS = [
  // Postfix and Exchange object to the sender only at RCPT or after the body, under a general status.
  /sender address rejected|client host rejected|sender verify failed/i,
  /SendAsDenied|SubmissionQuota|OutboundSpam|mailbox full; STOREDRV\.Submission/i,
  /\b(?:sending|sender|outbound|outgoing|daily|hourly)\b.{0,40}(?:limit|quota|activity)/i,
  /\brate.?limit|frequency limit|throttl|too many (?:messages|e?-?mails|connections)|\bRP:[TQ]RC\b/i,
];

const FULL_STATUS = "5.2.2";
const FULL_WORDS = /quota|mailbox (?:is )?full|storage/i;

const SIZE_STATUS = /^5\.(?:3\.4|2\.3)$/;
const SIZE_WORDS = /(?:message|mail|file) size|size (?:limit|exceed)|too (?:large|big)/i;
const CONTENT_STATUS = /^5\.6\./;
const CONTENT_WORDS = /^552\b|attach|content|virus|malware|executable|file (?:type|name)|security issue/i;

/** RFC 3463: a bad destination, or a disabled mailbox. */
const RECIPIENT_STATUS = /^5\.(?:1\.(?:[0-46]|10)|2\.1)$/;
const RECIPIENT_WORDS =
  /recipient address rejected|no such (?:user|recipient)|unknown (?:user|recipient)|user unknown/i;
/** At RCPT, these codes with no status to say otherwise are about the mailbox that was named (RFC 5321, 4.2.3). */
const MAILBOX_CODES = /^55[0-3](?: 5\.0\.0)?$/;
const HINTS_AT_ACCOUNT = /\b(?:sen[dt]|limit|quota|exceed|rate\b|frequen|relay|spam|abuse|suspend|block|polic|later)/i;

/** An address may be made of any words. */
const withoutAddresses = (text: string) => text.replace(/(?<!\S)\S+@\S+/g, " ");

export function readRefusal(reply: string, stage: Stage): Refusal {
  const [, code = "", status = ""] = REPLY_CODES.exec(reply) ?? [];
  const codes = `${code} ${status}`.trim();
  const words = withoutAddresses(reply);
  const because = (fault: Fault): Refusal => ({ fault, stage, codes });

  if (AUTHENTICATION_CODE.test(code) || ACCOUNT_STATUS.test(status)) return because("account");
  if (isAboutSize(status, words)) return because("content");
  if (isAboutAccount(words)) return because("account");
  if (stage === "sender") return because(code === "552" && !isFull(status, words) ? "content" : "account");
  if (RECIPIENT_STATUS.test(status)) return because("recipient");
  if (stage === "recipient") return because(isAboutMailbox(codes, status, words) ? "recipient" : "unexplained");
  // Once the recipient has been accepted, the mailbox that is full is the one that would keep the sent copy.
  if (isFull(status, words)) return because("account");
  if (RECIPIENT_WORDS.test(words)) return because("recipient");
  return because(stage === "body" ? "content" : "unexplained");
}

/** Whether the same mail might have arrived without its files. */
export function bouncedForContent({ status = "", diagnostic = "" }: BounceCause): boolean {
  const words = withoutAddresses(diagnostic);
  if (isAboutSize(status, words)) return true;
  if (RECIPIENT_STATUS.test(status) || isFull(status, words) || isAboutAccount(words)) return false;
  return CONTENT_STATUS.test(status) || CONTENT_WORDS.test(words);
}

function isAboutSize(status: string, words: string): boolean {
  return SIZE_STATUS.test(status) || SIZE_WORDS.test(words);
}

function isAboutAccount(words: string): boolean {
  return ACCOUNT_WORDS.some((pattern) => pattern.test(words));
}

function isFull(status: string, words: string): boolean {
  return status === FULL_STATUS || FULL_WORDS.test(words);
}

function isAboutMailbox(codes: string, status: string, words: string): boolean {
  if (status === FULL_STATUS) return true;
  if (HINTS_AT_ACCOUNT.test(words)) return false;
  return RECIPIENT_WORDS.test(words) || MAILBOX_CODES.test(codes);
}
