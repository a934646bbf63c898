import { resolve } from "node:path";
import { GitError, type GitErrorCode } from "./errors.ts";
import { run } from "./git.ts";
import type { Repository } from "./types.ts";

/** Older versions ignore GIT_CONFIG_COUNT, by which hooks and filters are turned off. */
const OLDEST_GIT = "2.31";

/** Git exits with 128 for all of these, so only its words tell them apart. */
const CAUSES: readonly (readonly [RegExp, GitErrorCode, string])[] = [
  [/dubious ownership|unsafe repository/, "dubious-ownership", "belongs to another user; see git's safe.directory"],
  [/must be run in a work tree|bare repository/, "bare", "is a bare repository or a .git folder, not a checkout"],
  [/not a git repository/, "no-repository", "is not in a git repository"],
  [/cannot change to/, "no-repository", "is not a folder that can be opened"],
];

export async function openRepository(folder: string): Promise<Repository> {
  const git = { folder: resolve(folder) };
  try {
    const version = (await run(git, ["version"])).replace("git version ", "");
    if (version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0) {
      throw new GitError("old-git", `git ${OLDEST_GIT} or later is needed, and this is ${version}`);
    }
    const questions = ["--show-toplevel", "--show-prefix", "--path-format=absolute", "--git-common-dir"];
    const [root = "", prefix = "", commonDir = ""] = (await run(git, ["rev-parse", ...questions])).split("\n");
    return { root, prefix: prefix.replace(/\/$/, ""), commonDir };
  } catch (cause) {
    const known = CAUSES.find(([words]) => cause instanceof GitError && words.test(cause.message));
    if (!known) throw cause;
    const [, code, explanation] = known;
    throw new GitError(code, `${git.folder} ${explanation}`, { cause });
  }
}
