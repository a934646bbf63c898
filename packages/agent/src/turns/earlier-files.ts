import { basename } from "node:path";
import { type Attachment, normalizeMail } from "@mail/mime-normalize";
import type { MailRef } from "@mail/uid-cursor";
import type { FileSet } from "../conversations/conversation.ts";
import type { Inbox } from "../inbox.ts";
import { filesOf, seriesFile, sha256 } from "../mail-files.ts";
import type { AgentSettings } from "../settings.ts";
import type { TaskFiles } from "./task-files.ts";

/** How many of a thread's latest files come back for a later turn, and how large they may be together. */
const MAX_EARLIER_FILES = 32;
const MAX_EARLIER_BYTES = 100 * 1024 * 1024;

export interface EarlierFiles {
  readonly back: readonly { readonly name: string; readonly path: string }[];
  /** The names of those that can never be had again. */
  readonly gone: readonly string[];
  /** The names of those whose server cannot be asked now. */
  readonly unreachable: readonly string[];
}

/** Writes a task's files, and describes those that a later turn can have again. Images stay in the session instead. */
export function keepFiles(
  files: TaskFiles,
  attachments: readonly Attachment[],
  source: Pick<FileSet, "threadId" | "mails" | "isSeries">,
): FileSet | undefined {
  const kept: FileSet["files"] = [];
  for (const attachment of attachments) {
    const { name, path, image } = files.add(attachment);
    const { content } = attachment;
    if (!image) kept.push({ name, fileName: basename(path), size: content.length, sha256: sha256(content) });
  }
  const mails = source.mails.map(({ uid, uidValidity }) => ({ uid, uidValidity }));
  return kept.length > 0 ? { ...source, mails, folder: files.folder, files: kept } : undefined;
}

/** Of each older set only the names stay for a while, so that the agent can be told that they are gone. */
export function withinLimits(fileSets: readonly FileSet[]): FileSet[] {
  const kept: FileSet[] = [];
  let count = 0;
  let bytes = 0;
  for (const fileSet of fileSets.toReversed()) {
    count += fileSet.files.length;
    bytes += fileSet.files.reduce((sum, { size }) => sum + size, 0);
    if (count > 2 * MAX_EARLIER_FILES) break;
    const fits = count <= MAX_EARLIER_FILES && bytes <= MAX_EARLIER_BYTES;
    kept.unshift(fits ? fileSet : { ...fileSet, mails: [] });
  }
  return kept;
}

type Limits = Pick<AgentSettings, "maxMessageBytes" | "maxAttachmentBytes">;

/** Undefined when one of them is gone. Rejects when the server cannot be asked now. */
export async function fetchAll(mails: readonly MailRef[], inbox: Inbox, { maxMessageBytes }: Limits) {
  const sources = await Promise.all(mails.map((mail) => inbox.fetch(mail, maxMessageBytes)));
  return sources.every((source) => source !== undefined) ? sources : undefined;
}

async function filesIn({ mails, isSeries }: FileSet, inbox: Inbox, limits: Limits): Promise<Attachment[]> {
  const sources = await fetchAll(mails, inbox, limits);
  const [source] = sources ?? [];
  if (!sources || !source) return [];
  if (isSeries) return [seriesFile(sources)];
  const mail = await normalizeMail(source, { maxAttachmentBytes: limits.maxAttachmentBytes });
  return mail.kind === "mail" ? filesOf(mail, source) : [];
}

/** Fetches the files again, and puts each back at its old path if its hash is the stored one. */
export async function bringBack(
  fileSets: readonly FileSet[],
  files: TaskFiles,
  inbox: Inbox,
  limits: Limits,
): Promise<EarlierFiles> {
  const back = [];
  const gone = [];
  const unreachable = [];
  for (const fileSet of fileSets) {
    const fetched = await filesIn(fileSet, inbox, limits).catch(() => undefined);
    const contents = new Map(fetched?.map(({ content }) => [sha256(content), content]));
    for (const file of fileSet.files) {
      const content = contents.get(file.sha256);
      if (content) back.push({ name: file.name, path: files.putBack(fileSet.folder, file.fileName, content) });
      else if (fetched) gone.push(file.name);
      else unreachable.push(file.name);
    }
  }
  return { back, gone, unreachable };
}
