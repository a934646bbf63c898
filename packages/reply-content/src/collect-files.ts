import { isUtf8 } from "node:buffer";
import { basename, parse, resolve } from "node:path";
import { findMarkers, replaceMarkers } from "./markers.ts";
import { type FileRules, readWorkspaceFile } from "./workspace-file.ts";

export interface Attachment {
  readonly name: string;
  /** Relative to the workspace, with "/" between its names. */
  readonly path: string;
  /** Set for a patch, which mail clients should show as text. */
  readonly mimeType?: string;
  readonly content: Buffer;
}

const MIB = 1024 * 1024;
/** Files named in one answer. Those that are refused count, which bounds the reading too. */
export const MAX_FILES = 20;
/** All files of one answer. Base64 makes this 21.5 MB, below the 25 MB that common providers take. */
export const MAX_TOTAL_BYTES = 15 * MIB;

const PATCH_FILE = /\.(?:patch|diff|mbox)$/i;

const TOO_MANY = `one answer can name at most ${MAX_FILES} files`;
const TOO_LARGE = `the files of one answer can be at most ${MAX_TOTAL_BYTES / MIB} MiB in all`;

/**
 * Reads the files that `[FILE: path]` lines name. Each such line then gives the attachment's name, or why there is none.
 * `reservedBytes` is the size of what else the caller will attach.
 */
export async function collectFiles(
  text: string,
  rules: FileRules,
  { reservedBytes = 0 }: { readonly reservedBytes?: number } = {},
): Promise<{ text: string; attachments: Attachment[] }> {
  const markers = await findMarkers(text);
  const attachments: Attachment[] = [];
  const lineByFile = new Map<string, string>();
  let bytesLeft = Math.max(0, MAX_TOTAL_BYTES - reservedBytes);

  async function attach(path: string): Promise<string> {
    const result = await readWorkspaceFile(path, rules, bytesLeft);
    if (result.kind !== "read") return notAttached(path, result.kind === "refused" ? result.reason : TOO_LARGE);
    const name = unusedName(printable(basename(path)), attachments);
    const attachment = { name, path: result.path, content: result.content };
    attachments.push(PATCH_FILE.test(name) ? { ...attachment, mimeType: textType(result.content) } : attachment);
    bytesLeft -= result.content.length;
    return `Attached: ${literal(name)}`;
  }

  // Resolving would hide a "..", which is refused.
  const fileOf = (path: string) => (path.includes("..") ? path : resolve(rules.workspace, path));
  for (const { path } of markers) {
    if (lineByFile.size < MAX_FILES && !lineByFile.has(fileOf(path))) lineByFile.set(fileOf(path), await attach(path));
  }
  return {
    text: replaceMarkers(text, markers, ({ path }) => lineByFile.get(fileOf(path)) ?? notAttached(path, TOO_MANY)),
    attachments,
  };
}

/** Replaces each `[FILE: path]` line with `reason`, a clause such as "only operators get files". Reads nothing. */
export async function declineFiles(text: string, reason: string): Promise<string> {
  return replaceMarkers(text, await findMarkers(text), ({ path }) => notAttached(path, reason));
}

/** Every client shows text/plain, while many only offer to save text/x-diff. */
const textType = (content: Buffer) => (isUtf8(content) ? "text/plain; charset=utf-8" : "text/plain");

const notAttached = (path: string, reason: string) => `Not attached: ${literal(printable(path))} (${reason})`;

/** Control characters could end a header, and direction marks could disguise a file's extension. */
const printable = (name: string) => name.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, "_");

/** Keeps Markdown from reading a name such as `__init__.py` as emphasis or a link. */
const literal = (name: string) => (/[*`[<&~\\]|\b_/.test(name) ? `\`${name.replaceAll("`", "'")}\`` : name);

/** Saving all attachments into one folder must not overwrite any. */
function unusedName(wanted: string, attachments: readonly Attachment[]): string {
  const taken = new Set(attachments.map(({ name }) => name.toLowerCase()));
  const { name: stem, ext } = parse(wanted);
  let name = wanted;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}${ext}`;
  return name;
}
