import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { expect, test } from "vitest";
import { finishTurn, listBranches, openRepository, prepareWorktree } from "../src/index.ts";
import { commitOptions, makeCheckout, makeThread, NAME, read, sh, write } from "./support.ts";

test("starts at HEAD, and leaves the owner's files and index alone", async () => {
  const thread = await makeThread(undefined, { carry: ["a.txt"] });
  sh(thread.root, "echo staged > b.txt; git add b.txt; echo edited > a.txt");
  const status = sh(thread.root, "git status --porcelain");
  const index = read(thread.root, ".git/index");

  const branch = { name: NAME, base: sh(thread.root, "git rev-parse HEAD"), worktree: thread.worktree };
  expect(await thread.prepare()).toEqual({ kind: "ready", branch, created: true, carried: ["a.txt"] });
  expect(await thread.prepare()).toEqual({ kind: "ready", branch, created: false, carried: ["a.txt"] });
  expect(await thread.turn("test ! -e b.txt; echo new > c.txt")).toMatchObject({ kind: "changed" });
  expect(await listBranches(thread.repository)).toEqual([{ name: NAME, ahead: 1, worktree: thread.worktree }]);
  await thread.remove();

  expect(read(thread.root, ".git/index")).toBe(index);
  expect(sh(thread.root, "git status --porcelain")).toBe(status);
});

test("32 threads edit one file at once", async () => {
  const root = makeCheckout();
  const repository = await openRepository(root);
  const names = Array.from({ length: 32 }, (_, index) => `mail/task-${10_000_000 + index}`);
  const turns = names.map(async (name, index) => {
    const { branch } = await prepareWorktree(repository, { name, worktree: join(root, `.trees/${index}/work`) });
    write(branch.worktree, { "a.txt": name });
    await finishTurn(repository, branch, { ...commitOptions, since: branch.base, maxBytes: 10_000 });
  });
  await Promise.all(turns);
  expect(names.map((name) => sh(root, `git show ${name}:a.txt`))).toEqual(names);
  expect(sh(root, "git status --porcelain")).toBe("");
});

test("an empty repository has no commit to start from", async () => {
  const root = scratchDirectory();
  sh(root, "git init -q");
  const repository = await openRepository(root);
  const prepared = await prepareWorktree(repository, { name: NAME, worktree: join(root, "trees/one") });
  expect(prepared).toEqual({ kind: "empty-repository" });
  expect(await listBranches(repository)).toEqual([]);
});

test("refuses a name that is an option, and a path among the owner's files", async () => {
  const thread = await makeThread();
  for (const options of [{ name: "--force" }, { worktree: thread.root }, { carry: ["../outside"] }]) {
    await expect(thread.prepare(options)).rejects.toMatchObject({ code: "bad-argument" });
  }
});

test("removal commits leftovers, sets aside what it may not commit, and a reply brings the work back", async () => {
  const thread = await makeThread();
  await thread.prepare();
  sh(thread.worktree, "echo two > a.txt; echo KEY=1 > .env; git init -q nested; echo kept > nested/file");
  expect(await thread.remove()).toBe("branch-kept");
  expect(existsSync(thread.worktree)).toBe(false);
  expect([thread.setAside(".env"), thread.setAside("nested/file")]).toEqual(["KEY=1\n", "kept\n"]);
  expect(await thread.remove()).toBe("branch-kept");

  const { branch } = thread;
  expect(await thread.prepare()).toEqual({ kind: "ready", branch, created: true });
  expect(read(thread.worktree, "a.txt")).toBe("two\n");
});

test("removal sets aside a repository that the agent committed as a submodule", async () => {
  const thread = await makeThread();
  await thread.turn("git clone -q . inner; echo kept > inner/file; git add inner; git commit -qm Inner");
  await thread.remove();
  expect(thread.setAside("inner/file")).toBe("kept\n");
});

test("a branch without commits goes with its worktree", async () => {
  const thread = await makeThread();
  await thread.prepare();
  expect(await thread.remove()).toBe("branch-removed");
  expect(sh(thread.root, "git branch --format='%(refname:short)'; git worktree list | wc -l")).toMatch(/^main\s+1$/);
});

test.for([
  ["the folder was deleted", 'rm -rf "$PWD"'],
  ["the folder was emptied", "rm -rf .git *"],
  ["the .git file was deleted", "rm .git"],
  ["git forgot the worktree", 'rm -rf "$(git rev-parse --git-dir)"'],
  ["git died holding locks", `touch "$(git rev-parse --git-path index.lock)" ../../../.git/refs/heads/${NAME}.lock`],
  ["the agent switched branch", "git switch -qc other"],
  ["the agent detached HEAD at an older commit", "git switch -q --detach HEAD^"],
])("goes on from the branch after %s", async ([, accident]) => {
  const thread = await makeThread();
  await thread.turn("echo two > a.txt");
  sh(thread.worktree, accident);
  await thread.turn(`test "$(git branch --show-current)" = ${NAME}; grep two a.txt; echo new > b.txt`);
  expect(thread.changedPaths()).toEqual(["a.txt", "b.txt"]);
});

