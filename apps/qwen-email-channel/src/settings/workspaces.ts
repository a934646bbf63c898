import { resolvePath } from "@qwen-code/channel-base";
import type { Entry } from "./schema.ts";

/** What can follow the "+" of an address, and stand between the brackets of a subject's tag. */
const NAME = /^[a-z\d]+(?:[._-]+[a-z\d]+)*$/i;
const MAX_NAME_LENGTH = 32;

/** The workspaces by their names in lower case, with absolute paths. What is wrong is added to `problems`. */
export function workspacesOf({ workspaces }: Entry, problems: string[]): Readonly<Record<string, string>> {
  const paths = new Map<string, string>();
  for (const [written, path] of Object.entries(workspaces)) {
    const name = written.trim().toLowerCase();
    if (!NAME.test(written.trim()) || name.includes("..") || name.length > MAX_NAME_LENGTH) {
      problems.push(
        `"workspaces" has the name ${JSON.stringify(written)}, but a name must fit in an address: up to ` +
          `${MAX_NAME_LENGTH} ASCII letters and digits, with ".", "-" or "_" between them`,
      );
    } else if (paths.has(name)) {
      problems.push(`"workspaces" has the name "${name}" twice. Letter case does not tell names apart`);
    }
    paths.set(name, resolvePath(path));
  }
  // Senders choose the name, and "[constructor]" must find nothing.
  return Object.setPrototypeOf(Object.fromEntries(paths), null);
}

/** The settings about where threads work that do not go together. */
export function workspaceConflicts({ sessionScope, isolation, worktreeSetup, workspaces }: Entry): string[] {
  const conflicts: string[] = [];
  const notWithSingle = 'does not go with "sessionScope": "single", where all threads share one session and folder';
  if (sessionScope === "single" && isolation === "worktree") conflicts.push(`"isolation": "worktree" ${notWithSingle}`);
  if (sessionScope === "single" && Object.keys(workspaces).length > 0) conflicts.push(`"workspaces" ${notWithSingle}`);
  if (worktreeSetup && isolation !== "worktree") conflicts.push('"worktreeSetup" needs "isolation": "worktree"');
  return conflicts;
}
