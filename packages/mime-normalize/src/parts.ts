import { type AttachmentStream, MailParser, type MessageText } from "mailparser";
import { outlineOf } from "./outline.ts";

const PIECE_BYTES = 64 * 1024;
const MAX_PARTS = 1000;
const MAX_HEADER_BYTES = 1024 * 1024;

export interface FilePart {
  readonly filename: string | undefined;
  readonly contentType: string;
  /** Absent when it is over the size limit. */
  readonly content: Buffer | undefined;
  /** Shown inside the HTML, as a logo is. */
  readonly embedded: boolean;
}

/** The part of mailparser's tree that we read. Its `text` and `html` merge the parts, and lose their names. */
export interface PartTree {
  readonly contentType: string | false;
  readonly textContent?: string;
  readonly node: { readonly filename: string | false };
  readonly children: PartTree[];
}

interface Parts {
  readonly tree: PartTree | false;
  readonly files: FilePart[];
}

/** Gives what `parseParts` gives, with less work on large attachments. */
export async function readParts(source: Buffer, maxFileBytes: number): Promise<Parts> {
  const { source: outline, blocks } = await outlineOf(source);
  if (blocks.size === 0) return parseParts(source, maxFileBytes);
  const { tree, files } = await parseParts(outline, Infinity);
  const filled = files.map((file) => {
    const name = file.content?.toString("latin1") ?? "";
    const content = blocks.get(name) ?? file.content;
    blocks.delete(name);
    return { ...file, content: content && content.length <= maxFileBytes ? content : undefined };
  });
  // A block that is left over was no attachment of this mail, but text or a part of an attached one.
  return blocks.size === 0 ? { tree, files: filled } : parseParts(source, maxFileBytes);
}

export async function parseParts(source: Buffer, maxFileBytes: number): Promise<Parts> {
  const parser = new MailParser({
    skipHtmlToText: true,
    skipTextToHtml: true,
    ignoreEmbedded: true,
    keepDeliveryStatus: true,
    checksumAlgo: false,
    maxChildNodes: MAX_PARTS,
    maxHeadSize: MAX_HEADER_BYTES,
  });
  const files: FilePart[] = [];
  await new Promise((resolve, reject) => {
    parser.on("error", (cause: Error) => reject(explain(cause))).on("end", resolve);
    parser.on("data", (part: AttachmentStream | MessageText) => {
      if (part.type === "attachment") collect(part, maxFileBytes, (file) => files.push(file), reject);
    });
    // In pieces, so that a large attachment is never held as one string as well.
    for (let at = 0; at < source.length; at += PIECE_BYTES) parser.write(source.subarray(at, at + PIECE_BYTES));
    parser.end();
  });
  return { tree: (parser as unknown as { tree: PartTree | false }).tree, files };
}

function collect(
  part: AttachmentStream,
  maxBytes: number,
  keep: (file: FilePart) => void,
  fail: (error: Error) => void,
) {
  let chunks: Buffer[] | undefined = [];
  let size = 0;
  part.content.on("error", (cause) => fail(explain(cause)));
  part.content.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size > maxBytes) chunks = undefined;
    chunks?.push(chunk);
  });
  part.content.on("end", () => {
    const { filename, contentType, related } = part;
    keep({ filename, contentType: contentType || "", content: chunks && Buffer.concat(chunks), embedded: !!related });
    part.release?.();
  });
}

function explain(cause: Error): Error {
  if (!("code" in cause) || cause.code !== "EMAXLEN") return new Error("its MIME structure is broken", { cause });
  // Both limits share one code.
  const limit = /header/i.test(cause.message) ? `${MAX_HEADER_BYTES} bytes of headers` : `${MAX_PARTS} parts`;
  return new Error(`it has more than ${limit}`, { cause });
}
