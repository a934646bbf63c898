import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AGENT, hostVersions, scratchDirectory, waitUntil } from "@mail/testkit";
import { afterEach, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import {
  applyTo,
  branchOf,
  contribute,
  makeRepository,
  patchOf,
  sendEmail,
  sh,
  treeOf,
  worktreesOf,
  write,
} from "../support/git.ts";
import { startHost } from "../support/host.ts";

const hosts = hostVersions.flatMap((version) => ["start", "serve"].map((mode) => ({ version, mode })));
const OWNERS_SETTINGS = { tools: { approvalMode: "yolo" }, permissions: { deny: ["Bash(mkdir *)"] } };

describe.each(hosts)("$version under $mode", ({ version, mode }) => {
  let rig = null;
  let repository = "";
  const monorepo = makeRepository({ "top.txt": "top\n", "web/a.txt": "web\n" });
  const empty = scratchDirectory();
  const workspaces = { web: join(monorepo, "web"), empty };
  /** The set-up command runs this script, so that a test can make it fail or hang. */
  const setup = join(scratchDirectory(), "setup");
  const setUpWith = (script) => write(setup, { script });
  const requestFor = (text) => waitUntil(() => rig.model.requests.findLast(({ prompt }) => prompt.includes(text)));
  /** The stable daemon hides its worktrees with a file of its own. */
  const hostsFile = version === "stable" && mode === "serve" ? "':!*.qwen/.gitignore'" : "";
  const statusOf = (folder) => sh(folder, `git status -sbuall ${hostsFile}`);
  const foreignBranches = () => sh(repository, "git branch --format='%(refname:short)' | grep -v ^mail/");

  beforeAll(async () => {
    sh(empty, "git init -q");
    setUpWith("");
    rig = await startHost({
      version,
      mode,
      entry: { isolation: "worktree", worktreeSetup: `sh ${setup}/script`, workspaces, onInterrupted: "notify" },
      prepare(workspace) {
        repository = makeRepository({ "a.txt": "one\n", "QWEN.md": "The mascot is a heron.\n" }, workspace);
        write(repository, { ".qwen/settings.json": JSON.stringify(OWNERS_SETTINGS), "a.txt": "the owner's\n" });
        write(repository, { "AGENTS.md": "The motto is patience.\n", ".git/info/exclude": "AGENTS.md\n" });
        write(workspaces.web, { ".qwen/settings.json": JSON.stringify(OWNERS_SETTINGS) });
      },
      workspaces: Object.values(workspaces),
    });
    return () => rig.close();
  });

  afterEach(({ task }) => {
    if (task.result?.state === "fail") console.error(rig.qwen.output().slice(-5000));
    expect(statusOf(repository)).toBe("## main\n M a.txt\n?? .qwen/settings.json");
    expect(sh(repository, "cat a.txt")).toBe("the owner's");
  });

  it("lets two threads edit one file at once, and mails each its own patch", async () => {
    const meeting = scratchDirectory();
    const edit = (own, other) => {
      const waitForOther = `touch ${meeting}/${own}; until [ -e ${meeting}/${other} ]; do sleep 0.1; done`;
      return rig.ask({ subject: `Add ${own}`, text: `RUN echo ${own} >> a.txt; ${waitForOther}` });
    };
    const answers = await Promise.all([edit("left", "right"), edit("right", "left")]);
    const results = answers.map((answer) => sh(applyTo(repository, patchOf(answer)), "cat a.txt; ls -A"));
    expect(results).toEqual(["left", "right"].map((word) => `one\n${word}\n.git\nQWEN.md\na.txt`));
  });

  it("keeps to the project's QWEN.md and the owner's uncommitted rules, and attaches the worktree's files", async () => {
    const first = await rig.ask("RUN mkdir forbidden");
    expect(first.text).toMatch(/denied|blocked/i);
    const given = JSON.stringify((await requestFor("mkdir forbidden")).messages);
    expect(given).toContain("The mascot is a heron.");
    expect(given).toContain(mode === "serve" ? "Read and follow them: AGENTS.md" : "The motto is patience.");
    const { attachments } = await rig.askInReply(first, "Send it.\n\n[FILE: a.txt]\n\n[FILE: .qwen/settings.json]");
    expect(attachments.map(({ content }) => content.toString())).toEqual(["one\n"]);
  });

  it("keeps the branch through /clear, and brings a removed worktree back", async () => {
    const first = await rig.ask("RUN echo kept > b.txt");
    await rig.askInReply(first, "/clear");
    expect((await rig.askInReply(first, "RUN cat b.txt # cleared")).text).toMatch(/^Output.*: kept$/m);
    const worktrees = worktreesOf(repository);
    rmSync(
      worktrees.find((path) => existsSync(join(path, "b.txt"))),
      { recursive: true },
    );
    const last = await rig.askInReply(first, "RUN echo more >> b.txt # removed");
    expect(branchOf(last)).toBe(branchOf(first));
    expect(sh(applyTo(repository, patchOf(last)), "cat b.txt")).toBe("kept\nmore");
    expect([worktreesOf(repository).length, foreignBranches()]).toEqual([worktrees.length, "main"]);
  });

  it("works in a second workspace, which is a subfolder of its repository", async () => {
    const file = mode === "serve" ? "web/a.txt" : "a.txt";
    const answer = await rig.ask({ to: AGENT.replace("@", "+web@"), text: `RUN echo to-web >> ${file}` });
    expect((await requestFor("to-web")).prompt.includes('its folder "web"')).toBe(mode === "serve");
    expect(sh(applyTo(monorepo, patchOf(answer)), "cat web/a.txt")).toBe("web\nto-web");
    expect((await rig.askInReply(answer, "RUN mkdir forbidden")).text).toMatch(/denied|blocked/i);
    expect(statusOf(monorepo)).toBe("## main\n?? web/.qwen/settings.json");
  });

  it("says that a repository is empty, or that the set-up failed, and leaves no worktree for each try", async () => {
    expect((await rig.ask({ subject: "[empty] Task", text: "Hello" })).text).toContain("the repository has no commit");
    setUpWith("echo No lock file; exit 1");
    onTestFinished(() => setUpWith(""));
    const before = worktreesOf(repository).length;
    const refusal = await rig.ask("Hello");
    expect((await rig.askInReply(refusal, "Again")).text).toContain("No lock file");
    setUpWith("");
    expect((await rig.askInReply(refusal, "RUN cat a.txt")).text).toMatch(/^Output.*: one$/m);
    expect([worktreesOf(repository).length, foreignBranches()]).toEqual([before + 1, "main"]);
  });

  it("applies a series from git send-email that came out of order", async () => {
    const contributor = contribute(repository, 3);
    const [cover, first, second, third] = await sendEmail(contributor);
    for (const { raw } of [second, third, cover, first]) await rig.imap.deliver(raw);
    const review = await rig.answerTo(cover);
    const [, mbox] = /"series\.mbox"\. It has been saved to: (.*)/.exec((await requestFor("series.mbox")).prompt);
    const answer = await rig.askInReply(review, `RUN git -c user.name=A -c user.email=a@example.com am ${mbox}`);
    expect(treeOf(applyTo(repository, patchOf(answer)))).toBe(treeOf(contributor));
  });

  it("goes on after kill -9, in the middle of a turn and of a set-up", async () => {
    const marks = scratchDirectory();
    const first = await rig.ask("RUN echo before > c.txt");
    const cut = await rig.reply(first, `RUN echo during >> c.txt; touch ${marks}/turn; tail -f c.txt`);
    await waitUntil(() => existsSync(join(marks, "turn")));
    const before = worktreesOf(repository).length;
    setUpWith(`touch ${marks}/setup; sleep 600`);
    const waiting = await rig.send("RUN echo new > d.txt");
    await waitUntil(() => existsSync(join(marks, "setup")));
    await rig.qwen.kill();
    setUpWith("");
    await rig.start();

    await rig.answerTo(cut, /interrupted/);
    const last = await rig.askInReply(first, "RUN echo after >> c.txt");
    expect(readFileSync(join(applyTo(repository, patchOf(last)), "c.txt"), "utf8")).toBe("before\nduring\nafter\n");
    expect(JSON.stringify((await requestFor("echo after")).messages)).toContain("echo before");
    expect(sh(applyTo(repository, patchOf(await rig.answerTo(waiting))), "cat d.txt")).toBe("new");
    expect([worktreesOf(repository).length, foreignBranches()]).toEqual([before + 1, "main"]);
  });
});
