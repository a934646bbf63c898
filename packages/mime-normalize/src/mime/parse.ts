import { type Attachment, type Headers, type ParsedMail, type StructuredHeader, simpleParser } from "mailparser";
import { brokenStructure } from "../unreadable.ts";
import type { Label } from "./kinds.ts";

export const MAX_PARTS = 1000;
export const MAX_HEADER_BYTES = 1024 * 1024;

/** Throws `Unreadable`. */
export async function parse(source: Buffer): Promise<ParsedMail> {
  try {
    return await simpleParser(source, {
      // Text and HTML are wanted as they were sent, with neither made from the other.
      skipHtmlToText: true,
      skipTextToHtml: true,
      keepCidLinks: true,
      // Words in an attached message or a report are not the sender's.
      ignoreEmbedded: true,
      keepDeliveryStatus: true,
      checksumAlgo: false,
      maxChildNodes: MAX_PARTS,
      maxHeadSize: MAX_HEADER_BYTES,
    });
  } catch (cause) {
    throw brokenStructure(cause, { maxParts: MAX_PARTS, maxHeaderBytes: MAX_HEADER_BYTES });
  }
}

/** Of a repeated header, mailparser keeps the first. */
export function withHeader(line: string, source: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`${line}\r\n`), source]);
}

/** The bytes of one text part. mailparser changes a text's line ends, but leaves an attachment as it is. */
export async function bytesOf(part: Buffer): Promise<Buffer> {
  const { attachments } = await parse(withHeader("Content-Disposition: attachment", part));
  return attachments[0]?.content ?? Buffer.alloc(0);
}

/** The label of a mail that is one text. */
export function labelOfText({ headers, html }: ParsedMail): Label {
  const { charset, format } = contentTypeIn(headers)?.params ?? {};
  return {
    type: html ? "text/html" : "text/plain",
    charset,
    encoding: String(headers.get("content-transfer-encoding") ?? ""),
    flowed: !html && format?.toLowerCase() === "flowed",
  };
}

/** It has the type that the sender gave, where mailparser's may be guessed from the name. */
export function labelOfFile({ headers, contentType, filename }: Attachment): Label {
  return { type: contentTypeIn(headers)?.value.toLowerCase() || contentType || "", filename };
}

function contentTypeIn(headers: Headers): StructuredHeader | undefined {
  return headers.get("content-type") as StructuredHeader | undefined;
}
