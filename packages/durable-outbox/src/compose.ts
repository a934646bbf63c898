import { detectMimeType, encodeWord } from "nodemailer/lib/mime-funcs";
import MimeNode from "nodemailer/lib/mime-node";
import { OutboxError } from "./errors.ts";
import type { Attachment, OutgoingMail } from "./mail.ts";

const BARE_ADDRESS = /^[^\s\p{Cc}<>()[\]\\,;:"@]+@[^\s\p{Cc}<>()\\,;"@]+$/u;
const MESSAGE_ID = /^<[!-;=?-~]{1,900}>$/;
/** Message and multipart types cannot be base64-encoded (RFC 2046), so their bytes would not survive. */
const ENCODABLE_TYPE = /^(?!message\/|multipart\/)[\w.+-]+\/[\w.+-]+(; ?charset=[\w-]+)?$/i;
/** Relays may strip white space at the end of a line that is not encoded (RFC 2045, 6.7), which breaks a diff. */
const TRAILING_SPACE = /[ \t]$/m;
/** A hunk whose own header ends in a bare line feed. Any carriage return in such a diff belongs to the file. */
const HUNK_HEADER = /^[ \t]*@@ -\d[^\r\n]*\n/m;
const MAX_ENCODED_WORD_LENGTH = 52;

export interface Sender {
  /** One bare address. */
  readonly from: string;
  /** Added to every mail. */
  readonly headers?: Readonly<Record<string, string>>;
}

export function checkAddress(address: string): void {
  if (!BARE_ADDRESS.test(address)) throw invalidMail(`${JSON.stringify(address)} is not one bare address`);
}

export function checkMail({ to, messageId }: OutgoingMail): void {
  checkAddress(to);
  if (!MESSAGE_ID.test(messageId)) throw invalidMail(`${JSON.stringify(messageId)} is not a Message-ID in brackets`);
}

export function invalidMail(problem: string): OutboxError {
  return new OutboxError("OUTBOX_INVALID_MAIL", `Cannot send mail: ${problem}`);
}

/** The mail as it goes on the wire. MailComposer is passed over because it rewrites the line ends of a body. */
export function compose(mail: OutgoingMail, { from, headers }: Sender): Promise<Buffer> {
  const text = textPart(mail.text);
  const body = mail.html ? multipart("alternative", [text, htmlPart(mail.html)]) : text;
  const root = mail.attachments?.length ? multipart("mixed", [body, ...mail.attachments.map(filePart)]) : body;
  root.setHeader({ ...headers });
  root.setHeader("From", { name: "", address: from });
  root.setHeader("To", { name: "", address: mail.to });
  root.setHeader("Subject", encodeSubject(mail.subject));
  root.setHeader("Message-ID", mail.messageId);
  if (mail.inReplyTo) root.setHeader("In-Reply-To", mail.inReplyTo);
  if (mail.references?.length) root.setHeader("References", [...mail.references]);
  return root.build();
}

/** Left as it is, text that looks like an encoded word (RFC 2047) would be decoded by the reader. */
function encodeSubject(subject: string): string {
  return subject.includes("=?") ? encodeWord(subject, "B", MAX_ENCODED_WORD_LENGTH) : subject;
}

function withWireLineEnds(text: string): string {
  return text.replace(/\r\n?|\n/g, "\r\n");
}

function textPart(text: string): MimeNode {
  const holdsDiff = HUNK_HEADER.test(text);
  // nodemailer would choose base64 for text in other scripts, and git takes the line ends inside base64 literally.
  const part = new MimeNode("text/plain; charset=utf-8", { textEncoding: holdsDiff ? "Q" : undefined });
  if (holdsDiff && text.includes("\r")) return part.setHeader("Content-Transfer-Encoding", "base64").setContent(text);
  if (TRAILING_SPACE.test(text)) part.setHeader("Content-Transfer-Encoding", "quoted-printable");
  return part.setContent(withWireLineEnds(text));
}

function htmlPart(html: string): MimeNode {
  return new MimeNode("text/html; charset=utf-8").setContent(withWireLineEnds(html));
}

function filePart({ name, mimeType = detectMimeType(name), content }: Attachment): MimeNode {
  const type = ENCODABLE_TYPE.test(mimeType) ? mimeType : "application/octet-stream";
  return new MimeNode(type, { filename: name })
    .setHeader("Content-Disposition", "attachment")
    .setHeader("Content-Transfer-Encoding", "base64")
    .setContent(content);
}

function multipart(subtype: string, parts: readonly MimeNode[]): MimeNode {
  const node = new MimeNode(`multipart/${subtype}`);
  for (const part of parts) node.appendChild(part);
  return node;
}
