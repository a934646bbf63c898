import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { composeMail, waitUntil } from "@mail/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { prepareChannel, startChannel } from "../support/channel.ts";
import { COLLEAGUE, YOU } from "../support/mail.ts";

const sessionsUsed = (rig) => new Set(rig.agent.prompts.map(({ sessionId }) => sessionId)).size;
const pathOf = (name, prompt) => new RegExp(`"${name}".* (?:saved to|still at): (\\S+)`).exec(prompt)?.[1];
const shell = (command) => ({ title: command, rawInput: { command }, _meta: { toolName: "run_shell_command" } });

/** An agent that answers with the history file, when it is given one. */
function readHistory(rig) {
  rig.agent.answer = ({ text }) => {
    const path = pathOf("thread-history.md", text.split("\n").at(-1));
    return path ? `History:\n${readFileSync(path, "utf8")}` : `Answer to ${text.split("\n").at(-1)}`;
  };
}

it("goes on in the same session after a restart, in the mode that is set now, and gives the instructions once", async () => {
  const rig = await startChannel({ approvalMode: "yolo" });
  rig.agent.answer = () => "An answer";
  const answer = await rig.ask("first");
  await rig.restart({ approvalMode: undefined });
  await rig.askInReply(answer, "second");
  expect(sessionsUsed(rig)).toBe(1);
  expect(rig.agent.sessions.map(({ options }) => options.approvalMode)).toEqual(["yolo", "auto"]);
  expect(rig.prompts()[1]).not.toContain("You are working by email");
});

it("stays cleared across a restart, with no history and no files", async () => {
  const rig = await startChannel();
  const answer = await rig.ask({ text: "first", attachments: [{ filename: "a.txt", content: "a" }] });
  await rig.askInReply(answer, "/clear");
  await rig.restart();
  await rig.askInReply(answer, "second");
  expect(sessionsUsed(rig)).toBe(2);
  expect(rig.prompts()[1]).not.toMatch(/thread-history|a\.txt/);
});

it("finds a conversation whose route is evicted, by In-Reply-To alone", async () => {
  const rig = await startChannel({ maxTasksPerHour: 1000 });
  const answer = await rig.ask("first");
  const others = await Promise.all(Array.from({ length: 256 }, () => composeMail({ from: COLLEAGUE, text: "/help" })));
  await rig.imap.deliver(others.map(({ raw }) => raw));
  await waitUntil(() => rig.smtp.received.length === 257, 90_000);
  await rig.restart();
  await rig.ask({ text: "second", inReplyTo: answer.messageId, references: [] });
  expect(sessionsUsed(rig)).toBe(1);
});

it("closes idle sessions, but none that waits for a person", async () => {
  const rig = await startChannel();
  rig.agent.answer = ({ text, askPermission }) =>
    text.endsWith("ask") ? askPermission(shell("make")).then(() => "Made") : "Done";
  const asking = await rig.send("ask");
  const request = await rig.answerTo(asking);
  const oldest = await rig.ask("oldest");
  for (let index = 0; index < 20; index++) await rig.ask(`task ${index}`);
  await expect.poll(() => rig.agent.openSessions.size).toBe(9);
  await rig.reply(request, "/approve");
  await rig.answerTo(asking, /^Made/);
  await rig.askInReply(oldest, "again");
  expect(sessionsUsed(rig)).toBe(22);
});

describe("a fresh session gets the thread's history as a file, and the answer says so", () => {
  it("when the old one cannot be loaded", async () => {
    const rig = await startChannel();
    readHistory(rig);
    const answer = await rig.ask("first");
    await rig.stop();
    rig.agent.savedSessions.clear();
    await rig.start();
    const { text } = await rig.askInReply(answer, "second");
    expect(text).toMatch(/^History:.*sender wrote.*first.*You wrote.*Answer to first.*could not be loaded/s);
    expect((await rig.askInReply(answer, "third")).text.trim()).toBe("Answer to third");
  });

  it("with its first task, when one of the agent's commands came before that", async () => {
    const rig = await startChannel();
    readHistory(rig);
    const answer = await rig.ask("first");
    await rig.stop();
    rig.agent.savedSessions.clear();
    rig.agent.availableCommands = [{ name: "compress" }];
    await rig.start();
    await rig.askInReply(answer, "/compress");
    expect((await rig.askInReply(answer, "second")).text).toMatch(/^History:.*Answer to first.*could not be loaded/s);
  });

  it("when the old one has outgrown the model's context", async () => {
    const rig = await startChannel();
    readHistory(rig);
    const answer = await rig.ask("first");
    const { answer: asBefore } = rig.agent;
    rig.agent.answer = (turn) => {
      if (turn.sessionId !== rig.agent.prompts[0].sessionId) return asBefore(turn);
      throw new Error("400 This model's maximum context length is 8192 tokens");
    };
    const second = await rig.reply(answer, "second");
    expect((await rig.answerTo(second)).text).toMatch(/^History:.*Answer to first.*outgrown/s);
    await rig.settle();
    expect(rig.answersTo(second)).toHaveLength(1);
  });
});

