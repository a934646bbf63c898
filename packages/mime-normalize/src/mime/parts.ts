import { finished } from "node:stream";
import { type MimeNode, Splitter, type SplitterChunk } from "@zone-eu/mailsplit";
import libbase64 from "libbase64";
import libqp from "libqp";
import { Unreadable } from "../unreadable.ts";

const PIECE_BYTES = 256 * 1024;
const MAX_PART_DEPTH = 50;
/** Quoted-printable takes three bytes for one, and more for its line breaks. */
const MAX_ENCODED_GROWTH = 3.5;
const ENCODING_SLACK_BYTES = 1024;

export interface Part {
  readonly node: MimeNode;
  readonly parent: Part | undefined;
  readonly depth: number;
  readonly children: Part[];
  /** Its body as it was sent. These are views of the source, so a part costs nothing until it is decoded. */
  readonly encoded: Buffer[];
}

export interface PartLimits {
  readonly maxParts: number;
  /** Of one part. */
  readonly maxHeaderBytes: number;
  readonly maxHeaderBytesInAll: number;
}

export interface SplitMail {
  /** In the order of the source, so the first is the mail itself. */
  readonly parts: Part[];
  /** Why the parts after these were not read. */
  readonly failure?: Unreadable;
}

export interface Content {
  readonly bytes: Buffer;
  /** False when the part goes on past the limit. */
  readonly whole: boolean;
}

/** Finds a mail's parts with mailparser's splitter. mailparser's own result merges the texts and loses their names. */
export function splitParts(source: Buffer, limits: PartLimits): Promise<SplitMail> {
  const splitter = new Splitter({
    ignoreEmbedded: true,
    maxChildNodes: limits.maxParts,
    maxHeadSize: limits.maxHeaderBytes,
  });
  const parts = new Map<unknown, Part>();
  let headerBytes = 0;
  return new Promise((resolve) => {
    const finish = (failure?: Unreadable) => {
      splitter.destroy();
      resolve({ parts: [...parts.values()], failure });
    };
    splitter.on("data", (chunk: SplitterChunk) => {
      if (chunk.type === "body") parts.get(chunk.node)?.encoded.push(chunk.value);
      if (chunk.type !== "node") return;
      const parent = parts.get(chunk.parentNode);
      const part = { node: chunk as MimeNode, parent, depth: parent ? parent.depth + 1 : 0, children: [], encoded: [] };
      headerBytes += chunk.getHeaders().length;
      if (part.depth > MAX_PART_DEPTH) finish(new Unreadable(`its parts are nested more than ${MAX_PART_DEPTH} deep`));
      else if (headerBytes > limits.maxHeaderBytesInAll) {
        finish(new Unreadable(`its parts have more than ${limits.maxHeaderBytesInAll} bytes of headers`));
      } else {
        parts.set(chunk, part);
        parent?.children.push(part);
      }
    });
    finished(splitter, (error) => finish(error ? explain(error, limits) : undefined));
    // The splitter can be stopped only between two writes.
    for (let at = 0; at < source.length; at += PIECE_BYTES) splitter.write(source.subarray(at, at + PIECE_BYTES));
    splitter.end();
  });
}

/** Undoes a part's transfer encoding, and gives at most `maxBytes` of it. */
export function readContent({ node, encoded }: Part, maxBytes: number): Content {
  const sentBytes = encoded.reduce((sum, chunk) => sum + chunk.length, 0);
  const needed = Math.ceil(maxBytes * MAX_ENCODED_GROWTH) + ENCODING_SLACK_BYTES;
  const bytes = decodeTransfer(node.encoding, Buffer.concat(encoded, Math.min(sentBytes, needed)));
  return { bytes: bytes.subarray(0, maxBytes), whole: sentBytes <= needed && bytes.length <= maxBytes };
}

function decodeTransfer(encoding: MimeNode["encoding"], sent: Buffer): Buffer {
  if (encoding === "base64") return libbase64.decode(sent.toString("latin1"));
  return encoding === "quoted-printable" ? libqp.decode(sent) : sent;
}

function explain(cause: Error, { maxParts, maxHeaderBytes }: PartLimits): Unreadable {
  if (!("code" in cause) || cause.code !== "EMAXLEN") {
    return new Unreadable("its MIME structure is broken", undefined, { cause });
  }
  // Both limits share one code.
  const limit = /header/i.test(cause.message) ? `${maxHeaderBytes} bytes of headers` : `${maxParts} parts`;
  return new Unreadable(`it has more than ${limit}`, undefined, { cause });
}
