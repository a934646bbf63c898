import * as base64 from "nodemailer/lib/base64";
import type MimeNode from "nodemailer/lib/mime-node";
import * as qp from "nodemailer/lib/qp";

/** Content is encoded in pieces, so that it is never held as several strings. A line of base64 holds 57 bytes. */
const PIECE_LENGTH = 57 * 1024;

/** Does the work of `mail.build()`, whose chain of streams takes four times as long on an ordinary reply. */
export function render(mail: MimeNode): Buffer {
  const pieces = Array.from(piecesOf(mail), (piece) => Buffer.from(piece));
  if (pieces.at(-1)?.at(-1) !== 0x0a) pieces.push(Buffer.from("\r\n"));
  return Buffer.concat(pieces);
}

function* piecesOf(part: MimeNode): Generator<string> {
  // This also settles the boundary.
  yield `${part.buildHeaders()}\r\n\r\n`;
  if (!part.boundary) return yield* encodedContent(part);
  for (const child of part.childNodes) {
    yield `--${part.boundary}\r\n`;
    yield* piecesOf(child);
    yield "\r\n";
  }
  yield `--${part.boundary}--\r\n`;
}

function* encodedContent(part: MimeNode): Generator<string> {
  const content = Buffer.isBuffer(part.content) ? part.content : Buffer.from(String(part.content ?? ""));
  const encoding = part.getTransferEncoding();
  for (let start = 0, end = PIECE_LENGTH; start < content.length; start = end, end += PIECE_LENGTH) {
    if (encoding !== "base64") end = content.indexOf(0x0a, end) + 1 || content.length;
    const piece = content.subarray(start, end);
    if (encoding === "base64") yield (start > 0 ? "\r\n" : "") + base64.wrap(base64.encode(piece));
    else yield encoding === "quoted-printable" ? qp.wrap(qp.encode(piece)) : piece.toString();
  }
}
