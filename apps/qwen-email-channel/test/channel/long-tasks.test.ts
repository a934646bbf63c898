import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { edit, shell, startAsking } from "../support/asking.ts";
import { startChannel } from "../support/channel.ts";
import { COLLEAGUE, YOU } from "../support/mail.ts";

const PROGRESS = /^The agent is still working/;
const progressMails = (rig) => rig.smtp.received.filter(({ text }) => PROGRESS.test(text));

/** A task with "slow" in it edits a file, and then runs a command until `rig.finish` is called. */
async function startWorking(settings) {
  const rig = await startChannel(settings);
  const { promise, resolve } = Promise.withResolvers();
  rig.finish = resolve;
  rig.agent.answer = async ({ text, say, step }) => {
    if (!text.endsWith("slow")) return "Quick.";
    say("The cache is stale.");
    await step(edit(`${rig.workspace}/src/a.ts`));
    await step(shell(`deploy --password ${rig.imap.password}`));
    await step(shell("npm test"), () => promise);
    if (await promise) throw await promise;
    return "Finished";
  };
  rig.begin = async (fields) => {
    const running = rig.prompts().length;
    const task = await rig.send({ text: "slow", ...fields });
    await expect.poll(() => rig.prompts().length).toBe(running + 1);
    return task;
  };
  return rig;
}

describe("the progress mail", () => {
  it("says since when, the latest step and how to ask or cancel, once", async () => {
    const rig = await startWorking({ progressAfter: 100 });
    const task = await rig.begin();
    const { text } = await rig.answerTo(task, PROGRESS);
    expect(text).toMatch(/began on .* UTC.*(npm test|being prepared).*\/status.*\/cancel/s);
    await sleep(300);
    rig.finish();
    await rig.answerTo(task, /Finished/);
    expect(rig.answersTo(task)).toHaveLength(2);
  });

  it("is one for all of a sender's tasks, and names nobody else's", async () => {
    const rig = await startWorking({ progressAfter: 2000 });
    await rig.stop();
    for (const subject of ["First", "Second", "Third"]) await rig.send({ subject, text: "slow" });
    await rig.send({ from: COLLEAGUE, subject: "Theirs", text: "slow" });
    await rig.start();
    await expect.poll(() => progressMails(rig).length).toBe(2);
    await rig.settle();
    const yours = progressMails(rig).filter(({ recipients }) => recipients[0] === YOU);
    expect(yours.map(({ subject, text }) => `${subject} ${text}`.match(/First|Second|Third|Theirs/g).sort())).toEqual([
      ["First", "Second", "Third"],
    ]);
  });

  it("is put off by an answer to /status", async () => {
    const timers = vi.spyOn(globalThis, "setTimeout");
    onTestFinished(() => timers.mockRestore());
    const rig = await startWorking({ progressAfter: 654_321 });
    const task = await rig.begin();
    const timer = timers.mock.results[timers.mock.calls.findIndex(([, delay]) => delay === 654_321)].value;
    const restarted = vi.spyOn(timer, "refresh");
    await rig.ask({ text: "/status", inReplyTo: task.messageId });
    expect(restarted).toHaveBeenCalledOnce();
  });

  it("is not sent when it is turned off", async () => {
    const rig = await startWorking({ progressAfter: 0 });
    await rig.begin();
    await rig.settle();
    expect(progressMails(rig)).toEqual([]);
  });

  it("is not sent while the task waits for its sender", async () => {
    const rig = await startAsking(() => [shell("make")], { progressAfter: 2000 });
    await rig.ask("go");
    await sleep(2100);
    await rig.settle();
    expect(progressMails(rig)).toEqual([]);
  });
});

describe("/status", () => {
  it("gives the time, the latest steps and the sender's other tasks", async () => {
    const rig = await startWorking();
    const task = await rig.begin({ subject: "Here" });
    await rig.begin({ subject: "Elsewhere" });
    await rig.begin({ subject: "Theirs", from: COLLEAGUE });
    const { text } = await rig.ask({ text: "/status", inReplyTo: task.messageId });
    expect(text).toMatch(/^Session: active.*running for \d+ seconds?.*Changed: src\/a\.ts.*Running: npm test/s);
    expect(text).toMatch(/Your other tasks:\n {4}"Elsewhere": running for/);
    expect(text).not.toContain("Theirs");
    expect(text).not.toContain(rig.imap.password);
  });

  it.each(["required", "reply"])("keeps to its thread for a mere reply, with senderAuth %s", async (senderAuth) => {
    const rig = await startWorking({ senderAuth });
    await rig.begin({ subject: "Elsewhere" });
    const answer = await rig.ask("hello");
    expect((await rig.askInReply(answer, "/status", { verdict: false })).text).not.toContain("Elsewhere");
    expect((await rig.askInReply(answer, "/status")).text).toContain("Elsewhere");
  });
});

it("lists /loop and the approvals in an operator's /help", async () => {
  const rig = await startChannel();
  expect((await rig.ask("/help")).text).toMatch(/\/loop.*\/approve all.*\/deny/s);
});

describe("a turn's last mail", () => {
  const RAN = /got this far:\s+Changed: src\/a\.ts\s+Ran: deploy --password \[redacted\]\s+R\w+: npm test/;

  it("ends with a receipt for an operator alone", async () => {
    const rig = await startWorking({ operators: [YOU], approvalMode: "auto" });
    rig.finish();
    expect((await rig.ask("slow")).text).toMatch(
      /Finished\n\nThis took .* ran 2 commands\. .* 1 file:\s+src\/a\.ts\s*$/,
    );
    expect((await rig.ask({ from: COLLEAGUE, text: "slow" })).text).toMatch(/Finished\s*$/);
    expect((await rig.ask("hello")).text.trim()).toBe("Quick.");
  });

  it.each([
    ["was cancelled", (rig, task) => rig.send({ text: "/cancel", inReplyTo: task.messageId })],
    ["failed", (rig) => rig.finish(new Error("The model is down"))],
    ["was interrupted", (rig) => rig.restart({ onInterrupted: "notify" })],
  ])("lists what had run when it %s, and the next prompt says that it has ended", async (how, end) => {
    const rig = await startWorking();
    const task = await rig.begin();
    await end(rig, task);
    const notice = await rig.answerTo(task, new RegExp(how));
    expect(notice.text).toMatch(RAN);
    await rig.restart({ onInterrupted: "notify" });
    await rig.askInReply(await rig.askInReply(notice, "next"), "and then");
    expect(rig.prompts()[1]).toMatch(new RegExp(`^\\[The earlier task in this conversation ${how}`));
    expect(rig.prompts()[2]).not.toContain("earlier task");
  });
});
