import { ask, type Git, splitAtNul } from "./git.ts";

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
