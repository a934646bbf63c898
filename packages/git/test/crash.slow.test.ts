import { delimiter, join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { makeThread, NAME, read, setupOf, sh, write } from "./support.ts";

afterEach(() => vi.unstubAllEnvs());

/** The commands that change something. A crash between two of them leaves the same state wherever it falls. */
const WRITES = '*"worktree add"*|*read-tree*|*update-*|*commit-tree*|*"symbolic-ref HEAD"*';

/** Puts a git on the PATH that does its work, but dies after the given number of writing commands. */
function dieAfterWrites(count) {
  const programs = scratchDirectory();
  const log = join(programs, "log");
  const script = `#!/bin/sh
    ${sh("/", "command -v git")} "$@" || exit
    case "$*" in ${WRITES}) echo >> '${log}'; test $(wc -l < '${log}') -lt ${count} || exit 137;; esac`;
  write(programs, { git: script });
  sh(programs, "chmod +x git");
  vi.stubEnv("PATH", `${programs}${delimiter}${process.env.PATH}`);
}

test.for(Array.from({ length: 12 }, (_, index) => index + 1))("recovers from a crash after write %i", async (count) => {
  const thread = await makeThread({ "a.txt": "one\n", "b.txt": "b\n" }, { setup: setupOf("touch made") });
  const liveThrough = async () => {
    await thread.turn("test -e made; echo two > a.txt");
    await thread.remove();
    await thread.prepare();
  };
  dieAfterWrites(count);
  await expect(liveThrough()).rejects.toMatchObject({ name: "GitError" });
  vi.unstubAllEnvs();
  await liveThrough();
  expect([thread.changedPaths(), read(thread.worktree, "a.txt")]).toEqual([["a.txt"], "two\n"]);
  expect(sh(thread.root, "git branch --format='%(refname:short)'; git status -s")).toBe(`${NAME}\nmain`);
});

test("recovers from a crash inside git worktree add", async () => {
  const thread = await makeThread();
  write(thread.root, {
    ".git/worktrees/one/locked": "initializing\n",
    ".git/worktrees/one/gitdir": `${thread.worktree}/.git\n`,
    ".git/worktrees/one/commondir": "",
  });
  await thread.turn("echo two > a.txt");
  expect(thread.changedPaths()).toEqual(["a.txt"]);
});
