import { headerLength } from "../headers.ts";
import { Unreadable } from "../unreadable.ts";
import { hiddenBodyOf, isPackaging, isText, sealOf, typeOf } from "./kinds.ts";
import { type Part, type PartLimits, readContent, splitParts } from "./parts.ts";
import { type BodyPart, decodeText } from "./text.ts";

export interface FilePart {
  readonly filename: string | undefined;
  readonly contentType: string;
  /** Absent when it is over the size limit. */
  readonly content: Buffer | undefined;
  /** The address by which the HTML shows it, such as "cid:logo". */
  readonly address: string | undefined;
  /** Shown inside the HTML. */
  readonly embedded: boolean;
}

export interface DecodeLimits extends PartLimits {
  /** Of all plain parts together, and of all HTML parts together. */
  readonly maxTextBytes: { readonly plain: number; readonly html: number };
  readonly maxFileBytes: number;
  /** Past a limit, give what was read up to it. Otherwise the mail is unreadable, or the file has no content. */
  readonly keepsStart: boolean;
}

export interface DecodedMail {
  /** The body's parts in order, taking the plain text wherever there is a choice. */
  readonly plainView: BodyPart[];
  /** The same, taking the HTML. */
  readonly htmlView: BodyPart[];
  readonly files: FilePart[];
  /** An inner part does not match its MIME boundary, and is missing from the above. */
  readonly damaged: boolean;
  /** Why the mail is unreadable, should the views hold none of its sender's words. */
  readonly hiddenBody: Unreadable | undefined;
  /** A limit kept some parts or some text from being read. */
  readonly cut: boolean;
}

const PLAIN_TEXT_HEADER = Buffer.from("Content-Type: text/plain\r\n");

/** Throws `Unreadable`. */
export async function decodeMail(source: Buffer, limits: DecodeLimits): Promise<DecodedMail> {
  const { parts, failure } = await splitParts(source, limits);
  if (failure && !limits.keepsStart) throw failure;
  const seal = parts.map(sealOf).find(Boolean);
  if (seal) throw seal;

  const leaves = parts.filter((part) => part.children.length === 0 && !isPackaging(part));
  const hollow = leaves.filter((part) => part.node.multipart);
  if (hollow[0]?.node.root && !failure) return decodeAsPlainText(source, limits);
  // Some clients mark an attached text file as inline.
  const unnamed = leaves.filter((part) => isText(part) && !part.node.filename);
  const bodyParts = new Set(unnamed.length > 0 ? unnamed : leaves.filter(isText));
  const { texts, cut } = readTexts(bodyParts, limits);
  const files = leaves
    .filter((part) => !bodyParts.has(part) && !part.node.multipart)
    .map((part) => readFile(part, limits));
  const [root] = parts;
  return {
    plainView: root ? viewOf(root, false, texts) : [],
    htmlView: root ? viewOf(root, true, texts) : [],
    files,
    damaged: hollow.length > 0 && !failure,
    hiddenBody: hollow.length > 0 ? boundaryMismatch() : leaves.map(hiddenBodyOf).find(Boolean),
    cut: cut || failure !== undefined,
  };
}

const boundaryMismatch = () => new Unreadable("its parts do not match its MIME boundary");

/** For a mail that claims to have parts, and has none. */
async function decodeAsPlainText(source: Buffer, limits: DecodeLimits): Promise<DecodedMail> {
  const bodyStart = headerLength(source);
  const start = source.subarray(0, bodyStart + limits.maxTextBytes.plain);
  if (/^content-type:/im.test(start.toString("latin1", bodyStart))) throw boundaryMismatch();
  // The first Content-Type counts.
  const decoded = await decodeMail(Buffer.concat([PLAIN_TEXT_HEADER, start]), limits);
  return { ...decoded, cut: decoded.cut || start.length < source.length };
}

function readTexts(parts: Iterable<Part>, { maxTextBytes }: DecodeLimits) {
  const texts = new Map<Part, BodyPart>();
  const room = { ...maxTextBytes };
  let cut = false;
  for (const part of parts) {
    const form = typeOf(part) === "text/html" ? "html" : "plain";
    const content = readContent(part, room[form]);
    room[form] -= content.bytes.length;
    cut ||= !content.whole;
    texts.set(part, decodeText(part.node, content));
  }
  return { texts, cut };
}

function readFile(part: Part, { maxFileBytes, keepsStart }: DecodeLimits): FilePart {
  const { bytes, whole } = readContent(part, maxFileBytes);
  const { filename, headers } = part.node;
  const id = headers ? headers.getFirst("content-id").replace(/^<|>$/g, "") : "";
  return {
    filename: filename || undefined,
    contentType: typeOf(part),
    content: whole || keepsStart ? bytes : undefined,
    address: id ? `cid:${id}` : undefined,
    embedded: part.parent?.node.multipart === "related",
  };
}

function viewOf(part: Part, html: boolean, texts: ReadonlyMap<Part, BodyPart>): BodyPart[] {
  const text = texts.get(part);
  if (text) return /\S/.test(text.content) ? [text] : [];
  const views = part.children.map((child) => viewOf(child, html, texts)).filter((view) => view.length > 0);
  if (part.node.multipart !== "alternative") return views.flat();
  // Two parts of one type are no real alternatives, and both may hold words.
  const wanted = views.filter((view) => view.some((leaf) => leaf.html) === html);
  return (wanted.length > 0 ? wanted : views).flat();
}
