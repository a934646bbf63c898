import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, mkdir, readdir, readlink, rm } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";

/** The most that is read into memory for the guard on content. */
export const MAX_CHECKED_BYTES = 64 * 1024 * 1024;

export async function unlessMissing<T>(operation: Promise<T>): Promise<T | undefined> {
  try {
    return await operation;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error;
  }
}

export async function exists(path: string): Promise<boolean> {
  return (await unlessMissing(lstat(path))) !== undefined;
}

export async function isFolderWithFiles(path: string): Promise<boolean> {
  const found = await unlessMissing(lstat(path));
  return found?.isDirectory() === true && (await readdir(path)).length > 0;
}

export async function remove(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true });
}

export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

/** Makes each step from `top` down a real folder, so that a link which the agent left leads nobody elsewhere. */
export async function makeRealFolder(top: string, path: string): Promise<void> {
  let folder = top;
  for (const name of path.split("/")) {
    folder = join(folder, name);
    const found = await unlessMissing(lstat(folder));
    if (found?.isDirectory()) continue;
    if (found?.isSymbolicLink()) await rm(folder);
    await mkdir(folder);
  }
}

/** Changes when a file's content or a link's target does. */
export async function fingerprint(path: string): Promise<string> {
  const found = await unlessMissing(lstat(path));
  if (found?.isSymbolicLink()) return `link to ${await readlink(path)}`;
  if (!found?.isFile()) return "no file";
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("base64");
}
