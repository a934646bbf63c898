// A thread remembers, through the real host.
import { existsSync, globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { composeMail, hostVersions, waitUntil } from "@mail/testkit";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { agentsOf, script, startHost } from "../support/host.ts";
import { YOU } from "../support/mail.ts";

const hosts = hostVersions.flatMap((version) => ["start", "serve"].map((mode) => ({ version, mode })));

/** "RECALL word" is answered with whether a tool's result in the session holds the word. */
function recalling(request) {
  const [, word] = /^RECALL (\w+)/m.exec(request.prompt) ?? [];
  if (!word) return script(request);
  const results = JSON.stringify(request.messages.filter(({ role }) => role === "tool"));
  return { text: results.includes(word) ? "I remember" : "I do not remember" };
}

describe.each(hosts)("$version under $mode", ({ version, mode }) => {
  let rig = null;
  const sessionFiles = () => globSync(join(rig.host.home, "projects", "*", "chats", "*.jsonl"));
  const recall = async (mail, word) => (await rig.askInReply(mail, `RECALL ${word}`)).text;

  /** A thread whose session has read the word from a file. The host writes its history a moment after a turn. */
  async function learn(word) {
    const file_path = join(rig.host.workspace, "word.txt");
    writeFileSync(file_path, word);
    const answer = await rig.ask(`TOOL read_file ${JSON.stringify({ file_path })}`);
    await waitUntil(() =>
      sessionFiles().some((path) => new RegExp(`Tool result.*${word}`).test(readFileSync(path, "utf8"))),
    );
    return answer;
  }

  beforeAll(async () => {
    rig = await startHost({ version, mode, entry: { approvalMode: "yolo", onInterrupted: "notify" } });
    rig.model.script = recalling;
    return () => rig.close();
  });

  it("keeps tool results, a waiting request and /clear across a stop, and drops a mode that is no longer set", async () => {
    const [kept, cleared, lost] = [await learn("plum"), await learn("pear"), await learn("quince")];
    await rig.askInReply(cleared, "/clear");
    await rig.qwen.stop();
    for (const path of sessionFiles().filter((each) => readFileSync(each, "utf8").includes("quince"))) rmSync(path);
    await rig.start({ approvalMode: "default", onInterrupted: "halt" });
    expect(await recall(cleared, "pear")).toMatch(/^I do not remember\s*$/);
    expect(await recall(lost, "quince")).toMatch(/^I do not remember.*could not be loaded/s);
    const request = await rig.askInReply(kept, "RUN touch waited");
    expect(request.text).toContain("Permission required");

    await rig.restart({ approvalMode: "default", onInterrupted: "halt" });
    expect((await rig.askInReply(request, "/approve")).text).toMatch(/^Tool result/);
    expect(existsSync(join(rig.host.workspace, "waited"))).toBe(true);
    expect(await recall(kept, "plum")).toMatch(/^I remember\s*$/);
  }, 300_000);

  it("keeps them across the agent's crash, and across kill -9 in mid-turn", async () => {
    const answer = await learn("apricot");
    for (const pid of agentsOf(rig.qwen.pid)) process.kill(pid, "SIGKILL");
    // A mail in the same instant could still be given to the dying agent.
    await rig.ask("/help");
    expect(await recall(answer, "apricot")).toMatch(/^I remember\s*$/);

    const cut = await rig.reply(answer, "a long job\nWAIT");
    await waitUntil(() => rig.model.requests.some(({ prompt }) => prompt.includes("a long job")));
    await rig.qwen.kill();
    await rig.start();
    await rig.answerTo(cut, /was interrupted/);
    expect(await recall(answer, "apricot")).toMatch(/^I remember\s*$/);
    expect(rig.model.requests.at(-1).prompt).toMatch(/earlier task .* was interrupted/);
  }, 300_000);
});

it("answers 200 threads in a row under serve, whose sessions are capped", async () => {
  const rig = await startHost({ mode: "serve", entry: { maxTasksPerHour: 1000 } });
  onTestFinished(rig.close);
  const first = await rig.ask("My name is Ann");
  for (let sent = 0; sent < 200; sent += 20) {
    const mails = await Promise.all(Array.from({ length: 20 }, () => composeMail({ from: YOU, text: "hello" })));
    await rig.imap.deliver(mails.map(({ raw }) => raw));
    for (const mail of mails) expect((await rig.answerTo(mail)).text).toMatch(/^Echo/);
  }
  await rig.askInReply(first, "What is my name?");
  expect(JSON.stringify(rig.model.requests.at(-1).messages)).toContain("My name is Ann");
}, 600_000);
