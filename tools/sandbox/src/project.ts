import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "@mail/testkit";
import { YOU } from "./mail-client.ts";

export const TYPO = { file: "greeting.txt", wrong: "Helo, world", right: "Hello, world" };

/** Makes the workspace a git repository with one typo in it. The host's environment has none of the user's git settings. */
export function createProject({ workspace, env }: Pick<Host, "workspace" | "env">): void {
  const git = (...args: string[]) => execFileSync("git", args, { cwd: workspace, env, stdio: "pipe" });
  writeFileSync(join(workspace, TYPO.file), `${TYPO.wrong}\n`);
  git("init", "--initial-branch=main");
  git("config", "user.name", "You");
  git("config", "user.email", YOU);
  git("add", TYPO.file);
  git("commit", "--message=Add a greeting");
}
