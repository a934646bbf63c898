import { randomUUID } from "node:crypto";
import { type FileHandle, mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, resolve } from "node:path";

const FOLDER_MODE = 0o700;
export const FILE_MODE = 0o600;

export type FileContent = string | Buffer | Buffer[];

export interface WriteOptions {
  /** The permissions of the new file. Default 0600. */
  readonly mode?: number;
  /**
   * Where the content is written first. The default, `<path>.<random>.tmp`, is safe for writers that race.
   * A sole writer can name one draft, so that crashes leave no more than that one behind.
   */
  readonly draft?: string;
  /** Runs when the draft is on disk. If it throws, the old file stays. */
  readonly beforeRename?: () => void;
}

/** Creates the folder (0700) and its missing parents, and syncs the entry of each new one. */
export async function createFolder(directory: string): Promise<void> {
  const path = resolve(directory);
  const firstCreated = await mkdir(path, { recursive: true, mode: FOLDER_MODE });
  if (firstCreated === undefined) return;
  for (let folder = path; folder.length >= firstCreated.length; folder = dirname(folder)) {
    await syncFolder(dirname(folder));
  }
}

/** Makes the folder's list of names durable. Does nothing on Windows, which cannot sync a folder. */
export async function syncFolder(directory: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(directory, "r");
  try {
    await folder.sync();
  } finally {
    await folder.close();
  }
}

/** After a crash the file holds all of the old content or all of the new. Its folder must exist. */
export async function writeFileAtomically(
  path: string,
  content: FileContent,
  { mode, draft = `${path}.${randomUUID()}.tmp`, beforeRename }: WriteOptions = {},
): Promise<void> {
  try {
    await writeDraft(draft, content, mode);
    beforeRename?.();
    await rename(draft, path);
  } catch (error) {
    // Half a file must not take up a full disk. The caller needs the first error, not that of the clean-up.
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
  await syncFolder(dirname(path));
}

async function writeDraft(draft: string, content: FileContent, mode: number | undefined): Promise<void> {
  const file = await open(draft, "w", FILE_MODE);
  try {
    await (Array.isArray(content) ? writePieces(file, content) : file.writeFile(content));
    if (mode !== undefined) await file.chmod(mode);
    await file.sync();
  } finally {
    await file.close();
  }
}

async function writePieces(file: FileHandle, pieces: Buffer[]): Promise<void> {
  const { bytesWritten } = await file.writev(pieces);
  const size = pieces.reduce((sum, { length }) => sum + length, 0);
  // A disk that fills up cuts the write short, and only the next one reports it.
  if (bytesWritten < size) await file.writeFile(Buffer.concat(pieces).subarray(bytesWritten));
}