test("a crash in a turn that left the branch loses neither commits nor files", async () => {
  const thread = await makeThread();
  await thread.turn("echo two > a.txt");
  sh(thread.worktree, "git switch -q --detach main; echo three > a.txt; git commit -qam Aside; echo four > a.txt");
  await thread.prepare();
  const rescued = (await listBranches(thread.repository)).find(({ name }) => name !== NAME);
  expect(sh(thread.root, `git show ${rescued.name}:a.txt`)).toBe("three");
  expect([read(thread.worktree, "a.txt"), thread.setAside("a.txt")]).toEqual(["two\n", "four\n"]);
});

test("a branch whose base was never stored is taken up, not reset", async () => {
  const thread = await makeThread();
  await thread.turn("echo two > a.txt");
  await thread.remove();
  const { branch } = thread;
  sh(thread.root, "git commit -q --allow-empty -m Later");
  expect(await thread.prepare({ base: undefined })).toEqual({ kind: "ready", branch, created: true });
  expect(read(thread.worktree, "a.txt")).toBe("two\n");
});

test.for([
  `git worktree remove .agent/worktrees/one; git branch -D ${NAME}`,
  `git update-ref -d refs/heads/${NAME}`,
  `git -C .agent/worktrees/one switch -q --detach; git branch -D ${NAME}`,
])("starts over at the new HEAD after: %s", async (deletion) => {
  const thread = await makeThread();
  await thread.turn("echo two > a.txt");
  const head = sh(thread.root, `(${deletion}) >&2; git commit -q --allow-empty -m Later; git rev-parse HEAD`);
  expect(await thread.prepare()).toMatchObject({ startedOver: "branch-deleted", branch: { base: head } });
  expect(read(thread.worktree, "a.txt")).toBe("one\n");
});

test("a branch that the owner checked out is never moved", async () => {
  const thread = await makeThread();
  const work = await thread.turn(`echo two > a.txt; git -C ../../.. switch -q --ignore-other-worktrees ${NAME}`);
  expect(work.kind).toBe("unchanged");
  expect(sh(thread.root, `git status --porcelain; git show ${work.rescued}:a.txt`)).toBe("two");
  expect(await thread.prepare()).toEqual({ kind: "checked-out", where: thread.root });
  expect(await thread.remove()).toBe("branch-kept");
  sh(thread.root, "git switch -q main");
  expect(await thread.prepare()).toMatchObject({ kind: "ready" });
});

test.for(["-b host-branch", "--detach"])("adopts in place a worktree that the host made with %s", async (option) => {
  const thread = await makeThread();
  sh(thread.root, `git worktree add -q ${option} '${thread.worktree}'; echo id > '${thread.worktree}/.session'`);
  const { ino } = statSync(thread.worktree);
  await thread.turn("echo two > a.txt");
  expect(sh(thread.root, "git branch --format='%(refname:short)'")).toBe(`${NAME}\nmain`);
  expect([statSync(thread.worktree).ino, read(thread.worktree, ".session")]).toEqual([ino, "id\n"]);
  expect(thread.changedPaths()).toEqual(["a.txt"]);
});

test("carries the owner's uncommitted files, refreshes them, and never commits them", async () => {
  const files = { "app/RULES.md": "old\n", "app/CLEAN.md": "clean\n", ".gitignore": ".host/\n" };
  const carry = ["RULES.md", "CLEAN.md", ".host/settings.json", "NEW.md", "absent"];
  const thread = await makeThread(files, { folder: "app", carry });
  write(thread.root, { "app/RULES.md": "edited\n", "app/.host/settings.json": "{}", "app/NEW.md": "new\n" });
  expect(await thread.turn("cd app; grep edited RULES.md; cat NEW.md .host/settings.json")).toEqual({
    kind: "unchanged",
    leftOut: [],
  });

  sh(thread.root, "echo newer > app/RULES.md; rm app/.host/settings.json");
  await thread.turn("cd app; grep newer RULES.md; test ! -e .host/settings.json; echo x > CLEAN.md");
  await thread.turn("git add -A; git commit -qm Everything");
  expect(thread.changedPaths()).toEqual(["app/CLEAN.md"]);
});

test("a carried file is not written through a link", async () => {
  const outside = scratchDirectory();
  const thread = await makeThread(undefined, { carry: [".host/settings.json"] });
  await thread.turn(`ln -s '${outside}' .host`);
  write(thread.root, { ".host/settings.json": "{}" });
  await thread.prepare();
  expect([read(thread.worktree, ".host/settings.json"), sh(outside, "ls")]).toEqual(["{}", ""]);
});
