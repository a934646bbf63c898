import { ask, type Git, joinWithNul, run, splitAtNul } from "./git.ts";

/** What `git lfs install` writes. Without its filter, a worktree would hold pointers in place of files. */
const STOCK_LFS = /^git-lfs (?:(?:clean|smudge(?: --skip)?) -- %f|filter-process(?: --skip)?)$/;

/**
 * For commands that read or write working files. Git runs a filter inside the worktree, where even `python -m tool`
 * may load a file of the agent's, so no filter can be judged safe from its command line.
 */
export async function withoutFilters(git: Git): Promise<Git> {
  const found = await ask(git, ["config", "-z", "--get-regexp", "^filter\\..*\\.(clean|smudge|process)$"]);
  const settings = { ...git.settings };
  for (const entry of splitAtNul(found ?? "")) {
    const [key = "", ...commandLines] = entry.split("\n");
    if (STOCK_LFS.test(commandLines.join("\n"))) continue;
    const filter = key.slice(0, key.lastIndexOf("."));
    for (const step of ["clean", "smudge", "process"]) settings[`${filter}.${step}`] = "";
    settings[`${filter}.required`] = "false";
  }
  return { ...git, settings };
}

/** What `git check-attr` says of a path that needs no filter, or only the one that we do run. */
const NO_FILTER_MISSED = new Set(["unspecified", "unset", "set", "lfs"]);

/**
 * The paths that one of these checkouts would store through a filter, such as git-crypt's. We run none, so we would
 * commit in clear what the repository keeps encrypted.
 */
export async function listFiltered(checkouts: readonly Git[], paths: readonly string[]): Promise<Set<string>> {
  const filtered = new Set<string>();
  if (paths.length === 0) return filtered;
  for (const git of checkouts) {
    const output = await run(git, ["check-attr", "-z", "--stdin", "filter"], { input: joinWithNul(paths) });
    for (const [, path = "", filter = ""] of output.matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)) {
      if (!NO_FILTER_MISSED.has(filter)) filtered.add(path);
    }
  }
  return filtered;
}
