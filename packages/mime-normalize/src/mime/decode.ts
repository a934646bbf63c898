import type { Attachment } from "mailparser";
import { type HeaderField, headerLength, headerValue } from "../headers.ts";
import { boundaryMismatch, type Unreadable } from "../unreadable.ts";
import { hiddenBodyOf, isPackaging, isSignature, type Label, sealOf } from "./kinds.ts";
import { labelOfFile, labelOfText, parse, withHeader } from "./parse.ts";
import { contentOf, type Part, type PartLimits, splitParts } from "./parts.ts";
import { type BodyPart, readText } from "./text.ts";

export interface FilePart {
  readonly filename: string | undefined;
  readonly contentType: string;
  readonly content: Buffer;
  /** The address by which the HTML shows it, such as "cid:logo". */
  readonly address?: string | undefined;
  /** Shown inside the HTML. */
  readonly embedded: boolean;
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

/** Throws `Unreadable`. */
export function decodeMail(source: Buffer, headers: readonly HeaderField[], limits: PartLimits): Promise<DecodedMail> {
  const hasParts = /multipart\//i.test(headerValue(headers, "content-type"));
  return hasParts || limits.start ? decodeParts(source, limits) : decodeOnePart(source);
}

async function decodeOnePart(source: Buffer): Promise<DecodedMail> {
  const parsed = await parse(source);
  const label = labelOfText(parsed);
  const files = filesOf(parsed.attachments, []);
  if (files.length === 0) refuseSealed([label]);
  const view = [await readText(parsed, { ...label, chunks: [source] })].filter(isWritten);
  return { plainView: view, htmlView: view, files, damaged: false, hiddenBody: undefined, cut: false };
}

async function decodeParts(source: Buffer, limits: PartLimits): Promise<DecodedMail> {
  const { parts, chunks, cut, failure } = await splitParts(source, limits);
  if (failure && !limits.start) throw failure;
  const hollow = failure ? [] : parts.filter((part) => isMultipart(part) && part.children.length === 0);
  refuseSealed(parts.filter((part) => part.isText || isMultipart(part)));
  const [root] = parts;
  if (root && root === hollow[0]) return decodeAsPlainText(source, limits);

  const parsed = await parse(Buffer.concat(chunks));
  const files = filesOf(await withContents(parsed.attachments, parts), parts);
  const texts = new Map<Part, BodyPart>();
  const textParts = parts.filter((part) => part.isText);
  const hasUnnamedText = textParts.some((part) => !part.filename);
  const isJoined = joinsTexts(textParts);
  for (const part of textParts.filter((each) => !isPackaging(each))) {
    const { filename, type } = part;
    if (filename && hasUnnamedText) {
      // Some clients mark an attached text file as inline.
      files.push({ filename, contentType: type, content: await contentOf(part), embedded: false });
    } else {
      texts.set(part, await readText(isJoined ? await parse(Buffer.concat(part.chunks)) : parsed, part, cut));
    }
  }
  return {
    plainView: root ? viewOf(root, false, texts) : [],
    htmlView: root ? viewOf(root, true, texts) : [],
    files,
    damaged: hollow.length > 0,
    hiddenBody: hollow.length > 0 ? boundaryMismatch() : parts.map(hiddenBodyOf).find(Boolean),
    cut: cut || failure !== undefined,
  };
}

/** mailparser keeps a plain text apart from its HTML alternative. Other texts must be given to it one by one. */
function joinsTexts([first, second, third]: readonly Part[]): boolean {
  if (!first || !second) return false;
  return third !== undefined || first.type === second.type || !first.isAlternative || !second.isAlternative;
}

/** For a mail that claims to have parts, and has none. */
async function decodeAsPlainText(source: Buffer, limits: PartLimits): Promise<DecodedMail> {
  const bodyStart = headerLength(source);
  const start = source.subarray(0, bodyStart + (limits.start?.plain ?? Infinity));
  if (/^content-type:/im.test(start.toString("latin1", bodyStart))) throw boundaryMismatch();
  const decoded = await decodeParts(withHeader("Content-Type: text/plain", start), limits);
  return { ...decoded, cut: decoded.cut || start.length < source.length };
}

/** mailparser was given only the headers of these files. */
function withContents(attachments: readonly Attachment[], parts: readonly Part[]): Promise<Attachment[]> {
  const partsById = new Map(parts.map((part) => [part.path.join("."), part]));
  return Promise.all(
    attachments.map(async (file) => {
      const part = partsById.get(file.partId ?? "");
      if (!part) throw boundaryMismatch();
      return { ...file, content: await contentOf(part) };
    }),
  );
}

function filesOf(attachments: readonly Attachment[], parts: readonly Part[]): FilePart[] {
  refuseSealed(attachments.map(labelOfFile));
  const wholeMail = attachments.find(({ partId }) => partId === null);
  const hiddenBody = wholeMail && hiddenBodyOf(labelOfFile(wholeMail));
  if (hiddenBody) throw hiddenBody;

  // RFC 1847 2.1: the second part signs the first, whatever its name.
  const signatureIds = parts
    .filter(({ type }) => type === "multipart/signed")
    .map(({ path }) => [...path, 2].join("."));
  const isAddedByClient = (file: Attachment) =>
    signatureIds.includes(file.partId ?? "") ? isSignature(labelOfFile(file)) : isPackaging(labelOfFile(file));
  return attachments
    .filter((file) => !isAddedByClient(file))
    .map((file) => ({
      filename: file.filename,
      contentType: labelOfFile(file).type,
      content: file.content,
      address: file.cid && `cid:${file.cid}`,
      embedded: file.related === true,
    }));
}

function refuseSealed(labels: readonly Label[]): void {
  const seal = labels.map(sealOf).find(Boolean);
  if (seal) throw seal;
}

function viewOf(part: Part, html: boolean, texts: ReadonlyMap<Part, BodyPart>): BodyPart[] {
  const text = texts.get(part);
  if (text) return [text].filter(isWritten);
  const views = part.children.map((child) => viewOf(child, html, texts)).filter((view) => view.length > 0);
  if (part.type !== "multipart/alternative") return views.flat();
  // Two parts of one type are no real alternatives, and both may hold words.
  const wanted = views.filter((view) => view.some((leaf) => leaf.html) === html);
  return (wanted.length > 0 ? wanted : views).flat();
}

const isMultipart = ({ type }: Part) => type.startsWith("multipart/");
const isWritten = ({ content }: BodyPart) => /\S/.test(content);
