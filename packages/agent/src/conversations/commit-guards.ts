// What may never be committed for the agent, or mailed in a patch.
import { existsSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import type { Guards, Repository } from "@mail/git";
import { holdsPrivateKey, whyPathIsSensitive } from "@mail/reply-content";
import type { WorktreeRules } from "../host.ts";
import type { Privacy } from "../replies/replies.ts";

/** The private paths that lie in the repository, from its root down. Each worktree may have a copy of them. */
export function privatePathsIn({ root }: Repository, privacy: Privacy): string[] {
  return privacy
    .privatePaths()
    .map((path) => relative(root, existsSync(path) ? realpathSync(path) : path))
    .filter((path) => path !== "" && path.split(sep)[0] !== "..");
}

export function commitGuards(repository: Repository, privacy: Privacy, rules: WorktreeRules): Guards {
  const secrets = privacy.secrets();
  const privatePaths = privatePathsIn(repository, privacy);
  return {
    whyPathIsBarred(names) {
      const path = names.join(sep);
      const isPrivate = privatePaths.some((barred) => path === barred || path.startsWith(`${barred}${sep}`));
      return isPrivate || rules.isSettings(names)
        ? "it is one of the agent's private files"
        : whyPathIsSensitive(names);
    },
    whyContentIsBarred(content) {
      if (holdsPrivateKey(content)) return "it holds a private key";
      return secrets.foundIn(content) ? "it holds a password or token" : undefined;
    },
  };
}
