import { constants, type Stats } from "node:fs";
import { type FileHandle, lstat, open, readlink, realpath } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { namesBelow } from "./names-below.ts";
import { holdsPrivateKey, whyPathIsSensitive } from "./sensitive.ts";

export interface FileRules {
  readonly workspace: string;
  /**
   * Folders and files that are never sent, even from inside the workspace. They need not exist. A folder that has the
   * workspace somewhere below it does not bar the workspace.
   */
  readonly forbidden: readonly string[];
  readonly holdsSecret: (bytes: Buffer) => boolean;
}

type Unread = { readonly kind: "too-large" } | { readonly kind: "refused"; readonly reason: string };
type Read = { readonly kind: "read"; readonly content: Buffer };
/** `path` is where the file really is, relative to the workspace. */
export type FileResult = Unread | (Read & { readonly path: string });

const refused = (reason: string): Unread => ({ kind: "refused", reason });
const NOT_REGULAR = refused("it is not a regular file");

/** Reads the file if every rule lets it leave the machine. */
export async function readWorkspaceFile(path: string, rules: FileRules, maxBytes: number): Promise<FileResult> {
  if (path.split(/[\\/]/).includes("..")) return refused('its path has ".." in it');
  try {
    const requested = resolve(rules.workspace, path);
    const real = await realpath(requested);
    const workspace = await realpath(rules.workspace);
    const names = namesBelow(workspace, real);
    if (!names) return refused("it is outside the workspace");
    if (await isForbidden(real, workspace, rules.forbidden)) return refused("it is one of the agent's private files");
    // A link named .env is as private as the file behind it.
    const requestedNames = namesBelow(rules.workspace, requested) ?? [basename(requested)];
    const reason = whyPathIsSensitive(names) ?? whyPathIsSensitive(requestedNames);
    if (reason) return refused(reason);
    const result = await readExactly(real, maxBytes);
    if (result.kind !== "read") return result;
    if (holdsPrivateKey(result.content)) return refused("it holds a private key");
    const leaving = [result.content, Buffer.from(basename(requested))];
    if (leaving.some((bytes) => rules.holdsSecret(bytes))) return refused("it holds a password or token");
    return { ...result, path: names.join("/") };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    return refused(code === "ENOENT" || code === "ENOTDIR" ? "there is no such file" : `it cannot be read (${code})`);
  }
}

/** A workspace below a forbidden folder was put there on purpose, as a git worktree is. The folder itself never is. */
async function isForbidden(file: string, workspace: string, forbidden: readonly string[]): Promise<boolean> {
  const places = await Promise.all(forbidden.map((path) => realpath(path).catch(() => path)));
  const enclosesWorkspace = (place: string) => place !== workspace && namesBelow(place, workspace) !== undefined;
  return places.some((place) => namesBelow(place, file) && !enclosesWorkspace(place));
}

/** Reads the file at a path that has no links in it. The checks are on the open file, which cannot be swapped. */
async function readExactly(path: string, maxBytes: number): Promise<Read | Unread> {
  // Merely opening a device or a pipe can have effects. O_NONBLOCK is for a pipe swapped in after this look.
  if (!(await lstat(path)).isFile()) return NOT_REGULAR;
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) return NOT_REGULAR;
    // Its other names cannot be listed, and any of them may be forbidden.
    if (stats.nlink > 1) return refused("it is a hard link; a copy can be sent");
    if (!(await isAt(file, stats, path))) return refused("it was moved while being read");
    if (stats.size > maxBytes) return { kind: "too-large" };
    // `end` is inclusive: one byte more than the limit shows that the file has grown.
    const content = await buffer(file.createReadStream({ end: maxBytes, autoClose: false }));
    return content.length > maxBytes ? { kind: "too-large" } : { kind: "read", content };
  } finally {
    await file.close();
  }
}

/** Linux names the file that is open. Elsewhere the path is walked again, which narrows the race but leaves one. */
async function isAt(file: FileHandle, { dev, ino }: Stats, path: string): Promise<boolean> {
  if (process.platform === "linux") return (await readlink(`/proc/self/fd/${file.fd}`)) === path;
  if ((await realpath(path)) !== path) return false;
  const now = await lstat(path);
  return now.dev === dev && now.ino === ino;
}
