// mailparser joins a mail's texts, and drops their order, names and character sets. Its splitter still has them.
import { finished, Readable, type Transform } from "node:stream";
import { type MimeNode, Splitter, type SplitterChunk } from "@zone-eu/mailsplit";
import { decode as decodeBase64 } from "libbase64";
import { brokenStructure, Unreadable } from "../unreadable.ts";
import type { Label } from "./kinds.ts";

const PIECE_BYTES = 256 * 1024;
const MAX_PART_DEPTH = 50;

export interface Part extends Label {
  /** Its place in the mail: [1, 2] is the part that mailparser calls "1.2". */
  readonly path: readonly number[];
  /** mailparser takes it for a text, and not for an attachment. */
  readonly isText: boolean;
  /** It stands within a multipart/alternative, at any depth. */
  readonly isAlternative: boolean;
  readonly children: Part[];
  /** Its MIME headers, and its body as it was sent. */
  readonly chunks: Buffer[];
  /** The stream with which mailparser would undo its transfer encoding. */
  createDecoder(): Transform;
}

export interface PartLimits {
  readonly maxParts: number;
  /** Of one part. */
  readonly maxHeaderBytes: number;
  readonly maxHeaderBytesInAll: number;
  /** Keeps only so many bytes, counted as they were sent. */
  readonly start?: {
    /** Of all plain texts together, and of all HTML texts together. */
    readonly plain: number;
    readonly html: number;
    /** Of each file. */
    readonly file: number;
    /** Of the boundaries and what else stands between the parts. */
    readonly between: number;
  };
}

export interface SplitMail {
  /** In the order of the source, so the first is the mail itself. */
  readonly parts: Part[];
  /** The source, with only its MIME headers, and without the files' bodies and what the limits leave out. */
  readonly chunks: Buffer[];
  /** Some of a text was left out. */
  readonly cut: boolean;
  /** Why the parts after these were not read. */
  readonly failure: Unreadable | undefined;
}

/** Lists a mail's parts, and decodes none. */
export function splitParts(source: Buffer, limits: PartLimits): Promise<SplitMail> {
  const splitter = new Splitter({
    ignoreEmbedded: true,
    maxChildNodes: limits.maxParts,
    maxHeadSize: limits.maxHeaderBytes,
  });
  const parts = new Map<unknown, Part>();
  const chunks: Buffer[] = [];
  const room = { plain: Infinity, html: Infinity, file: Infinity, between: Infinity, ...limits.start };
  let headerBytes = 0;
  let cut = false;

  const addPart = (node: MimeNode) => {
    const parent = parts.get(node.parentNode);
    const part = partOf(node, parent);
    const headers = mimeHeadersOf(node);
    headerBytes += node.getHeaders().length;
    if (part.path.length > MAX_PART_DEPTH) {
      splitter.destroy(new Unreadable(`its parts are nested more than ${MAX_PART_DEPTH} deep`));
    } else if (headerBytes > limits.maxHeaderBytesInAll) {
      splitter.destroy(new Unreadable(`its parts have more than ${limits.maxHeaderBytesInAll} bytes of headers`));
    } else {
      parts.set(node, part);
      parent?.children.push(part);
      part.chunks.push(headers);
      chunks.push(headers);
      room.file = limits.start?.file ?? Infinity;
    }
  };
  const addBody = (part: Part, body: Buffer) => {
    const form = formOf(part);
    const kept = body.subarray(0, room[form]);
    room[form] -= kept.length;
    cut ||= part.isText && kept.length < body.length;
    part.chunks.push(kept);
    // Splitting is most of the work on a large file, and mailparser would do it again.
    if (part.isText) chunks.push(kept);
  };
  splitter.on("data", (chunk: SplitterChunk) => {
    if (splitter.destroyed) return;
    if (chunk.type === "node") return addPart(chunk as MimeNode);
    const part = parts.get(chunk.node);
    if (chunk.type === "body" && part) return addBody(part, chunk.value);
    chunks.push(chunk.value);
    room.between -= chunk.value.length;
    if (room.between < 0) splitter.destroy(new Unreadable("it has too much text between its parts"));
  });
  return new Promise((resolve) => {
    finished(splitter, (error) => {
      resolve({ parts: [...parts.values()], chunks, cut, failure: error ? brokenStructure(error, limits) : undefined });
    });
    // The splitter can be stopped only between two writes.
    for (let at = 0; at < source.length; at += PIECE_BYTES) splitter.write(source.subarray(at, at + PIECE_BYTES));
    splitter.end();
  });
}

/** The bytes that a part's body stands for. */
export async function contentOf({ chunks: [_headers, ...body], encoding, createDecoder }: Part): Promise<Buffer> {
  // The stream takes several times as long. "-" and "_" would count as base64url, where RFC 2045 6.8 ignores them.
  if (encoding === "base64") return decodeBase64(Buffer.concat(body).toString("latin1").replace(/[-_]/g, ""));
  return Buffer.concat(await Readable.from(body).pipe(createDecoder()).toArray());
}

function partOf(node: MimeNode, parent: Part | undefined): Part {
  const type = node.contentType || (parent ? "" : "text/plain");
  return {
    type,
    filename: node.filename || undefined,
    charset: node.charset || undefined,
    encoding: node.encoding || undefined,
    flowed: node.flowed,
    path: parent ? [...parent.path, parent.children.length + 1] : [],
    isText: /^text\/(?:plain|html)$/.test(type) && (!node.disposition || node.disposition === "inline"),
    isAlternative: parent?.type === "multipart/alternative" || parent?.isAlternative === true,
    children: [],
    chunks: [],
    createDecoder: () => node.getDecoder(),
  };
}

/** The others have no bearing on the content, and mailparser would spend time on each address in them. */
function mimeHeadersOf({ headers }: MimeNode): Buffer {
  const fields = headers ? headers.getList().filter(({ key }) => key.startsWith("content-")) : [];
  return Buffer.from(`${fields.map(({ line }) => `${line}\r\n`).join("")}\r\n`, "latin1");
}

function formOf({ isText, type }: Part): "plain" | "html" | "file" {
  if (!isText) return "file";
  return type === "text/html" ? "html" : "plain";
}
