// State folders as a crash left them, each with its mailbox and some mails that its user had received.
// Every release must open them, so a fixture never changes: what a later release stores gets a new folder beside them.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readConversations } from "@mail/agent";
import { parseReceived } from "@mail/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { prepareChannel } from "../support/channel.ts";
import { COLLEAGUE, YOU } from "../support/mail.ts";

const job = (name) => ({ messageId: `<${name}@client.example>` });

async function restore(fixture) {
  const folder = join(import.meta.dirname, "fixtures", fixture);
  const read = (...path) => readFileSync(join(folder, ...path));
  const saved = JSON.parse(read("state", "state.json"));
  const rig = await prepareChannel();
  // Holds, tokens and spooled mail expire, so the clock goes back to when the fixture was made.
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(saved.skipped.at(-1).at), shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const inbox = readdirSync(join(folder, "inbox")).sort();
  await rig.imap.deliver(inbox.map((name) => read("inbox", name)));
  cpSync(join(folder, "state"), rig.directory, { recursive: true });
  const received = (name) => parseReceived({ recipients: [YOU], raw: read("received", `${name}.eml`), at: Date.now() });
  return { rig, saved, read, received };
}

it("opens a full state of format 1, and goes on with all that it holds", async () => {
  const { rig, saved, read, received } = await restore("format-1");
  await expect(rig.start()).rejects.toThrow(new RegExp(`: ${saved.pending}\n.*: ${saved.outboundPending}\n`));
  await rig.restart({ onInterrupted: "notify" });
  expect(await rig.answerTo(job("spooled"), /^Echo/)).toMatchObject({ recipients: [COLLEAGUE] });
  await rig.answerTo(job("queued"), /^Echo/);
  await rig.answerTo(job("cut"), /was interrupted/);
  await rig.answerTo(job("behind"), /is held/);
  await rig.answerTo(job("unsure"), /not\s+sent again/);

  await rig.imap.deliver(read("inbox", "02.eml"));
  await rig.logged(/not run: duplicate/);
  await rig.reply(await received("hold"), "/confirm", { verdict: false });
  await rig.answerTo(job("held"), /^Echo/);
  await rig.askInReply(await received("request"), "/approve", { verdict: false });
  // Only the saved route shows that this answers a mail of ours.
  expect((await rig.askInReply(await received("answer"), "/help", { verdict: false })).text).toContain("Commands go");
  await rig.settle();

  expect(rig.prompts()).toEqual([/job queued/, /job held/, /run_shell_command/].map((p) => expect.stringMatching(p)));
  expect(rig.answersTo(job("unsure"))).toHaveLength(1);
  expect(rig.state().history).toEqual([...saved.history, expect.anything(), expect.anything()]);
});

it("gives a late approval the files that release 0.1 set aside for it", async () => {
  const { rig, received } = await restore("format-1");
  const taskFolder = "517833bb-1135-4c91-95ae-c7ee2690ff63";
  const [request] = readdirSync(join(rig.directory, "requests"));
  const setAside = join(rig.directory, "requests", request.replace(".json", ""), taskFolder);
  mkdirSync(setAside, { recursive: true });
  writeFileSync(join(setAside, "1.csv"), "a,b");
  await rig.start({ onInterrupted: "notify" });
  await rig.answerTo(job("queued"), /^Echo/);

  const path = join(rig.directory, "attachments", taskFolder, "1.csv");
  rig.agent.answer = () => readFileSync(path, "utf8");
  expect((await rig.askInReply(await received("request"), "/approve", { verdict: false })).text).toMatch(/^a,b/);
  expect(existsSync(path)).toBe(false);
});

it("opens a state with conversations, and goes on with all that it holds", async () => {
  const { rig, read, received } = await restore("format-1-conversations");
  // The fixture has "/workspace" where the channel's `cwd` stood.
  const conversations = read("state", "conversations.jsonl").toString();
  const moved = conversations.replaceAll('"/workspace"', JSON.stringify(rig.workspace));
  writeFileSync(join(rig.directory, "conversations.jsonl"), moved);
  const sessions = new Map((await readConversations(rig.directory)).map(({ subject, session }) => [subject, session]));
  for (const subject of ["resumed", "asking"]) rig.agent.savedSessions.add(sessions.get(subject).id);

  await rig.start({ onInterrupted: "notify" });
  await rig.answerTo(job("cut"), /was interrupted.*make clean/s);
  await rig.answerTo(job("behind"), /is held/);
  await rig.answerTo(job("background"), /no result will come.*make watch/s);
  await rig.answerTo(job("refused"), /could not be delivered/);
  await rig.reply(await received("hold"), "/confirm", { verdict: false });
  await rig.answerTo(job("held"), /^Echo/);

  const readNamedFiles = ({ text }) =>
    [...text.matchAll(/\S+attachments\S+\.\w+/g)].map(([path]) => readFileSync(path)).join();
  rig.agent.answer = readNamedFiles;
  await rig.send({ subject: "[PATCH 2/2] Tidy", text: "the second patch", inReplyTo: job("patch1").messageId });
  await rig.answerTo(job("patch1"), /the first patch.*the second patch/s);
  expect((await rig.askInReply(await received("forgotten"), "go on")).text).toMatch(
    /job forgotten.*The answer to forgotten/s,
  );

  const [{ folder, files }] = (await readConversations(rig.directory)).find(
    ({ subject }) => subject === "resumed",
  ).fileSets;
  rig.agent.answer = () => readFileSync(join(rig.directory, "attachments", folder, files[0].fileName), "utf8");
  expect((await rig.askInReply(await received("resumed"), "go on")).text).toMatch(/^a,b/);
  expect(rig.agent.prompts.at(-1).sessionId).toBe(sessions.get("resumed").id);

  rig.agent.answer = async ({ askPermission }) => {
    const call = { title: "make", rawInput: { command: "make" }, _meta: { toolName: "run_shell_command" } };
    return (await askPermission(call)).outcome.optionId;
  };
  const approved = await rig.askInReply(await received("request"), "/approve", { verdict: false });
  expect(approved.text).toMatch(/stale cache.*proceed_once/s);
  expect(rig.agent.prompts.at(-1).sessionId).toBe(sessions.get("asking").id);
  expect(rig.prompts()).toHaveLength(5);
});
