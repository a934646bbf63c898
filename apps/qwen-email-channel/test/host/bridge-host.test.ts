import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Model, scratchDirectory, startModel, waitUntil } from "@mail/testkit";
import { describeHostContract, openSession } from "@mail/testkit/host-contract";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createRealHost } from "../support/bridge/real-host.ts";
import { sessionRequest, THREAD } from "../support/bridge/stub-host.ts";

const ASKING = { tools: { approvalMode: "default" } };
// Starting a host is slow, so the contract and the tests below each take both releases and both modes, crosswise.
const CONTRACT_HOSTS = [
  { version: "stable", mode: "start" },
  { version: "next", mode: "serve" },
];
const HOSTS = [
  { version: "stable", mode: "serve" },
  { version: "next", mode: "start" },
];

const shell = (command, more = {}) => ({ tool: "run_shell_command", args: { command, ...more } });
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], { cwd, stdio: "pipe" });

for (const { version, mode } of CONTRACT_HOSTS) {
  describeHostContract(`${version} under ${mode}`, async (model) => {
    const rig = await createRealHost({ version, mode, model, settings: ASKING });
    await rig.start();
    async function killAgent() {
      await rig.transcriptHolds(model.requests.at(-1).messages.findLast(({ role }) => role === "assistant").content);
      rig.killAgent();
    }
    return { host: rig.host, workspace: rig.qwen.workspace, killAgent, close: rig.close };
  });
}

