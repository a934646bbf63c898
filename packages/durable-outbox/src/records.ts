// A stored mail is one header line that describes it, then the mail as it goes on the wire. A file with one such
// record is an ordinary .eml file. A file with several lets them share a sync.
import { closeSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { DRAFT_SUFFIX } from "./disk.ts";
import { diskError, isMissingFile } from "./errors.ts";

const HEADER_NAME = "X-Outbox-Record: ";
const HEADER_READ_BYTES = 4096;

const labelSchema = z.object({
  key: z.string().regex(/^[\w-]+$/),
  /** When the mail was spooled, or when it failed. */
  at: z.number(),
  size: z.int().nonnegative(),
  summary: z.object({
    messageId: z.string(),
    to: z.string(),
    subject: z.string(),
    thread: z.string(),
    kind: z.enum(["answer", "notice"]),
    inReplyTo: z.string().optional(),
    references: z.array(z.string()).readonly().optional(),
    tag: z.string().optional(),
    replaces: z.string().optional(),
  }),
  textWithoutFiles: z.string().optional(),
  /** Set on a refused answer that went back into the spool: the codes with which its notice was refused. */
  restoredAfter: z.string().optional(),
  failure: z
    .object({
      outcome: z.enum(["refused", "uncertain", "expired", "withdrawn", "bounced"]),
      reason: z.string(),
      /** Those of the server's refusal, such as "554 5.7.1". */
      codes: z.string().optional(),
      replacedBy: z.string().optional(),
    })
    .optional(),
});

export type Label = z.infer<typeof labelSchema>;
/** A label before the mail is written. It has a key only if it has been in the spool before. */
export type NewLabel = Pick<Label, "summary" | "textWithoutFiles" | "restoredAfter"> & { readonly key?: string };
export type Failure = NonNullable<Label["failure"]>;

export interface StoredMail extends Label {
  readonly path: string;
  /** Where the mail itself starts in the file. */
  readonly offset: number;
}

export interface MailFile {
  readonly path: string;
  readonly mails: readonly StoredMail[];
  readonly changedAt: number;
}

export const mailFolder = (directory: string) => resolve(directory, "outbox");
export const undeliveredFolder = (directory: string) => resolve(directory, "undelivered");

export function encodeFile(path: string, records: readonly { label: Omit<Label, "size">; body: Buffer }[]) {
  const chunks: Buffer[] = [];
  let end = 0;
  const mails = records.map(({ label, body }): StoredMail => {
    const header = Buffer.from(`${HEADER_NAME}${JSON.stringify({ ...label, size: body.length })}\r\n`);
    const offset = end + header.length;
    end = offset + body.length;
    chunks.push(header, body);
    return { ...label, size: body.length, path, offset };
  });
  return { mails, content: Buffer.concat(chunks) };
}

/** Undefined when the file is gone or cut short. Synchronous, as it is mostly a few kilobytes from the page cache. */
export async function readBody({ path, offset, size }: StoredMail): Promise<Buffer | undefined> {
  return unlessMissing(() => {
    const descriptor = openSync(path, "r");
    try {
      const body = Buffer.allocUnsafe(size);
      return readSync(descriptor, body, 0, size, offset) === size ? body : undefined;
    } finally {
      closeSync(descriptor);
    }
  });
}

/** The files of a folder, oldest first, without their bodies. A draft holds no mail. */
export function scanFolder(folder: string): MailFile[] {
  try {
    const names = unlessMissing(() => readdirSync(folder)) ?? [];
    return names
      .filter((name) => name.endsWith(".eml") || name.endsWith(DRAFT_SUFFIX))
      .flatMap((name) => unlessMissing(() => scanFile(join(folder, name))) ?? [])
      .sort((a, b) => a.changedAt - b.changedAt);
  } catch (cause) {
    throw diskError(`Cannot read the mail in ${folder}`, cause);
  }
}

// Synchronous, because thousands of small reads through the thread pool would slow each start.
function scanFile(path: string): MailFile {
  const descriptor = openSync(path, "r");
  try {
    const { size, mtimeMs } = fstatSync(descriptor);
    const mails: StoredMail[] = [];
    for (let position = 0; position < size && !path.endsWith(DRAFT_SUFFIX); ) {
      const line = readLine(descriptor, position);
      const label = parseLabel(line);
      if (!label) break;
      const offset = position + line.length;
      mails.push({ ...label, path, offset });
      position = offset + label.size;
    }
    return { path, mails, changedAt: mtimeMs };
  } finally {
    closeSync(descriptor);
  }
}

function readLine(descriptor: number, position: number): Buffer {
  for (let length = HEADER_READ_BYTES; ; length *= 4) {
    const buffer = Buffer.allocUnsafe(length);
    const read = buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
    const lineEnd = read.indexOf("\n");
    if (lineEnd >= 0 || read.length < length) return read.subarray(0, lineEnd + 1);
  }
}

function parseLabel(line: Buffer): Label | undefined {
  try {
    return labelSchema.parse(JSON.parse(line.toString("utf8", HEADER_NAME.length)));
  } catch {
    // The opening reports each index entry that is left without a body.
    return undefined;
  }
}

/** A reader without the lock races with eviction. */
function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isMissingFile(error)) return undefined;
    throw error;
  }
}
