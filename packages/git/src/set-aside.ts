import { cp, mkdir, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { Site } from "./site.ts";

/** Copies files that no commit holds out of the worktree, before something overwrites or deletes them. */
export async function setAside(site: Site, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  const shelf = join(site.commonDir, "mail-left-out", site.branchName);
  await mkdir(shelf, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(shelf, `${new Date().toISOString().slice(0, 10)}-`));
  for (const path of paths) {
    await cp(join(site.folder, path), join(folder, path), { recursive: true, verbatimSymlinks: true });
  }
}