describe.each(HOSTS)("$version under $mode", ({ version, mode }) => {
  let model: Model;
  let rig: Awaited<ReturnType<typeof createRealHost>>;
  let workspace: string;
  const beforeRestart = {};

  const open = (request = {}) => openSession(rig.host, { workspace, ...request });
  const history = () => JSON.stringify(model.requests.at(-1).messages);
  const script = (...answers) => {
    model.script = (request) => {
      const answer = answers.shift() ?? { text: "Done." };
      return typeof answer === "function" ? answer(request) : answer;
    };
  };

  async function openInWorktree() {
    if (mode === "serve") {
      const driven = await open({ worktree: "new" });
      git(driven.session.worktree, "switch", "-c", "mail/thread");
      return driven;
    }
    const cwd = join(await rig.host.worktrees.folderFor(workspace), "thread");
    git(workspace, "worktree", "add", cwd);
    return open({ worktree: { cwd } });
  }

  // The first start is in `yolo`, and ends in a kill with sessions open.
  beforeAll(async () => {
    model = await startModel();
    rig = await createRealHost({ version, mode, model, settings: ASKING });
    workspace = rig.qwen.workspace;
    writeFileSync(join(workspace, "QWEN.md"), "This project likes quince.");
    git(workspace, "init");
    git(workspace, "add", ".");
    git(workspace, "commit", "-m", "Begin");
    await rig.start({ approvalMode: "yolo" });
    script(shell("echo marzi$((1+1))pan"));
    const driven = await open({ thread: { ...THREAD, threadId: "open at the kill" } });
    await driven.run("Say the word");
    beforeRestart.open = driven.session.id;
    const older = await rig.host.openAsOlderRelease(THREAD);
    await rig.host.promptAsOlderRelease(older, "Remember nougat");
    beforeRestart.older = older;
    await Promise.all(["marzi2pan", "Remember nougat"].map(rig.transcriptHolds));
    await rig.process.kill();
    await rig.start();
  }, 240_000);

  afterAll(async () => {
    await rig?.close();
    await model?.close();
  });

  it("resumes after a kill with the tool results, and in today's mode", async () => {
    const driven = await open({ resume: beforeRestart.open });
    script(shell("touch after-the-kill"));
    const turn = driven.run("Go on");
    await (await driven.request()).respond("deny");
    await turn;
    expect(history()).toContain("marzi2pan");
    await driven.session.close();
  });

  it.runIf(mode === "serve")("goes on once with the session that release 0.1.1 left, and keeps no route", async () => {
    const inherited = await open({ thread: THREAD });
    script();
    await inherited.run("Which word?");
    expect(history()).toContain("Remember nougat");
    await inherited.session.close();
    const cleared = await open({ thread: THREAD });
    await cleared.session.close();
    expect(inherited.session.id).toBe(beforeRestart.older);
    expect(cleared.session.id).not.toBe(beforeRestart.older);
    expect(await rig.host.routes()).toEqual([]);
  });

  it.runIf(mode === "serve")("says what serve must be told of another folder", async () => {
    const other = scratchDirectory();
    expect(await rig.host.open(sessionRequest(other))).toEqual({
      kind: "refused",
      reason: expect.stringContaining(`--workspace ${other}`),
    });
  });

  it("leaves a leading ! and a memory phrase to the model, and runs the agent's commands", async () => {
    const driven = await open();
    script();
    for (const text of ["!touch bang", "remember: the parcel is blue"]) {
      await driven.run(text);
      expect(model.requests.at(-1).prompt).toBe(text);
    }
    expect(existsSync(join(workspace, "bang"))).toBe(false);
    await driven.session.commandsListed();
    expect(await rig.host.commandNames()).toContain("compress");
    await driven.run("/context");
    expect(driven.texts()).toEqual(["Done.", "Done.", expect.stringMatching(/context/i)]);
    expect(await driven.session.askAside("How far are you?")).toEqual(expect.any(String));
    await driven.session.close();
  });

  it("asks a question, shows a plan that leads to the asking mode, and follows a subagent", async () => {
    const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
    const subagent = {
      description: "Look",
      prompt: "Look",
      subagent_type: "general-purpose",
      run_in_background: false,
    };
    const write = (name) => ({ tool: "write_file", args: { file_path: join(workspace, name), content: "x" } });
    script(
      { tool: "ask_user_question", args: { questions: [{ question: "Which?", header: "Colour", options }] } },
      { tool: "enter_plan_mode", args: {} },
      { tool: "exit_plan_mode", args: { plan: "1. Paint it" } },
      { tool: "agent", args: subagent },
      { text: "The subagent speaks.", ...write("by-the-subagent") },
      { text: "The subagent has ended." },
      write("by-the-agent"),
    );
    const driven = await open();
    const turn = driven.run("Paint");
    await (await driven.request()).respond(["Blue"]);
    const plan = await driven.request();
    expect(plan).toMatchObject({ kind: "plan", details: ["1. Paint it"] });
    expect(plan.always).toBeUndefined();
    await plan.respond("always");
    const delegation = await driven.request();
    expect(delegation.details.at(-1)).toMatch(/without asking again/);
    await delegation.respond("once");
    const edit = await driven.request();
    expect(edit.title).toContain("by-the-agent");
    expect(edit.always).toMatch(/stays open, and saves no rule/);
    await edit.respond("once");
    await turn;
    expect(history()).toContain("**Colour**: Blue");
    expect(driven.steps()).toContainEqual(
      expect.objectContaining({ action: "edit", subject: join(workspace, "by-the-subagent"), status: "done" }),
    );
    expect(driven.texts()).toEqual(["Done."]);
    await driven.session.close();
  });

  it("names the rules that always saves", async () => {
    const outside = join(scratchDirectory(), "outside.txt");
    writeFileSync(outside, "x");
    script(shell("mkdir made && rmdir made"), { tool: "read_file", args: { file_path: outside } });
    const driven = await open();
    const turn = driven.run("Work");
    const requests = [];
    while (requests.length < 2) {
      requests.push(await driven.request());
      await requests.at(-1).respond("always");
    }
    await turn;
    const file = join(workspace, ".qwen", "settings.json");
    const [mkdir, rmdir, read] = JSON.parse(readFileSync(file, "utf8")).permissions.allow;
    expect(requests).toMatchObject([
      { always: `saves the rules ${mkdir}, ${rmdir} in ${file}` },
      { always: `saves the rule ${read} in ${file}`, reads: outside },
    ]);
    await driven.session.close();
  });

  it("tells of background work from its start to its report, or to the agent's own stop", async () => {
    const command = "until [ -e go ]; do sleep 0.1; done";
    script(
      shell(command, { is_background: true }),
      { tool: "monitor", args: { command: "tail -f /dev/null", description: "Watch" } },
      ({ toolResults }) => ({ tool: "task_stop", args: { task_id: /mon_\w+/.exec(toolResults.at(-1))[0] } }),
      { text: "Started." },
      { text: "The wait is over." },
    );
    const events = [];
    const onEvent = (event) => event.request?.respond("once") ?? events.push(event);
    const driven = await open({ onEvent });
    await driven.run("Wait for it");
    writeFileSync(join(workspace, "go"), "");
    const background = () => events.filter(({ kind }) => kind.startsWith("background"));
    await waitUntil(() => background().length === 4);
    const [waiting, watching] = background();
    expect(background()).toMatchObject([
      { kind: "background-started", label: command },
      { kind: "background-started", label: "tail -f /dev/null" },
      { kind: "background-ended", id: watching.id, text: "" },
      { kind: "background-ended", id: waiting.id, text: "The wait is over." },
    ]);
    await driven.session.close();
  });

  it("schedules jobs by /loop and by the agent's own tool", async () => {
    const thread = { ...THREAD, threadId: "scheduling" };
    expect(await rig.host.runCommand("loop", thread, { text: 'add "0 0 1 1 *" Greet\nthe year' })).toMatch(/^Loop /);
    const args = { cron: "0 0 2 2 *", prompt: "Watch for spring" };
    script({ tool: "mcp__channel_loop__channel_loop_create", args });
    const driven = await open({ thread, onEvent: (event) => event.request?.respond("once") });
    await driven.run("Schedule it");
    expect(await rig.host.scheduledJobs(thread)).toEqual([
      expect.stringContaining("Greet the year"),
      expect.stringContaining("Watch for spring"),
    ]);
    await driven.session.close();
  });

  it("works in a worktree on our branch, resumes there, and has lost the session with it", async () => {
    const first = await openInWorktree();
    const { id, cwd } = first.session;
    script();
    await first.run("Hello");
    expect(history()).toContain("This project likes quince.");
    await first.session.close();
    const again = { resume: id, worktree: { cwd } };
    const second = await open(again);
    script(shell("touch in-worktree"));
    const turn = second.run("Touch it");
    const request = await second.request();
    expect(request.always).toContain("this thread's copy");
    await request.respond("once");
    await turn;
    expect([cwd, workspace].map((folder) => existsSync(join(folder, "in-worktree")))).toEqual([true, false]);
    await second.session.close();
    git(workspace, "worktree", "remove", "--force", cwd);
    await expect(open(again)).rejects.toMatchObject({ cause: { kind: "lost" } });
  });
});
