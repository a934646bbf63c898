import { headerLength } from "./headers.ts";
import { type FilePart, type PartTree, readParts } from "./parts.ts";

const SEALED = /^(?:multipart\/encrypted|application\/(?:x-)?pkcs7-mime)$/;
const MAX_PART_DEPTH = 50;

export interface BodyPart {
  readonly html: boolean;
  readonly content: string;
}

export interface DecodedMail {
  /** The body's parts in order, taking the plain text wherever there is a choice. */
  readonly plainView: BodyPart[];
  /** The same, taking the HTML. */
  readonly htmlView: BodyPart[];
  readonly files: FilePart[];
  /** An inner part does not match its MIME boundary, and is missing from the above. */
  readonly damaged: boolean;
}

/** Throws an error whose message can be shown to the sender. */
export async function decodeMail(source: Buffer, maxFileBytes: number): Promise<DecodedMail> {
  const { tree, files } = await readParts(source, maxFileBytes);
  if (!tree) return { plainView: [], htmlView: [], files, damaged: false };
  if (SEALED.test(tree.contentType || "")) throw new Error("it is encrypted or wrapped in S/MIME");
  const leaves = leavesOf(tree, 0);
  const hollow = leaves.filter((leaf) => String(leaf.contentType).startsWith("multipart/"));
  if (hollow.includes(tree)) {
    const hasParts = /^content-type:/im.test(source.toString("latin1", headerLength(source)));
    if (hasParts) throw new Error("its parts do not match its MIME boundary");
    // The first Content-Type counts.
    return decodeMail(Buffer.concat([Buffer.from("Content-Type: text/plain\r\n"), source]), maxFileBytes);
  }
  // Some clients mark an attached text file as inline.
  const texts = leaves.filter((leaf) => leaf.textContent !== undefined);
  const named = new Set(texts.some((leaf) => !leaf.node.filename) ? texts.filter((leaf) => leaf.node.filename) : []);
  for (const { node, contentType, textContent = "" } of named) {
    const content = Buffer.byteLength(textContent) > maxFileBytes ? undefined : Buffer.from(textContent);
    files.push({ filename: node.filename || undefined, contentType: String(contentType), content, embedded: false });
  }
  return {
    plainView: viewOf(tree, false, named),
    htmlView: viewOf(tree, true, named),
    files,
    damaged: hollow.length > 0,
  };
}

function leavesOf(part: PartTree, depth: number): PartTree[] {
  if (depth > MAX_PART_DEPTH) throw new Error(`its parts are nested more than ${MAX_PART_DEPTH} deep`);
  return part.children.length === 0 ? [part] : part.children.flatMap((child) => leavesOf(child, depth + 1));
}

function viewOf(part: PartTree, html: boolean, files: ReadonlySet<PartTree>): BodyPart[] {
  if (part.textContent !== undefined) {
    const isBody = !files.has(part) && /\S/.test(part.textContent);
    return isBody ? [{ html: part.contentType === "text/html", content: part.textContent }] : [];
  }
  const views = part.children.map((child) => viewOf(child, html, files)).filter((view) => view.length > 0);
  if (part.contentType !== "multipart/alternative") return views.flat();
  // Two parts of one type are no real alternatives, and both may hold words.
  const wanted = views.filter((view) => view.some((leaf) => leaf.html) === html);
  return (wanted.length > 0 ? wanted : views).flat();
}
