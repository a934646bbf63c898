import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { applyAt, makeThread, NAME, read, SECRET, sh, treeOf, write } from "./support.ts";

const LINES = Array.from({ length: 40 }, (_, index) => `line ${index}\n\n`).join("");

function expectPatchToRebuildBranch(thread, work, revision = thread.branch.base) {
  expect(work.patch.kind).toBe("patch");
  const clone = applyAt(thread.root, revision, work.patch.content);
  expect(treeOf(clone)).toBe(treeOf(thread.root, NAME));
  return clone;
}

test("renames, binary, CRLF, modes, links and any path survive, whatever the configuration", async () => {
  const files = {
    "old.txt": LINES,
    "crlf.txt": "a=1 \r\nb\r\n",
    "run.sh": "",
    dir: "file\n",
    "folder/x": "x\n",
    link: "",
  };
  const thread = await makeThread({ ...files, "edit.txt": LINES, "image.bin": Buffer.from([0, 1, 2]) });
  const settings = ["diff.noprefix true", "format.signoff true", "color.ui always", "diff.context 0"];
  settings.push("commit.gpgSign true", "diff.renames false", "i18n.logOutputEncoding UTF-16", "diff.external false");
  for (const setting of settings) sh(thread.root, `git config ${setting}`);

  await thread.turn("mv old.txt 'новый файл.txt'; chmod +x run.sh; rm -r dir folder link; ln -s run.sh link");
  const work = await thread.turn(() =>
    write(thread.worktree, {
      "crlf.txt": "a=1 \r\nc=3D\r\n",
      "edit.txt": LINES.replace("line 20", "changed"),
      "image.bin": Buffer.concat([Buffer.from([0]), randomBytes(3000)]),
      "latin1.txt": Buffer.from("caf\xe9", "latin1"),
      "dir/inner": "",
      folder: "now a file\n",
      ':(glob)* "odd"\n-name': "x\n",
    }),
  );
  const clone = expectPatchToRebuildBranch(thread, work);
  expect(work.diffstat).toContain("old.txt => новый файл.txt");
  expect(sh(clone, "git log -1 --format='%an <%ae>%n%B'")).toBe("Agent <agent@example.com>\nDo the task");
});

test("a message cannot cut the patch short or change its author", async () => {
  const thread = await makeThread();
  sh(thread.root, `git config user.name 'Zoë "Z" Öwner, Jr'; git config user.email owner@example.com`);
  const body = [
    "From: Other <other@example.com>",
    "---",
    "diff --git a/x b/x",
    "From me Mon Sep 17 00:00:00 2001",
    "End",
  ];
  const work = await thread.turn("echo two > a.txt", { message: `Änderung\n\n${body.join("\n")}` });
  const clone = expectPatchToRebuildBranch(thread, work);
  expect(sh(clone, "git log -1 --format='%an|%ae|%s'")).toBe('Zoë "Z" Öwner, Jr|owner@example.com|Änderung');
  expect(sh(clone, "git log -1 --format=%b").replace(/^ /gm, "")).toBe(body.join("\n"));
  expect(work.patch.content.toString()).toContain("\n-one\n+two\n");
});

test.for(["git merge -q --no-edit main", "git rebase -q main"])(
  "the owner's newer commits are no part of the patch after %s",
  async (command) => {
    const thread = await makeThread();
    await thread.turn("echo two > a.txt");
    const head = sh(thread.root, "echo x > .env; git add .env; git commit -qm Owner; git rev-parse HEAD");
    const work = await thread.turn(`${command}; echo new > b.txt`);
    expectPatchToRebuildBranch(thread, work, head);
    expect(work.patch.content.toString()).toContain(`base-commit: ${head}`);
  },
);

test("what the owner merged is not sent again", async () => {
  const thread = await makeThread();
  await thread.turn("echo two > a.txt");
  sh(thread.root, `git merge -q --no-ff --no-edit ${NAME}`);
  expectPatchToRebuildBranch(thread, await thread.turn("echo three > a.txt"), "main");
});

test("an amended base still gives a patch on the base", async () => {
  const thread = await makeThread();
  sh(thread.root, "touch b; git add b; git commit -qm Second");
  expectPatchToRebuildBranch(thread, await thread.turn("echo two > a.txt; git commit -qa --amend -m Amended"));
});

test.for(["true", "git add -Af", "git add -AfN"])("leaves out what may not be committed, after %s", async (staging) => {
  const thread = await makeThread({ ".gitignore": "*.log\n", "tracked/.env": "A=1\n" });
  const work = await thread.turn(`
    echo fine > fine.txt; echo x > debug.log; echo B=2 | tee .env > tracked/.env; echo ${SECRET} > notes.txt
    git init -q nested; git -C nested commit -q --allow-empty -m Nested; ${staging}`);
  expect(work).toMatchObject({ leftOut: [".env", "nested", "notes.txt", "tracked/.env"], patch: { kind: "patch" } });
  expect(thread.changedPaths()).toEqual(["fine.txt"]);
  expect(read(thread.worktree, ".env")).toBe("B=2\n");
});

