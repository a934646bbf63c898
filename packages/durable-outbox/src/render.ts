import * as base64 from "nodemailer/lib/base64";
import type MimeNode from "nodemailer/lib/mime-node";
import * as qp from "nodemailer/lib/qp";

/** Does the work of `mail.build()`, whose chain of streams takes four times as long on an ordinary reply. */
export function render(mail: MimeNode): Buffer {
  const text = renderPart(mail);
  return Buffer.from(text.endsWith("\r\n") ? text : `${text}\r\n`);
}

function renderPart(part: MimeNode): string {
  // This also settles the boundary.
  const head = `${part.buildHeaders()}\r\n\r\n`;
  if (!part.boundary) return head + encodeContent(part);
  const parts = part.childNodes.map((child) => `--${part.boundary}\r\n${renderPart(child)}\r\n`);
  return `${head}${parts.join("")}--${part.boundary}--\r\n`;
}

function encodeContent(part: MimeNode): string {
  const content = (part.content ?? "") as string | Buffer;
  const encoding = part.getTransferEncoding();
  if (encoding === "base64") return base64.wrap(base64.encode(content));
  return encoding === "quoted-printable" ? qp.wrap(qp.encode(content)) : content.toString();
}
