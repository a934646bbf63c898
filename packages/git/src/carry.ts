import { copyFile, realpath } from "node:fs/promises";
import { join, posix } from "node:path";
import { listChanges } from "./changes.ts";
import { GitError } from "./errors.ts";
import { fingerprint, makeRealFolder, remove, unlessMissing } from "./files.ts";
import { withoutFilters } from "./filters.ts";
import type { Git } from "./git.ts";
import { type ReadyRecord, writeRecord } from "./record.ts";
import type { Site } from "./site.ts";

/** Turns paths from the opened folder into paths from the root. */
export function resolveCarry(prefix: string, carry: readonly string[]): string[] {
  return carry.map((file) => {
    const path = posix.join(prefix, file);
    if (posix.isAbsolute(file) || path === "." || path.split("/").some((name) => name === ".." || name === ".git")) {
      throw new GitError("bad-argument", `${file} is no file of the checkout, so it cannot be carried`);
    }
    return path;
  });
}

async function listUncommitted(owner: Git, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const changes = await listChanges(await withoutFilters(owner), ["--ignored", "--", ...paths]);
  return paths.filter((path) => changes.some((change) => change.path === path));
}

/** Copies the owner's uncommitted versions of `paths` into the worktree. A path that was copied once stays in step. */
export async function carryFiles(site: Site, gitDir: string, record: ReadyRecord, paths: readonly string[]) {
  const stale: string[] = [];
  for (const path of paths) {
    const original = join(site.owner.folder, path);
    const target = (await unlessMissing(realpath(original))) ?? original;
    if ((await fingerprint(target)) !== (await fingerprint(join(site.folder, path)))) stale.push(path);
  }
  const notYetCarried = stale.filter((path) => !record.carried.includes(path));
  const carried = [...record.carried, ...(await listUncommitted(site.owner, notYetCarried))];
  // Recorded first, so that no crash leaves a copy that passes for the thread's work.
  if (carried.length > record.carried.length) await writeRecord(gitDir, { ...record, carried });

  for (const path of stale.filter((path) => carried.includes(path))) {
    const copy = join(site.folder, path);
    await makeRealFolder(site.folder, posix.dirname(path));
    await remove(copy);
    await unlessMissing(copyFile(join(site.owner.folder, path), copy));
  }
  return carried;
}
