import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { makeCheckout, makeThread, NAME, read, sh, write } from "./support.ts";

afterEach(() => vi.unstubAllEnvs());

/** A thread whose tree holds scripts that leave a mark when they run. */
async function makeMarkedThread() {
  const mark = join(scratchDirectory(), "ran");
  const hooks = ["pre-commit", "post-checkout", "reference-transaction", "post-index-change"];
  const scripts = ["tool", "git", ...hooks].map((name) => [`bin/${name}`, `#!/bin/sh\ntouch '${mark}'\n`]);
  const thread = await makeThread({ "a.txt": "one\n", ...Object.fromEntries(scripts) });
  sh(
    thread.root,
    "chmod +x bin/*; echo one > b.md; echo '*.txt filter=a=b.c' > .gitattributes; echo '*.* diff=x' >> .gitattributes; git add -A; git commit -qm Tools",
  );
  return { thread, mark };
}

async function runLifeCycle(thread) {
  const work = await thread.turn(() => write(thread.worktree, { "a.txt": "two\n", "b.md": "two\n" }));
  expect(work.patch.content.toString()).toContain("-one\n+two\n");
  await thread.remove();
  await thread.prepare();
  expect(read(thread.worktree, "b.md")).toBe("two\n");
}

test.for([
  ["core.hooksPath", "bin"],
  ["core.fsmonitor", "bin/tool"],
  ["filter.a=b.c.clean", "bin/tool"],
  ["filter.a=b.c.smudge", "bin/tool"],
  ["filter.a=b.c.process", "bin/tool"],
  ["diff.x.textconv", "bin/tool"],
  ["diff.x.command", "bin/tool"],
])("%s runs nothing", async ([key, value]) => {
  const { thread, mark } = await makeMarkedThread();
  sh(thread.root, `git config '${key}' ${value}`);
  await runLifeCycle(thread);
  expect(existsSync(mark)).toBe(false);

  sh(
    thread.worktree,
    "echo 3 > a.txt; git diff || true; git commit -qam Plain || true; rm a.txt; git checkout . || true",
  );
  expect(existsSync(mark), "plain git does run it").toBe(true);
});

test("inherited variables and a relative PATH redirect nothing", async () => {
  const { thread, mark } = await makeMarkedThread();
  const other = makeCheckout();
  vi.stubEnv("GIT_DIR", join(other, ".git"));
  vi.stubEnv("GIT_INDEX_FILE", join(thread.root, ".git/index"));
  vi.stubEnv("GIT_CONFIG_PARAMETERS", "'core.hooksPath=bin'");
  vi.stubEnv("GIT_DIFF_OPTS", "--unified=0");
  vi.stubEnv("PATH", `bin${delimiter}${process.env.PATH}`);
  await runLifeCycle(thread);
  expect([existsSync(mark), sh(other, "git branch"), sh(thread.root, "git status -s")]).toEqual([false, "* main", ""]);
});

test.for(["git init -q", "git init -q own; echo 'gitdir: own/.git' > .git"])(
  "a replaced .git is not obeyed: %s",
  async (replacement) => {
    const { thread, mark } = await makeMarkedThread();
    await thread.turn(`rm .git; ${replacement}; git config filter.a=b.c.clean bin/tool; echo two | tee a.txt > b.md`);
    expect([existsSync(mark), thread.changedPaths()]).toEqual([false, ["b.md"]]);
    expect(sh(thread.worktree, "git branch --show-current")).toBe(NAME);
  },
);

test("git is not run inside a submodule", async () => {
  const { thread, mark } = await makeMarkedThread();
  await thread.turn(`
    git clone -q '${thread.root}' sub; git add sub; git commit -qm Submodule
    git -C sub config filter.a=b.c.clean bin/tool; echo two > sub/a.txt; echo two > a.txt; git add a.txt`);
  await thread.remove();
  expect(existsSync(mark)).toBe(false);
});

test("the filter that Git LFS installs still runs", async () => {
  const programs = scratchDirectory();
  write(programs, { "git-lfs": "#!/bin/sh\ntr a-z A-Z\n" });
  sh(programs, "chmod +x git-lfs");
  vi.stubEnv("PATH", `${programs}${delimiter}${process.env.PATH}`);
  const thread = await makeThread({ ".gitattributes": "*.big filter=lfs\n" });
  sh(thread.root, "git config filter.lfs.clean 'git-lfs clean -- %f'");
  await thread.turn("echo pointer > file.big");
  expect(sh(thread.root, `git show ${NAME}:file.big`)).toBe("POINTER");
});
