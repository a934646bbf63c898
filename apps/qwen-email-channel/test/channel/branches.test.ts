import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AGENT, scratchDirectory, waitUntil } from "@mail/testkit";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { prepareChannel, startChannel } from "../support/channel.ts";
import { applyTo, branchOf, makeRepository, patchOf, sh, treeOf, worktreesOf, write } from "../support/git.ts";
import { COLLEAGUE, STRANGER, YOU } from "../support/mail.ts";

const folderOf = (rig, sessionId) => rig.agent.sessions.findLast((each) => each.sessionId === sessionId).cwd;
const lastFolder = (rig) => folderOf(rig, rig.agent.prompts.at(-1).sessionId);

/** Its agent runs a mail's "RUN" line in the session's folder, and answers with the output. */
async function startIsolated(settings = {}, files = undefined) {
  const rig = await prepareChannel({ isolation: "worktree", ...settings });
  makeRepository(files, rig.workspace);
  rig.agent.answer = ({ text, sessionId }) => {
    const [, script = "true"] = /^RUN (.*)/m.exec(text) ?? [];
    return `Done.\n\n${sh(folderOf(rig, sessionId), script)}`;
  };
  await rig.start();
  return rig;
}

describe("a thread's branch", () => {
  it("comes back as one patch, and leaves the owner's checkout alone", async () => {
    const files = { "a.txt": "one\n", "dos.txt": "a\r\nb\r\n", "old.txt": "stays\n", ".gitignore": "*.log\n" };
    const rig = await startIsolated({}, files);
    write(rig.workspace, { "a.txt": "the owner's\n" });
    const first = await rig.ask({
      subject: "[urgent] --force $(id) Größe",
      text: "RUN echo zwölf > a.txt; touch x.log",
    });
    expect(branchOf(first)).toMatch(/^mail\/force-id-gro-e-\w{8}$/);
    expect(first.text).toMatch(/a\.txt \| 2 \+-.*Apply it with git am/s);
    expect(first.raw.toString()).toMatch(/Content-Type: text\/plain; charset=utf-8;\s+name=.*\.patch/);

    const more = "printf 'a\\r\\nc\\r\\n' > dos.txt; printf '\\0\\377' > b.bin; git mv old.txt new.txt";
    const patch = patchOf(await rig.askInReply(first, `RUN ${more}`));
    const savedOnWindows = Buffer.from(patch.toString("latin1").replaceAll("\n", "\r\n"), "latin1");
    for (const saved of [patch, savedOnWindows]) {
      const clone = applyTo(rig.workspace, saved);
      expect(treeOf(clone)).toBe(treeOf(rig.workspace, branchOf(first)));
      expect(sh(clone, "git log -1 --format=%B; ls")).toBe("--force $(id) Größe\n\na.txt\nb.bin\ndos.txt\nnew.txt");
    }
    expect(sh(rig.workspace, "git status -sb; cat a.txt")).toBe("## main\n M a.txt\nthe owner's");
    expect(await rig.askInReply(first, "Thanks")).toMatchObject({
      attachments: [],
      text: expect.not.stringContaining("Branch"),
    });
  });

  it("leaves out private files, and withholds a change that holds any workspace's secret", async () => {
    const infra = makeRepository();
    const secret = "s3cr3t-of-the-other-repository";
    write(infra, { ".env": `API_TOKEN=${secret}\n`, token: secret });
    const rig = await startIsolated({ workspaces: { infra } });
    const first = await rig.ask(`RUN echo x > .env; mkdir .qwen; echo {} > .qwen/settings.json; cp ${infra}/token t`);
    expect(first.text).toMatch(/not committed.*\.env\n +\.qwen\/settings\.json\n +t$/ms);
    const second = await rig.askInReply(first, `RUN printf '\\0' | cat - t > b.bin; git add b.bin; git commit -qm Add`);
    expect(second.text).toContain("The patch is withheld, and the change stays on the branch. The reason: b.bin");
    expect([first.attachments, second.attachments]).toEqual([[], []]);
  });

  it("stays on the machine when it is too large", async () => {
    const rig = await startIsolated();
    const answer = await rig.ask("RUN seq 1500000 > numbers.txt");
    expect(answer).toMatchObject({ attachments: [], text: expect.stringContaining("too large to mail") });
  });

  it("attaches the worktree's files, but not its copy of the owner's settings", async () => {
    const rig = await startIsolated();
    write(rig.workspace, { ".qwen/settings.json": "{}" });
    const answer = await rig.ask("RUN echo two > a.txt; printf '[FILE: %s]\\n' a.txt .qwen/settings.json");
    expect(answer.attachments.map(({ filename }) => filename)).toEqual(["a.txt", expect.stringMatching(/\.patch$/)]);
    expect(answer.attachments[0].content.toString()).toBe("two\n");
    expect(answer.text).toContain("private files");
  });

  it("is not made for a guest", async () => {
    const rig = await startIsolated({ privatePolicy: "open", approvalMode: "auto" });
    await rig.ask({ from: STRANGER, text: "Hello" });
    expect([lastFolder(rig), worktreesOf(rig.workspace)]).toEqual([rig.workspace, []]);
  });

  it("outlives its idle worktree, unless it has no change", async () => {
    const rig = await startIsolated();
    const changed = await rig.ask("RUN echo two > a.txt");
    await rig.ask("Only a question");
    await rig.stop();
    const now = Date.now;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 8 * 86_400_000);
    onTestFinished(() => clock.mockRestore());
    await rig.start();
    await waitUntil(() => sh(rig.workspace, "git branch --list 'mail/*'") === `  ${branchOf(changed)}`);
    clock.mockRestore();
    expect((await rig.askInReply(changed, "RUN cat a.txt")).text).toContain("Done.\n\ntwo");
  });

  it("loses its worktree when 64 others have been used since", async () => {
    const rig = await startIsolated({ maxTasksPerHour: 100 });
    const oldest = await rig.ask("RUN echo two > a.txt");
    const folder = lastFolder(rig);
    for (let batch = 0; batch < 4; batch++) await Promise.all(Array.from({ length: 16 }, () => rig.ask("Hello")));
    await waitUntil(() => !worktreesOf(rig.workspace).includes(folder));
    expect(worktreesOf(rig.workspace)).toHaveLength(64);
    expect(sh(rig.workspace, `git show ${branchOf(oldest)}:a.txt`)).toBe("two");
  });

  it("waits while the owner has it checked out, and begins again once they have deleted it", async () => {
    const rig = await startIsolated();
    const first = await rig.ask("RUN echo two > a.txt");
    sh(rig.workspace, `git worktree remove '${lastFolder(rig)}'; git switch -q ${branchOf(first)}`);
    expect((await rig.askInReply(first, "More")).text).toMatch(/did not run.*is checked out in this folder/);
    sh(rig.workspace, `git switch -q main; git branch -D ${branchOf(first)}`);
    expect((await rig.askInReply(first, "RUN cat a.txt")).text).toMatch(/one.*had been deleted/s);
  });

  it("needs a repository to start, and a commit to run", async () => {
    const rig = await prepareChannel({ isolation: "worktree" });
    await expect(rig.start()).rejects.toThrow(/"isolation": "worktree" needs a git repository.*is not in a git/);
    sh(rig.workspace, "git init -q");
    await rig.start();
    expect((await rig.ask("Hello")).text).toContain("the repository has no commit");
  });
});

