import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { expect, it } from "vitest";
import { ConversationFile, readConversations } from "../src/conversations/conversation-file.ts";
import { Conversations, MAX_CONVERSATIONS } from "../src/conversations/conversations.ts";

const SENDER = "you@example.org";
const WORKSPACE = { path: "/work" };
const threadOf = (threadId) => ({ sender: SENDER, threadId, parent: "<1@x>", references: ["<1@x>"], subject: "Task" });

async function open(directory) {
  const file = await ConversationFile.open(directory, (error) => expect.unreachable(String(error)));
  return new Conversations(file, { sessionScope: "chat_thread" });
}

it("keeps the latest conversations of operators, however many guests write", async () => {
  const directory = scratchDirectory();
  const conversations = await open(directory);
  for (let index = 0; index < MAX_CONVERSATIONS; index++)
    conversations.enter(threadOf(`o${index}`), "operator", WORKSPACE);
  conversations.enter(threadOf("o0"), "operator", WORKSPACE);
  conversations.enter(threadOf("one more"), "operator", WORKSPACE);
  for (let index = 0; index < MAX_CONVERSATIONS + 10; index++)
    conversations.enter(threadOf(`g${index}`), "guest", WORKSPACE);
  await conversations.commit();
  const reopened = await open(directory);
  expect(reopened.all()).toHaveLength(2 * MAX_CONVERSATIONS);
  expect(["o0", "o1", "o2", "g9", "g10"].map((key) => reopened.get(key) !== undefined)).toEqual([
    true,
    false,
    true,
    false,
    true,
  ]);
});

it("writes one line for a change, and survives a line that a crash tore", async () => {
  const directory = scratchDirectory();
  const path = join(directory, "conversations.jsonl");
  const conversations = await open(directory);
  for (const key of ["a", "b"]) conversations.enter(threadOf(key), "operator", WORKSPACE);
  await conversations.commit();
  appendFileSync(path, '\n{"key":"a","sen');
  const before = readFileSync(path, "utf8");
  conversations.noteIds(threadOf("b"), ["<ours@x>"]);
  await conversations.commit();
  expect(readFileSync(path, "utf8").slice(before.length).trim().split("\n")).toHaveLength(1);
  expect((await readConversations(directory)).map(({ key }) => key)).toEqual(["a", "b"]);
  const reopened = await open(directory);
  expect([reopened.findThread(SENDER, ["<ours@x>"]), reopened.findThread("other@example.org", ["<ours@x>"])]).toEqual([
    "b",
    undefined,
  ]);
});

it("rewrites the file before it grows without end", async () => {
  const directory = scratchDirectory();
  const conversations = await open(directory);
  for (let round = 0; round < 30; round++) {
    for (let index = 0; index < 1000; index++) conversations.enter(threadOf(`t${index}`), "operator", WORKSPACE);
    await conversations.commit();
  }
  expect(readFileSync(join(directory, "conversations.jsonl"), "utf8").split("\n").length).toBeLessThan(12_000);
  expect(await readConversations(directory)).toHaveLength(1000);
});
