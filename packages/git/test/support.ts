import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { expect } from "vitest";
import { finishTurn, headOf, openRepository, prepareWorktree, removeWorktree } from "../src/index.ts";

process.env.GIT_CONFIG_GLOBAL = devNull;
process.env.GIT_CONFIG_NOSYSTEM = "1";

const env = {
  PATH: process.env.PATH,
  HOME: scratchDirectory(),
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Person",
  GIT_AUTHOR_EMAIL: "person@example.com",
  GIT_COMMITTER_NAME: "Person",
  GIT_COMMITTER_EMAIL: "person@example.com",
};

export const SECRET = "hunter2-secret";
export const NAME = "mail/task-0123abcd";
export const commitOptions = {
  message: "Do the task",
  author: { name: "Agent", email: "agent@example.com" },
  guards: {
    whyPathIsBarred: (names) => (names.includes(".env") ? "environment files are never sent" : undefined),
    whyContentIsBarred: (content) => (content.includes(SECRET) ? "it holds a secret" : undefined),
  },
};

export const sh = (cwd, script) =>
  execFileSync("sh", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
export const read = (...path) => readFileSync(join(...path), "utf8");
export const setupOf = (command) => ({ command, env: { PATH: process.env.PATH }, timeoutMilliseconds: 100_000 });

export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function makeCheckout(files = { "a.txt": "one\n" }) {
  const root = join(scratchDirectory(), "checkout");
  write(root, files);
  sh(root, "git init -qb main; git add -A; git commit -qm Start");
  return root;
}

/** A checkout and one thread in it, with the calls that an engine makes. */
export async function makeThread(files, { folder = "", ...prepareOptions } = {}) {
  const root = makeCheckout(files);
  const repository = await openRepository(join(root, folder));
  const worktree = join(root, ".agent/worktrees/one");
  const thread = {
    root,
    repository,
    worktree,
    branch: undefined,
    async prepare(options) {
      const defaults = { name: NAME, worktree, base: thread.branch?.base, ...prepareOptions };
      const prepared = await prepareWorktree(repository, { ...defaults, ...options });
      if (prepared.kind === "ready") thread.branch = prepared.branch;
      return prepared;
    },
    /** `work` is the agent's shell script, or a function. */
    async turn(work, options) {
      expect(await thread.prepare()).toMatchObject({ kind: "ready" });
      const since = await headOf(repository, thread.branch);
      if (typeof work === "string") sh(worktree, work);
      else work();
      return finishTurn(repository, thread.branch, { ...commitOptions, since, maxBytes: 1_000_000, ...options });
    },
    remove: () => removeWorktree(repository, thread.branch, commitOptions),
    changedPaths: () => sh(root, `git diff --name-only ${thread.branch.base} ${NAME}`).split("\n").filter(Boolean),
    setAside(path) {
      const shelf = join(root, ".git/mail-left-out", NAME);
      return read(shelf, readdirSync(shelf)[0], path);
    },
  };
  return thread;
}

/** Runs plain `git am` in a fresh clone at `revision`, and returns the clone. */
export function applyAt(root, revision, mbox) {
  const clone = scratchDirectory();
  sh(clone, `git clone -q '${root}' .; git checkout -q --detach ${sh(root, `git rev-parse ${revision}`)}`);
  const result = spawnSync("git", ["am"], { cwd: clone, env, input: mbox, encoding: "utf8" });
  expect(result.status, result.stdout + result.stderr).toBe(0);
  return clone;
}

export const treeOf = (folder, revision = "HEAD") => sh(folder, `git rev-parse '${revision}^{tree}'`);
