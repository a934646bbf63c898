// Mail is handled as latin1 text here, which keeps every byte whatever the charset.
import { parsePatchSubject } from "./patch-subject.ts";

/** The fixed date is how `git format-patch` marks its output. */
const SEPARATOR = `From ${"0".repeat(40)} Mon Sep 17 00:00:00 2001`;
const FROM_LINE = /(?<=^|\n)From /g;
const ENCODING_FIELD = "Content-Transfer-Encoding";

function fieldPattern(name: string): RegExp {
  return new RegExp(`(?:^|\\n)${name}:(.*(?:\\n[ \\t].*)*)`, "i");
}

function readField(header: string, name: string): string {
  return fieldPattern(name).exec(header)?.[1]?.replaceAll("\n", "").trim() ?? "";
}

/** Only what git would misread is escaped, and lines stay whole, so the patch is still easy to read. */
function toQuotedPrintable(body: string): string {
  return body.replace(/[=\r]|[ \t](?=\n)/g, (character) => `=${Buffer.from(character).toString("hex").toUpperCase()}`);
}

/**
 * Plain `git am` drops the CR of a CRLF, may split a mail at a "From " line, and does not undo ">From ".
 * It decodes quoted-printable after all that, so this encoding carries both through unchanged.
 */
function protect(header: string, body: string): { header: string; body: string } {
  const encoding = readField(header, ENCODING_FIELD);
  if (/^multipart\//i.test(readField(header, "Content-Type"))) return { header, body: body.replace(FROM_LINE, ">$&") };
  if (/^quoted-printable/i.test(encoding)) return { header, body: body.replace(FROM_LINE, "=46rom ") };
  if (/^base64/i.test(encoding) || (!body.includes("\r\n") && body.search(FROM_LINE) < 0)) return { header, body };
  const otherFields = header.replace(fieldPattern(ENCODING_FIELD), "").trimStart();
  return protect(`${otherFields}\n${ENCODING_FIELD}: quoted-printable`, toQuotedPrintable(body));
}

/** Takes a mail whose lines end in LF, so that any CR is content. */
export function toMboxEntry(header: string, body: string): Buffer {
  const mail = protect(header.replace(FROM_LINE, ">$&"), body.endsWith("\n") ? body : `${body}\n`);
  return Buffer.from(`${SEPARATOR}\n${mail.header}\n\n${mail.body}\n`, "latin1");
}

/** Joins raw mails into a file for `git am`. A cover letter is left out, because `git am` stops at one. */
export function toMbox(sources: readonly Buffer[]): Buffer {
  const entries = sources.flatMap((source) => {
    const mail = source.toString("latin1").replaceAll("\r\n", "\n");
    const [header = ""] = mail.split("\n\n", 1);
    if (parsePatchSubject(readField(header, "Subject"))?.number === 0) return [];
    return [toMboxEntry(header, mail.slice(header.length + "\n\n".length))];
  });
  return Buffer.concat(entries);
}