it.each([
  ["loses", [YOU], [COLLEAGUE]],
  ["gains", [COLLEAGUE], [YOU]],
])("starts afresh, with no history, when the sender %s an operator's rights", async (_change, before, after) => {
  const rig = await startChannel({ approvalMode: "auto", operators: before });
  readHistory(rig);
  const answer = await rig.ask("first");
  await rig.restart({ operators: after });
  expect((await rig.askInReply(answer, "second")).text).toMatch(/^Answer to second\n\nYour rights have changed/);
  expect(sessionsUsed(rig)).toBe(2);
});

describe("an earlier mail's files", () => {
  async function sendPatch() {
    const rig = await startChannel();
    rig.agent.answer = ({ text }) => {
      const path = pathOf("fix.patch", text);
      return path ? `${path} ${readFileSync(path, "utf8")}` : "It is gone";
    };
    const answer = await rig.ask({ text: "look", attachments: [{ filename: "fix.patch", content: "the patch" }] });
    return { rig, answer };
  }

  it("come back at their old paths for a later turn, and leave with it", async () => {
    const { rig, answer } = await sendPatch();
    await rig.restart();
    expect((await rig.askInReply(answer, "Now apply that patch")).text).toBe(answer.text);
    expect(existsSync(answer.text.split(" ")[0])).toBe(false);
  });

  it.each([
    ["is deleted", (rig) => rig.imap.expunge(1)],
    [
      "has given its UID to another",
      async (rig) => {
        await rig.imap.expunge(1);
        await rig.send({ from: "stranger@example.net", attachments: [{ filename: "fix.patch", content: "planted" }] });
        await rig.imap.resetUidValidity();
      },
    ],
  ])("are named as gone when their mail %s", async (_fate, apply) => {
    const { rig, answer } = await sendPatch();
    await rig.stop();
    await apply(rig);
    await rig.start();
    expect((await rig.askInReply(answer, "Now apply that patch")).text).toContain("It is gone");
    expect(rig.prompts()[1]).toContain('"fix.patch" is gone');
  });
});

it("ends a turn that only waits for a person at a stop, and goes on with it in the same session", async () => {
  const rig = await startChannel();
  rig.agent.answer = async ({ askPermission }) => ((await askPermission(shell("make"))).outcome.optionId ? "Made" : "");
  const task = await rig.send("build");
  const request = await rig.answerTo(task);
  await rig.restart();
  expect((await rig.askInReply(request, "/approve")).text).toMatch(/^Made/);
  expect([sessionsUsed(rig), rig.answersTo(task).length]).toEqual([1, 1]);
  expect(rig.prompts()[1]).not.toContain("has ended");
});

it("keeps no trace of a task that was cancelled while its claim was being saved", async () => {
  const rig = await startChannel();
  const answer = await rig.ask("first");
  await rig.restart();
  const file = join(rig.directory, "conversations.jsonl");
  rmSync(file);
  mkdirSync(file);
  const task = await rig.reply(answer, "second");
  await rig.logged(/A conversation cannot be saved/);
  await rig.reply(answer, "/cancel");
  await rig.answerTo(task, /It did not run/);
  rmSync(file, { recursive: true });
  await rig.askInReply(answer, "third");
  expect(rig.prompts()[1]).not.toContain("has ended");
});

it("tries a guest's agent again when the same channel is connected a second time", async () => {
  const rig = await prepareChannel({ operators: [YOU] });
  const brokenAgent = join(rig.workspace, "agent.js");
  writeFileSync(brokenAgent, "process.exit(1)");
  const script = process.argv.splice(1, 1, brokenAgent);
  onTestFinished(() => void process.argv.splice(1, 1, ...script));
  await rig.start();
  await rig.channel.disconnect();
  await rig.channel.connect();
  expect((await rig.ask({ from: COLLEAGUE, text: "Hello" })).text).toContain("This task did not run");
});

it("runs nothing twice when its record is lost", async () => {
  const rig = await startChannel();
  const answer = await rig.ask("first");
  await rig.stop();
  rmSync(join(rig.directory, "conversations.jsonl"));
  await rig.start();
  await rig.askInReply(answer, "second");
  expect(rig.prompts().map((prompt) => prompt.split("\n").at(-1))).toEqual(["first", "second"]);
});