test.for([
  [".env: environment files are never sent", "touch .env; git add .env; git commit -qm Add"],
  ["a.txt: it holds a secret", `echo ${SECRET} > a.txt`],
  ["new.bin: it holds a secret", `printf '\\0${SECRET}' > new.bin; git add .; git commit -qm Add`],
  ["old.bin: it holds a secret", "rm old.bin"],
  ["link: it holds a secret", `ln -s ${SECRET} link`],
  ["a commit message: it holds a secret", `echo two > a.txt; git commit -qam 'Use ${SECRET}'`],
])("withholds the patch for %s", async ([reason, script]) => {
  const thread = await makeThread({ "a.txt": "one\n", "old.bin": `\0${SECRET}` });
  expect((await thread.turn(script)).patch).toEqual({ kind: "withheld", reason });
  expect(thread.changedPaths()).toHaveLength(1);
});

test("a secret that was committed and taken out again is not in the patch", async () => {
  const thread = await makeThread();
  const work = await thread.turn(`echo ${SECRET} > a.txt; git commit -qam Oops; echo two > a.txt`);
  expectPatchToRebuildBranch(thread, work);
  expect(work.patch.content.includes(SECRET)).toBe(false);
});

test("tells unchanged, too large and cancelled work apart", async () => {
  const thread = await makeThread();
  expect(await thread.turn("touch a.txt")).toEqual({ kind: "unchanged", leftOut: [] });
  expect((await thread.turn("seq 200000 > a.txt", { maxBytes: 1000 })).patch).toEqual({ kind: "too-large" });
  expect((await thread.turn("echo two > a.txt", { maxBytes: 1000 })).patch.kind).toBe("patch");
  expect(await thread.turn("echo one > a.txt")).toMatchObject({ kind: "changed", patch: { kind: "empty" } });
});

test.for([
  "git switch -qc feature; echo b > b; git add b; git commit -qm B; echo c > c",
  "git switch -q --detach; echo b > b; git add b; git commit -qm B; echo c > c",
  "git checkout -q --orphan fresh; echo b > b; echo c > c",
  "git branch -m renamed; echo b > b; echo c > c",
])("work that continues the branch lands on it: %s", async (script) => {
  const thread = await makeThread();
  expectPatchToRebuildBranch(thread, await thread.turn(script));
  expect(thread.changedPaths()).toEqual(["b", "c"]);
  expect(sh(thread.worktree, "git branch --show-current; git status --porcelain")).toBe(NAME);
});

async function makeConflict() {
  const thread = await makeThread();
  await thread.turn("echo agent > a.txt");
  sh(thread.root, "echo owner | tee a.txt > .env; git add -A; git commit -qm Owner");
  return thread;
}

const CLEAN_STATUS = `On branch ${NAME}\nnothing to commit, working tree clean`;

test("a half-done merge is committed as it stands", async () => {
  const thread = await makeConflict();
  const work = await thread.turn("git merge main || echo both > a.txt");
  expectPatchToRebuildBranch(thread, work, "main");
  expect(work.leftOut).toEqual([]);
  expect(sh(thread.worktree, "git status")).toBe(CLEAN_STATUS);
});

test.for(["--merge", "--apply"])("a half-done rebase %s is kept on a branch of its own", async (backend) => {
  const thread = await makeConflict();
  const work = await thread.turn(`git rebase ${backend} main || echo both > a.txt`);
  expect(sh(thread.root, `git show ${work.rescued}:a.txt`)).toBe("both");
  expect([read(thread.worktree, "a.txt"), sh(thread.worktree, "git status")]).toEqual(["agent\n", CLEAN_STATUS]);
});

test.for(["git cherry-pick main", "git format-patch -1 --stdout main | git am"])(
  "ends a failed %s",
  async (command) => {
    const thread = await makeConflict();
    await thread.turn(`${command} || { echo both > a.txt; rm -f .env; }`);
    expect([read(thread.worktree, "a.txt"), sh(thread.worktree, "git status")]).toEqual(["both\n", CLEAN_STATUS]);
  },
);

const ENCRYPTED = { ".gitattributes": "vault/** filter=git-crypt\n", "vault/old": "ciphertext\n" };

test.for(["true", "rm .gitattributes"])("a file that the repository encrypts is left out, after %s", async (first) => {
  const thread = await makeThread(ENCRYPTED);
  const work = await thread.turn(`${first}; echo clear > vault/new; echo clear > vault/old; echo hi > b.txt`);
  expect(work.leftOut).toEqual(["vault/new", "vault/old"]);
  expect(work.patch.content.toString()).not.toContain("clear");
});

test("such a file in the agent's own commit withholds the patch", async () => {
  const thread = await makeThread(ENCRYPTED);
  const work = await thread.turn("echo clear > vault/new; git add -A; git commit -qm Add");
  expect(work.patch).toEqual({ kind: "withheld", reason: expect.stringContaining("vault/new: a git filter") });
});

test.for([
  ["echo 2 > a.txt; git commit -qam Mend -m Why; echo 3 > b.txt", "Mend\n\nWhy"],
  ["echo 2 > a.txt; git commit -qam One; echo 3 > a.txt; git commit -qam Two", "Do the task\n\nOne\n\nTwo"],
])("the patch's message speaks for the whole change: %s", async ([script, message]) => {
  const thread = await makeThread();
  const clone = expectPatchToRebuildBranch(thread, await thread.turn(script));
  expect(sh(clone, "git log -1 --format=%B")).toBe(message);
});
