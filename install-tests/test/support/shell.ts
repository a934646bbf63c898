import { execFile } from "node:child_process";
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchDirectory } from "@mail/testkit";

export const ROOT = join(import.meta.dirname, "..", "..", "..");

/** What `npm test` and pnpm say about this checkout. Registry, proxy and cache settings stay. */
const OF_THIS_RUN =
  /^(npm_(?!config_)|npm_config_(call|package|user_agent|local_prefix|global)$|pnpm_(package|script)|INIT_CWD$|NODE_PATH$|GIT_(DIR|INDEX_FILE|WORK_TREE)$)/i;

const USER_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THIS_RUN.test(name))),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.org",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.org",
};

/** Resolves to stdout. Rejects with all output when the command fails. */
export async function run(cwd, command, args, env = USER_ENV) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env })).stdout.trim();
  } catch (cause) {
    throw new Error(`${command} ${args.join(" ")} failed:\n${cause.stdout}${cause.stderr}`, { cause });
  }
}

export const git = (cwd, ...args) => run(cwd, "git", args);

/** An empty project with only these installed. */
export async function projectWith(...sources) {
  const project = scratchDirectory();
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  await run(project, "npm", ["install", ...sources]);
  return project;
}

/** A repository elsewhere whose one commit is this work tree, so that uncommitted changes are tested too. */
export async function freshClone() {
  const clone = join(scratchDirectory(), "repository");
  const files = await git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  }
  await git(clone, "init", "--initial-branch=main");
  await git(clone, "add", "--all");
  await git(clone, "commit", "--message=Snapshot");
  return clone;
}
