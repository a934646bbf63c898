import { readFileSync, realpathSync, statSync } from "node:fs";
import { holdsPrivateKey, namesBelow, whyPathIsSensitive } from "@mail/reply-content";
import { OUR_WORKTREES } from "../bridge/worktree-rules.ts";
import { closedByOwner } from "./owner-rules.ts";

/** A file is searched for keys before it is read, which takes the whole of it. */
const MAX_FILE_MIB = 32;

/** At any depth, since another workspace may lie inside this one. */
const PRIVATE_FOLDERS = [".qwen", OUR_WORKTREES];
const OUTSIDE = "it is not in the workspace, or does not exist";
const PRIVATE = "it is private to the owner";

/** With links followed, and letter case as it is on disk. Nothing when the path leads nowhere. */
export function existingPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** What a guest may read of one workspace. */
export class Reach {
  /** The workspace, with its links followed. */
  readonly root: string;
  readonly #privatePaths: readonly string[];
  readonly #isClosedByOwner: (path: string) => boolean;

  constructor(workspace: string, privatePaths: readonly string[]) {
    this.root = realpathSync.native(workspace);
    this.#isClosedByOwner = closedByOwner(this.root);
    // The owner may have put the workspace itself inside a private folder, whose rest is out of reach anyway.
    const holdsWorkspace = (path: string) => path !== this.root && namesBelow(path, this.root) !== undefined;
    this.#privatePaths = privatePaths
      .flatMap((path) => existingPath(path) ?? [])
      .filter((path) => !holdsWorkspace(path));
  }

  /** Why a guest may not read this file or list this folder. It judges what a link leads to. */
  whyClosed(path: string): string | undefined {
    const real = existingPath(path);
    if (real === undefined) return OUTSIDE;
    return this.whyNameIsClosed(real) ?? whyContentIsClosed(real);
  }

  /** For a path that has no link in it. */
  whyNameIsClosed(path: string): string | undefined {
    const names = namesBelow(this.root, path);
    if (!names) return OUTSIDE;
    const isPrivate =
      names.some((name) => PRIVATE_FOLDERS.includes(name.toLowerCase())) ||
      whyPathIsSensitive(names) !== undefined ||
      this.#isClosedByOwner(path) ||
      this.#privatePaths.some((each) => namesBelow(each, path));
    return isPrivate ? PRIVATE : undefined;
  }
}

function whyContentIsClosed(path: string): string | undefined {
  const stats = statSync(path);
  if (stats.isDirectory()) return undefined;
  if (!stats.isFile()) return "it is no ordinary file";
  if (stats.size > MAX_FILE_MIB * 2 ** 20) return `it is larger than ${MAX_FILE_MIB} MiB`;
  return holdsPrivateKey(readFileSync(path)) ? PRIVATE : undefined;
}
