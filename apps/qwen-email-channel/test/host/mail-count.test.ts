import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { composeMail, hostVersions, waitUntil } from "@mail/testkit";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { script, startHost } from "../support/host.ts";
import { YOU } from "../support/mail.ts";

const hosts = [
  { version: "stable", mode: "start" },
  { version: "next", mode: "serve" },
].filter(({ version }) => hostVersions.includes(version));

const shell = (command, text) => ({ text, tool: "run_shell_command", args: { command, description: "One step" } });
const options = ["Red", "Blue"].map((label) => ({ label, description: `All ${label.toLowerCase()}` }));
const question = {
  text: "The style guide allows two colours, and the mock-up uses both.",
  tool: "ask_user_question",
  args: { questions: [{ question: "Which colour?", header: "Colour", options }] },
};

describe.each(hosts)("$version under $mode", ({ version, mode }) => {
  let rig = null;
  let replies = 0;
  let mailsBefore = 0;
  const path = (name) => join(rig.host.workspace, name);
  const write = (name, content, text) => ({ text, tool: "write_file", args: { file_path: path(name), content } });
  const read = (name, text) => ({ text, tool: "read_file", args: { file_path: path(name) } });
  const savedRules = () => JSON.parse(readFileSync(path(".qwen/settings.json"), "utf8")).permissions.allow;

  /** For a prompt that holds one of the keys, the model makes those moves, one after each tool result. */
  function play(movesByPhrase) {
    rig.model.script = (request) => {
      const [, moves] = Object.entries(movesByPhrase).find(([phrase]) => request.prompt.includes(phrase)) ?? [];
      return moves?.[request.toolResults.length] ?? script(request);
    };
  }

  function reply(received, text) {
    replies++;
    return rig.reply(received, text);
  }

  /** What the job cost the person. A later mail's answer shows that nothing more is on its way. */
  async function cost() {
    await rig.ask({ subject: "Settle", text: "/who" });
    return { replies, mails: rig.smtp.received.length - mailsBefore - 1 };
  }

  beforeAll(async () => {
    const settings = { permissions: { deny: ["Bash(touch forbidden)"] } };
    const entry = { approvalMode: "default", progressAfter: 0, proactiveRecipients: [YOU] };
    rig = await startHost({ version, mode, settings, entry });
    return () => rig.close();
  });

  beforeEach(() => {
    replies = 0;
    mailsBefore = rig.smtp.received.length;
    rig.model.script = script;
  });

  it("fixes a bug in twelve calls for one reply", async () => {
    writeFileSync(path("sum.js"), "exports.sum = (a, b) => a - b;\n");
    const todos = [{ id: "1", content: "Fix sum", status: "in_progress" }];
    const edit = { file_path: path("sum.js"), old_string: "a - b", new_string: "a + b" };
    play({
      "sum is wrong": [
        { text: "I'll start by listing what to do.", tool: "todo_write", args: { todos } },
        { text: "Let me find the code.", tool: "glob", args: { pattern: "*.js" } },
        { tool: "grep_search", args: { pattern: "sum" } },
        read("sum.js", "Let me read it."),
        write("check.js", 'process.exit(require("./sum.js").sum(1, 2) === 3 ? 0 : 1);\n', "Now I'll write a test."),
        shell("node check.js", "Let me run the test."),
        { text: "The test fails because sum subtracts.", tool: "edit", args: edit },
        shell("node check.js", "Let me run it again."),
        shell("mkdir -p notes"),
        write("notes/sum.md", "Fixed.\n", "Good. Now the notes."),
        shell("cp sum.js sum.copy"),
        shell("rm sum.copy"),
        { text: "sum adds now, and the new test passes." },
      ],
    });
    const task = await rig.send("sum is wrong");
    const request = await rig.answerTo(task, /Permission required/);
    expect(request.text).toContain("Now I'll write a test.");
    await reply(request, "/approve all\n\nThanks,\nAlice");
    const { text } = await rig.answerTo(task, /sum adds now/);
    expect(text).toMatch(/^The test fails because sum subtracts\.\n\nsum adds now/);
    expect(text).toMatch(/"\/approve all" covered 8 calls.*node check\.js.*rm sum\.copy/s);
    expect(text).toMatch(/ran 5 commands\. It edited 3 files:\s+check\.js\s+sum\.js\s+notes\/sum\.md\s*$/);
    expect(readFileSync(path("sum.js"), "utf8")).toContain("a + b");
    expect(existsSync(path(".qwen/settings.json"))).toBe(false);
    expect(await cost()).toEqual({ replies: 1, mails: 2 });
  });

  it("keeps the host's deny rules and the agent's questions under /approve all", async () => {
    play({ "paint it": [shell("touch first"), shell("touch forbidden"), question, shell("touch last")] });
    const task = await rig.send("paint it");
    await reply(await rig.answerTo(task), "/approve all");
    const asking = await rig.answerTo(task, /2\. Blue/);
    expect(asking.text).toContain(question.text);
    await reply(asking, "2\n\nThanks,\nAlice");
    const { text } = await rig.answerTo(task, /Tool result/);
    expect(rig.model.requests.at(-1).toolResults[2]).toContain("Blue");
    expect(["first", "forbidden", "last"].map((name) => existsSync(path(name)))).toEqual([true, false, true]);
    expect(text).toContain("ran 2 commands");
    expect(await cost()).toEqual({ replies: 2, mails: 3 });
  });

  it("covers a subagent's calls, and mails none of its chatter", async () => {
    const args = { description: "Make the files", prompt: "Do the subtask", subagent_type: "general-purpose" };
    play({
      "Do the subtask": [shell("touch sub-1", "The subagent thinks aloud."), shell("touch sub-2"), { text: "Made." }],
      "delegate it": [
        { tool: "agent", args: { ...args, run_in_background: false } },
        { text: "Both files are there." },
      ],
    });
    const task = await rig.send("delegate it");
    await reply(await rig.answerTo(task, /Permission required/), "/approve all");
    const { text } = await rig.answerTo(task, /^Both files are there/);
    expect(text).toMatch(/covered.*touch sub-1.*touch sub-2.*ran 2 commands/s);
    expect(text).not.toContain("thinks aloud");
    expect(await cost()).toEqual({ replies: 1, mails: 2 });
  });

  it("mails a report and its file although a last call follows them", async () => {
    writeFileSync(path("report.csv"), "a,b\n");
    const report = "Three rows are wrong.\n\n[FILE: report.csv]";
    play({ "audit it": [read("report.csv", "Let me look."), read("report.csv", report), { text: "That is all." }] });
    const answer = await rig.ask("audit it");
    expect(answer.text).toMatch(/^Three rows are wrong\..*report\.csv.*That is all\.\s*$/s);
    expect(answer.attachments).toMatchObject([{ filename: "report.csv" }]);
    expect(await cost()).toEqual({ replies: 0, mails: 1 });
  });

  it("gives the agent the words of a /deny, and it goes on", async () => {
    play({ "Use the cache": [{ text: "I used the cache." }], "install it": [shell("touch installed")] });
    const task = await rig.send("install it");
    await reply(await rig.answerTo(task), "/deny Use the cache\nand stay offline.");
    await rig.answerTo(task, /^I used the cache/);
    expect(rig.model.requests.at(-1).prompt).toMatch(/denied.*Use the cache\nand stay offline\./s);
    expect(existsSync(path("installed"))).toBe(false);
    expect(await cost()).toEqual({ replies: 1, mails: 2 });
  });

  it("marks a failed and a cancelled task as ended in the next prompt", async () => {
    const failure = await rig.ask("drop the table\nFAIL");
    await rig.askInReply(failure, "what time is it?");
    expect(rig.model.requests.at(-1).prompt).toMatch(/^\[The earlier task in this conversation failed.*Do not carry/s);
    const waiting = await rig.reply(failure, "drop the index\nWAIT");
    await waitUntil(() => rig.model.requests.at(-1).prompt.includes("drop the index"));
    await rig.reply(failure, "/cancel");
    await rig.answerTo(waiting, /was cancelled/);
    await rig.askInReply(failure, "and the date?");
    expect(rig.model.requests.at(-1).prompt).toMatch(/^\[The earlier task in this conversation was cancelled/);
  });

  it("lists a scheduled job by its subject in another thread's /status", async () => {
    await rig.ask({ subject: "Leap day", text: '/loop add "0 9 29 2 *" check the calendar' });
    expect((await rig.ask("/status")).text).toMatch(/Your jobs in other threads:\s+"Leap day": .*check the calendar/);
  });

  it("hands the agent a patch from the body byte for byte", async () => {
    const patch = "--- a/dos.txt\n+++ b/dos.txt\n@@ -1,3 +1,3 @@\n-old\r\n+new\t\r\n end\r\n \r\n";
    const { promise: received, resolve } = Promise.withResolvers();
    rig.model.script = ({ prompt }) => {
      resolve(readFileSync(/saved to: (.*)/.exec(prompt)[1], "utf8"));
      return { text: "Applied." };
    };
    const { raw, messageId } = await composeMail({ from: YOU, subject: "Patch", text: "BODY" });
    const body = Buffer.from(`Apply this:\n\n${patch}`).toString("base64");
    await rig.imap.deliver(Buffer.from(raw.toString().replace("7bit", "base64").replace("BODY", body)));
    await rig.answerTo({ messageId });
    expect(await received).toBe(`Apply this:\n\n${patch}`);
  });

  it("leaves stand-in passwords in a diff, which still applies above its receipt", async () => {
    const lines = ["POSTGRES_PASSWORD=shop_dev", "SECRET_KEY=your-secret-key-here"];
    writeFileSync(path(".env"), `${lines.join("\n")}\n`);
    writeFileSync(path("compose.txt"), "top\n\n");
    const diff = `--- a/compose.txt\n+++ b/compose.txt\n@@ -1,2 +1,4 @@\n top\n+${lines[0]}\n+${lines[1]}\n \n`;
    play({ "show the diff": [shell("touch seen"), { text: `Here it is:\n\n${diff}` }] });
    const task = await rig.send("show the diff");
    await reply(await rig.answerTo(task), "/approve all");
    const { text } = await rig.answerTo(task, /^Here it is/);
    expect(text).toContain("ran 1 command.");
    execFileSync("git", ["apply"], { cwd: rig.host.workspace, input: text });
    expect(readFileSync(path("compose.txt"), "utf8")).toBe(`top\n${lines.join("\n")}\n\n`);
  });

  it("says which rule /approve-always saves and where, and saves it on time or late", async () => {
    const onTime = await rig.send("RUN mkdir made");
    const request = await rig.answerTo(onTime);
    expect(request.text).toContain(`saves the rule Bash(mkdir *) in ${path(".qwen/settings.json")}`);
    await reply(request, "/approve-always");
    await rig.answerTo(onTime, /^Tool result/);
    expect(savedRules()).toEqual(["Bash(mkdir *)"]);

    const lapsed = await rig.ask("RUN rmdir made");
    await rig.restart();
    const { text } = await rig.answerTo(await reply(lapsed, "/approve-always"));
    expect(savedRules()).toEqual(["Bash(mkdir *)", "Bash(rmdir *)"]);
    expect(text).not.toContain("saved no rule");
    expect(await cost()).toEqual({ replies: 2, mails: 4 });
  });

  it("takes a second channel's password out of an answer, and says so", async () => {
    const passwordFile = join(rig.host.home, "channels", "other-mail.password");
    mkdirSync(dirname(passwordFile), { recursive: true });
    writeFileSync(passwordFile, "correct horse\n", { mode: 0o600 });
    const settings = JSON.parse(readFileSync(join(rig.host.home, "settings.json"), "utf8"));
    const other = { type: "mail", address: "other@example.com", passwordFile };
    rig.host.writeSettings({ channels: { ...settings.channels, "other-mail": other } });
    play({ "print it": [{ text: "It is correct horse." }] });
    expect((await rig.ask("print it")).text).toMatch(/^It is \[redacted\]\.\n\nA password or key was taken out/);
  });

  it("takes feedback on a plan, and then the whole job for one more reply", async () => {
    await rig.restart({ approvalMode: "plan" });
    const propose = (plan) => ({ tool: "exit_plan_mode", args: { plan } });
    play({
      "Keep the old name": [
        propose("1. Add an alias\n2. Test it"),
        write("alias.txt", "x"),
        shell("touch tested"),
        { text: "The alias is in." },
      ],
      "plan it": [propose("1. Rename it\n2. Test it")],
    });
    const task = await rig.send("plan it");
    const first = await rig.answerTo(task, /has a plan.*1\. Rename it/s);
    await reply(first, "/deny\n\nKeep the old name.");
    await reply(await rig.answerTo(task, /has a plan.*1\. Add an alias/s), "/approve all");
    await rig.answerTo(task, /^The alias is in/);
    expect(["alias.txt", "tested"].map((name) => existsSync(path(name)))).toEqual([true, true]);
    expect(await cost()).toEqual({ replies: 2, mails: 3 });
  });
});
