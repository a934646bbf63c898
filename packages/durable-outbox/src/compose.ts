import MailComposer from "nodemailer/lib/mail-composer";
import { detectMimeType, encodeWord } from "nodemailer/lib/mime-funcs";
import type MimeNode from "nodemailer/lib/mime-node";
import { OutboxError } from "./errors.ts";
import type { Attachment, OutgoingMail } from "./mail.ts";

const BARE_ADDRESS = /^[^\s\p{Cc}<>()[\]\\,;:"@]+@[^\s\p{Cc}<>()\\,;"@]+$/u;
const MESSAGE_ID = /^<[!-;=?-~]{1,900}>$/;
/** Message and multipart types cannot be base64-encoded (RFC 2046), so their bytes would not survive. */
const ENCODABLE_TYPE = /^(?!message\/|multipart\/)[\w.+-]+\/[\w.+-]+(; ?charset=[\w-]+)?$/i;
/** Relays may strip white space at the end of a line that is not encoded (RFC 2045, 6.7), which breaks a diff. */
const TRAILING_SPACE = /[ \t]$/m;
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

const withWireLineEnds = (text: string) => text.replace(/\r\n?|\n/g, "\r\n");

export function compose(mail: OutgoingMail, { from, headers }: Sender): MimeNode {
  const text = withWireLineEnds(mail.text);
  const composer = new MailComposer({
    from: { name: "", address: from },
    to: { name: "", address: mail.to },
    // Left as it is, text that looks like an encoded word (RFC 2047) would be decoded by the reader.
    subject: mail.subject.includes("=?") ? encodeWord(mail.subject, "B", MAX_ENCODED_WORD_LENGTH) : mail.subject,
    messageId: mail.messageId,
    inReplyTo: mail.inReplyTo,
    references: mail.references && [...mail.references],
    headers: { ...headers },
    text: TRAILING_SPACE.test(text) ? { content: text, contentTransferEncoding: "quoted-printable" } : text,
    html: mail.html && withWireLineEnds(mail.html),
    attachments: mail.attachments?.map(toPart),
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  return composer.compile();
}

function toPart({ name, mimeType = detectMimeType(name), content }: Attachment) {
  return {
    filename: name,
    content,
    contentType: ENCODABLE_TYPE.test(mimeType) ? mimeType : "application/octet-stream",
    contentDisposition: "attachment",
    contentTransferEncoding: "base64",
  };
}
