import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ENDED, shell, startAsking } from "../support/asking.ts";
import { startChannel } from "../support/channel.ts";
import { COLLEAGUE, YOU } from "../support/mail.ts";

it("shows the exact command, how to answer and by when, and runs it on the token alone", async () => {
  const command = `make ${"x".repeat(300)} &&\n\u202eecho done`;
  const rig = await startAsking(() => [shell(command)]);
  const task = await rig.send("build");
  const request = await rig.answerTo(task);
  expect(request.text).toContain(`    make ${"x".repeat(300)} &&\n    \\u{202e}echo done`);
  expect(request.text).toMatch(/\/approve .*\/deny .*within 72 hours, by \w{3}, /s);
  const approval = await rig.reply(request, "/approve\n\nSent from my iPhone", { verdict: false });
  await rig.answerTo(task, /^Finished/);
  await rig.settle();
  expect(rig.ran).toEqual([`${command} proceed_once`]);
  expect(rig.answersTo(approval)).toEqual([]);
});

it("shows an edit as a diff", async () => {
  const content = [{ type: "diff", path: "/w/a.ts", oldText: "keep\nold\n", newText: "keep\nnew\n" }];
  const rig = await startAsking(() => [{ title: "Edit a.ts", kind: "edit", content }]);
  expect((await rig.ask("edit")).text).toMatch(/\+\+\+ \/w\/a\.ts.*\n {4}-old\n {4}\+new/s);
});

it("answers only the request that a reply replies to", async () => {
  const rig = await startAsking(() => [shell("first"), shell("second"), shell("third")]);
  const task = await rig.send("go");
  const first = await rig.answerTo(task, /first/);
  await rig.reply(first, "/approve-always");
  const second = await rig.answerTo(task, /second/);
  expect((await rig.askInReply(first, "/approve")).text).toContain("already answered");
  expect((await rig.ask({ text: "/approve", inReplyTo: task.messageId })).text).toContain(
    "Reply to the mail that asked",
  );
  expect((await rig.askInReply(second, "/approve", { from: COLLEAGUE })).text).toContain(
    "Reply to the mail that asked",
  );
  expect(rig.ran).toEqual(["first proceed_always_project"]);
  await rig.reply(second, "/deny");
  await rig.answerTo(task, /You denied this.*second/s);
  expect(rig.ran).toHaveLength(1);
});

it("gives other text one reminder, and runs it afterwards", async () => {
  const rig = await startAsking((text) => (text.endsWith("go") ? [shell("make")] : []));
  const request = await rig.ask("go");
  const reminder = await rig.askInReply(request, "yes please");
  const second = await rig.reply(request, "hello?");
  await rig.reply(reminder, "/approve");
  expect(reminder.text).toMatch(/make.*\/approve/s);
  expect((await rig.answerTo(second)).text).toContain("Finished");
  expect(rig.prompts()).toHaveLength(3);
});

it("takes no conditional approval, and says when text beside a decision was not read", async () => {
  const rig = await startAsking((text) => (text.endsWith("go") ? [shell("make")] : []));
  const task = await rig.send("go");
  const reminder = await rig.askInReply(await rig.answerTo(task), "/approve only if the tests pass");
  expect(reminder.text).toContain("needs an answer");
  await rig.reply(reminder, "/approve\n\nUse pnpm next time.");
  await rig.answerTo(task, /^Finished.*Only the command was read/s);
  expect(rig.ran).toEqual(["make proceed_once"]);
});

