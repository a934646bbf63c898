import type { Patch, Prepared, TurnWork } from "@mail/git";
import { withoutReplyPrefixes } from "@mail/mime-normalize";
import { Refusal } from "../refusal.ts";
import { lines, paragraphs, verbatim } from "../text.ts";

const MAX_LEFT_OUT = 20;

/** A subject without "Re:" and tags such as "[infra]" or "[PATCH 0/3]". It names the branch and our commits. */
export function titleOf(subject: string): string {
  return (
    withoutReplyPrefixes(subject)
      .replace(/^(?:\s*\[[^\]]*\])+/, "")
      .trim() || "Work on a mailed task"
  );
}

export function refusalFor(outcome: Exclude<Prepared, { kind: "ready" }>, branch: string): Refusal {
  switch (outcome.kind) {
    case "empty-repository":
      return new Refusal(
        "the repository has no commit",
        "This task did not run, because the repository has no commit to branch from. Make one, and send the task again.",
      );
    case "checked-out":
      return new Refusal(
        `${branch} is checked out elsewhere`,
        paragraphs(
          `This task did not run, because the thread's branch ${branch} is checked out in this folder:`,
          verbatim(outcome.where),
          "Switch to another branch there, and send the task again.",
        ),
      );
    case "setup-failed":
      return new Refusal(
        "worktreeSetup failed",
        paragraphs(
          "This task did not run, because the worktreeSetup command failed. Its last lines were:",
          verbatim(outcome.output),
          "Send the task again once that is mended.",
        ),
      );
  }
}

/** For the agent. */
export const workInSubfolder = (folder: string) =>
  `You start at the top of the repository, but your project is its folder ${JSON.stringify(folder)}. Work there, and ` +
  "first read that folder's own instructions for agents, if it has any.";

/** For the agent. */
export const readInstructions = (paths: readonly string[]) =>
  `The project's instructions may be newer than those that you were given. Read and follow them: ${paths.join(", ")}`;

export const startedOver = (branch: string) =>
  `The branch ${branch} had been deleted, so it began again from the repository's latest commit.`;

export const notCommitted = (branch: string, cause: string) =>
  paragraphs(`The work is still in the worktree of ${branch}, but git could not make a patch of it:`, verbatim(cause));

export const patchName = (branch: string) => `${branch.slice(branch.lastIndexOf("/") + 1)}.patch`;

function aboutPatch(patch: Patch, branch: string): string {
  switch (patch.kind) {
    case "patch":
      return `${patchName(branch)} holds this thread's whole change. Apply it with git am.`;
    case "withheld":
      return `The patch is withheld, and the change stays on the branch. The reason: ${patch.reason}.`;
    case "too-large":
      return "The patch is too large to mail, so the change stays on the branch.";
    case "empty":
      return "This thread's changes cancel out, so there is no patch.";
  }
}

export function aboutWork(work: TurnWork, branch: string): string {
  const named = work.leftOut.slice(0, MAX_LEFT_OUT);
  const more = work.leftOut.length > named.length && `and ${work.leftOut.length - named.length} more`;
  const leftOut =
    named.length > 0 &&
    paragraphs(
      "These files were not committed, as they may be private or are not for git to store as they are:",
      verbatim(lines(...named, more)),
    );
  const rescued = work.rescued && `Work that did not continue this thread's branch is kept on ${work.rescued}.`;
  if (work.kind === "unchanged") return paragraphs(rescued, leftOut);
  const diffstat = work.diffstat.trim() !== "" && verbatim(work.diffstat);
  return paragraphs(`Branch: ${branch}`, diffstat, aboutPatch(work.patch, branch), rescued, leftOut);
}