describe("worktreeSetup", () => {
  it("runs once in each new worktree, on the owner's commit and without our secrets", async () => {
    const log = join(scratchDirectory(), "log");
    const rig = await startIsolated({ worktreeSetup: `echo "$(cat a.txt) [$COPIED]" >> ${log}` });
    vi.stubEnv("COPIED", rig.imap.password);
    const first = await rig.ask("RUN echo two > a.txt");
    await rig.askInReply(first, "More");
    rmSync(lastFolder(rig), { recursive: true });
    expect((await rig.askInReply(first, "RUN cat a.txt")).text).toContain("two");
    expect(readFileSync(log, "utf8")).toBe("one []\none []\n");
  });

  it("tells the sender how it failed", async () => {
    const rig = await startIsolated({ worktreeSetup: "echo No lock file >&2; exit 3" });
    expect((await rig.ask("Hello")).text).toMatch(/did not run.*No lock file\n.*exit status 3/s);
    expect(rig.prompts()).toEqual([]);
  });
});

describe("several workspaces", () => {
  const plus = (tag) => AGENT.replace("@", `+${tag}@`);

  it("are picked by a thread's first mail, and the thread stays there", async () => {
    const infra = scratchDirectory();
    const rig = await startChannel({ workspaces: { Infra: infra, web: scratchDirectory() } });
    const folderFor = (fields) => rig.ask({ text: "Hello", ...fields }).then(() => lastFolder(rig));
    expect(await folderFor({ to: plus("INFRA") })).toBe(infra);
    expect(await folderFor({ subject: "[other] Task" })).toBe(rig.workspace);
    expect(await folderFor({ subject: "Task for [infra]" })).toBe(rig.workspace);
    const first = await rig.ask({ subject: " [inFra] Task", text: "Hello" });
    await rig.restart();
    expect((await rig.askInReply(first, "More", { to: plus("web") })).text).toContain("This thread stays in infra.");
    await rig.askInReply(first, "/clear");
    await rig.askInReply(first, "Again", { subject: "Another subject" });
    expect(lastFolder(rig)).toBe(infra);
  });

  it("run nothing for an unknown name, or in a thread whose workspace is gone", async () => {
    const rig = await startChannel({ workspaces: { infra: scratchDirectory() } });
    const refusal = await rig.ask({ to: plus("infar"), text: "Hello" });
    expect(refusal.text).toContain(`[infra] or ${plus("infra")}`);
    expect((await rig.askInReply(refusal, "I meant infra")).text).toContain("did not run");
    const first = await rig.ask({ to: plus("infra"), text: "Hello" });
    await rig.restart({ workspaces: {} });
    expect((await rig.askInReply(first, "More")).text).toContain("no longer known");
    expect(rig.prompts()).toHaveLength(1);
  });

  it("are for operators only", async () => {
    const settings = { workspaces: { infra: scratchDirectory() }, operators: [YOU], approvalMode: "auto" };
    const rig = await startChannel(settings);
    const answer = await rig.ask({ from: COLLEAGUE, to: plus("infra"), text: "Hello" });
    expect(answer.text).toContain("Only an operator can pick a workspace");
    expect(lastFolder(rig)).toBe(rig.workspace);
  });
});