it("denies at once for an allowed sender who is no operator", async () => {
  const rig = await startAsking(() => [shell("make")], { operators: [YOU], approvalMode: "auto" });
  expect((await rig.ask({ from: COLLEAGUE, text: "go" })).text).toMatch(/operator's approval.*make/s);
  expect(rig.ran).toEqual([]);
});

it("lets the agent read the task's own files, and no others, unasked", async () => {
  const read = (path) => ({ title: "read", kind: "read", locations: [{ path }], _meta: { toolName: "read_file" } });
  const plan = (text) => [
    read(/saved to: (.*)/.exec(text)[1]),
    read(`${/saved to: (.*)/.exec(text)[1]}/../../../state.json`),
  ];
  const rig = await startAsking(plan, { operators: [YOU], approvalMode: "auto" });
  await rig.ask({ from: COLLEAGUE, text: "go", attachments: [{ filename: "a.txt", content: "x" }] });
  expect(rig.ran).toHaveLength(1);
});

describe("after the host has dropped a request", () => {
  async function lapse(followUp) {
    const rig = await startAsking((text) => (text.includes("now approved") ? followUp : [shell("make", "Build")]));
    const task = await rig.send("build the docs");
    const request = await rig.answerTo(task);
    await rig.expire();
    await rig.logged(ENDED);
    return { rig, task, request };
  }

  it("no further mail goes out", async () => {
    const { rig, task } = await lapse([]);
    await rig.settle();
    expect([rig.answersTo(task).length, rig.state().pending]).toEqual([1, []]);
  });

  it("/approve runs the identical call once, also after a restart", async () => {
    const { rig, request } = await lapse([shell("make", "Other words"), shell("make")]);
    await rig.restart();
    const again = await rig.askInReply(request, "/approve", { verdict: false });
    expect(rig.prompts()[1]).toMatch(/"command":"make".*build the docs/s);
    expect(rig.ran).toEqual(["make proceed_once"]);
    expect(again.text).toContain("Permission required");
    await rig.expire();
    await rig.reply(again, "/approve");
    await expect.poll(() => rig.prompts()[2]).toContain("build the docs");
    expect((await rig.askInReply(request, "/approve")).text).toContain("already answered");
  });

  it("/approve brings the task's files back under their paths, also after a restart", async () => {
    const rig = await startChannel();
    let path = "";
    rig.agent.answer = async ({ text, askPermission }) => {
      path ||= /saved to: (.*)/.exec(text)[1];
      const asking = askPermission(shell(`cat ${path}`));
      return text.includes("now approved") ? asking.then(() => readFileSync(path, "utf8")) : "";
    };
    const task = await rig.send({ text: "import it", attachments: [{ filename: "data.csv", content: "a,b" }] });
    const notice = await rig.answerTo(task, /Permission required/);
    await rig.logged(ENDED);
    await rig.restart();
    expect(existsSync(path)).toBe(false);
    expect((await rig.askInReply(notice, "/approve")).text).toMatch(/^a,b\n/);
    expect(existsSync(path)).toBe(false);
  });

  it("/approve never approves a different call", async () => {
    const { rig, request } = await lapse([shell("make install")]);
    expect((await rig.askInReply(request, "/approve")).text).toMatch(/Permission required.*make install/s);
    expect(rig.ran).toEqual([]);
  });

  it("/deny closes it", async () => {
    const { rig, request } = await lapse([]);
    expect((await rig.askInReply(request, "/deny")).text).toContain("Denied");
    expect((await rig.askInReply(request, "/approve")).text).toContain("already answered");
  });

  it("/approve comes too late after 72 hours", async () => {
    const { rig, request } = await lapse([shell("make")]);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 72 * 3_600_000, shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    expect((await rig.askInReply(request, "/approve")).text).toContain("more than 72 hours old");
    expect(rig.prompts()).toHaveLength(1);
  });

  it("/approve needs a sender who is still an operator", async () => {
    const { rig, request } = await lapse([shell("make")]);
    await rig.restart({ operators: [COLLEAGUE] });
    expect((await rig.askInReply(request, "/approve")).text).toContain("Only an operator");
  });
});

it("ends the turn of a request that nobody answers in 72 hours", async () => {
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  const rig = await startAsking(() => [shell("make")]);
  const task = await rig.send("go");
  await rig.answerTo(task);
  timers.mock.calls.find(([, delay]) => delay === 72 * 3_600_000)[0]();
  await rig.logged(ENDED);
  await expect.poll(() => rig.state().pending).toEqual([]);
});

it("closes the request of a cancelled turn", async () => {
  const rig = await startAsking(() => [shell("make")]);
  const task = await rig.send("go");
  const request = await rig.answerTo(task);
  await rig.reply(request, "/cancel", { verdict: false });
  await rig.answerTo(task, /was cancelled/);
  expect((await rig.askInReply(request, "/approve")).text).toContain("already answered or cancelled");
  expect(rig.prompts()).toHaveLength(1);
});

describe("the agent's questions", () => {
  const options = ["Red", "Blue"].map((label) => ({ label, description: `All ${label}` }));
  const questions = [
    { question: "Which colour?", options },
    { question: "Which border?", options },
  ];
  const plan = (text) =>
    text.endsWith("paint") ? [{ rawInput: { questions }, _meta: { toolName: "ask_user_question" } }] : [];

  it("are answered by number or in words", async () => {
    const rig = await startAsking(plan);
    const task = await rig.send("paint");
    const question = await rig.answerTo(task, /Which colour\?\n {4}1\. Red: All Red/);
    await rig.reply(question, "２.\nnone at all", { verdict: false });
    await rig.answerTo(task, /^Finished/);
    expect(rig.ran).toEqual([{ 0: "Blue", 1: "none at all" }]);
    expect(rig.prompts()).toHaveLength(1);
  });

  it("buy no task for their token: a reply with a file is held unless it is proven", async () => {
    const rig = await startAsking(plan);
    const attachments = [{ filename: "steps.txt", content: "x" }];
    const hold = await rig.askInReply(await rig.ask("paint"), "Follow the file.", { attachments, verdict: false });
    expect(hold.text).toContain("This task is held");
    await rig.reply(hold, "/confirm");
    await rig.prompted(/Follow the file.*steps\.txt/s);
  });

  it("are answered by a new turn once the agent has stopped waiting", async () => {
    const rig = await startAsking(plan);
    const task = await rig.send("paint");
    const question = await rig.answerTo(task);
    await rig.expire();
    await rig.logged(ENDED);
    await rig.askInReply(question, "2\n1");
    expect(rig.prompts()[1]).toMatch(/"Which colour\?", and chooses: Blue.*"Which border\?", and chooses: Red/s);
  });
});
