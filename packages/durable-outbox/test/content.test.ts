import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { parseReceived, scratchDirectory } from "@mail/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compose } from "../src/compose.ts";
import { FROM, id, mail, setUp } from "./harness.ts";

async function deliver(outgoing, options) {
  const { outbox, smtp } = await setUp(options);
  await outbox.enqueue(outgoing);
  return smtp.waitFor();
}

const roundTrip = async (fields) => parseReceived({ raw: await compose(mail("a", fields), { from: FROM }) });

test("a mail goes to its one recipient with its thread headers and ours", async () => {
  const fields = { inReplyTo: id("parent"), references: [id("root"), id("parent")], html: "<p>Hi</p>", tag: "private" };
  const received = await deliver(mail("a", fields), { headers: { "Auto-Submitted": "auto-replied" } });
  expect(received).toMatchObject({
    recipients: ["you@example.com"],
    from: FROM,
    messageId: id("a"),
    inReplyTo: id("parent"),
    references: fields.references,
    text: "Body of a\n",
    html: "<p>Hi</p>",
    headers: { "auto-submitted": "auto-replied" },
  });
  expect(String(received.raw)).not.toMatch(/private|X-Outbox/);
});

test.each([
  ["short ASCII", "plain"],
  ["long and accented", `é${"x".repeat(3000)}`],
])("git apply accepts a %s diff after the trip", async (_, added) => {
  const directory = scratchDirectory();
  writeFileSync(join(directory, "f"), "\tone  \n\n.\nold\n");
  const text = `--- a/f\n+++ b/f\n@@ -1,4 +1,5 @@\n \tone  \n \n .\n-old\n+From ${added}\t\n+=20\n`;
  const received = await deliver(mail("a", { text }));
  expect(String(received.raw)).not.toMatch(/flowed|[ \t]\r\n|[^\r\n]{999}/);
  execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: directory, input: received.text });
  expect(readFileSync(join(directory, "f"), "utf8")).toBe(`\tone  \n\n.\nFrom ${added}\t\n=20\n`);
});

test("attachments arrive byte for byte, whatever their type", async () => {
  const mixed = Buffer.from("a\nb\r\n.\r\nc\r \xff", "latin1");
  const attachments = [
    { name: "fix.patch", mimeType: "text/x-diff", content: mixed },
    { name: "mail.eml", content: mixed },
    { name: "résumé 报告.txt", content: Buffer.from("a\nb\n") },
    { name: "empty.txt", content: Buffer.alloc(0) },
    { name: "big.png", mimeType: "image/png\r\nX-Injected: 1", content: randomBytes(300_000) },
  ];
  const received = await deliver(mail("a", { attachments }));
  const inHex = (name, content) => [name, content.toString("hex")];
  expect(received.attachments.map((file) => inHex(file.filename, file.content))).toEqual(
    attachments.map((file) => inHex(file.name, file.content)),
  );
  expect(String(received.raw)).not.toContain("X-Injected");
});

test.each(["a", "语".repeat(20)])("every kind of line end in %s arrives as one line break", async (word) => {
  const received = await deliver(mail("a", { text: `${word}\r${word}\r\n${word}\n` }));
  expect(received.text).toBe(`${word}\n`.repeat(3));
});

test.each(["plain\n", "trailing space \n", "语言模型\n", "é and a line with no end, "])(
  "a long run of %j survives",
  async (line) => {
    const text = `${line.repeat(30_000)}\n`;
    const { text: received, raw } = await roundTrip({ text });
    expect(received === text).toBe(true);
    expect(/[^\r\n]{79}/.test(raw)).toBe(false);
  },
);

test("header values stay text", async () => {
  const hostile = "x\r\nBcc: thief@example.com\r\n\r\nbody";
  const attachments = [{ name: hostile, content: Buffer.from("a") }];
  const received = await deliver(
    mail("a", { subject: hostile, inReplyTo: hostile, references: [hostile], attachments }),
  );
  expect(received.recipients).toEqual(["you@example.com"]);
  expect(String(received.raw)).not.toMatch(/^Bcc/im);
  expect(received.text).toBe("Body of a\n");
});

test.each(["Re: 修复 the café", "Re: =?utf-8?B?aGk=?= is a literal", "x".repeat(200)])(
  "subject %s",
  async (subject) => {
    expect((await roundTrip({ subject })).subject).toBe(subject);
  },
);

test("any text survives, in lines that SMTP allows", async () => {
  const piece = fc.oneof(fc.constantFrom(" ", "\t", "\n", ".", "=", "语", "y".repeat(1200)), fc.string());
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const text = `a${pieces.join("")}\n`;
      const received = await roundTrip({ text });
      expect(received.text).toBe(text);
      expect(String(received.raw)).not.toMatch(/[^\r\n]{999}|[^\r]\n/);
    }),
    { seed: 1, numRuns: 150 },
  );
});

describe("git am", () => {
  /** A repository at its first commit, and the patch that turns the file into `changed`. */
  function repositoryWithPatch(original, changed) {
    const cwd = scratchDirectory();
    const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
    const identity = ["-c", "user.name=Ann", "-c", "user.email=ann@example.org"];
    const git = (args, input) => execFileSync("git", [...identity, ...args], { cwd, env, input, stdio: "pipe" });
    git(["init"]);
    for (const content of [original, changed]) {
      writeFileSync(join(cwd, "f"), content);
      git(["add", "f"]);
      git(["commit", "-m", "Change f"]);
    }
    const patch = git(["format-patch", "--stdout", "-1"]);
    const diff = String(git(["diff", "HEAD^"]));
    git(["reset", "--hard", "HEAD^"]);
    return { git, patch, diff, file: () => readFileSync(join(cwd, "f"), "utf8") };
  }

  const FILES = [
    ["trailing spaces and dots", "one  \n.\n\n", "one  \n.\nFrom two\t\n=20\n\n"],
    ["CRLF and a lone CR", "one\r\ntwo \r\n\r\n", "one\r\nlone\rreturn\r\ntwo \r\n\r\n"],
    ["another script", "语言\n", `语言\n${"模型".repeat(400)}\n`],
  ];

  test.each(FILES)("takes an attached patch with %s", async (_, original, changed) => {
    const { git, patch, file } = repositoryWithPatch(original, changed);
    const attachments = [{ name: "fix.patch", mimeType: "text/plain; charset=utf-8", content: patch }];
    const [received] = (await deliver(mail("a", { attachments, html: "<p>Done</p>" }))).attachments;
    expect(received).toEqual({ filename: "fix.patch", contentType: "text/plain", content: patch });
    git(["am", "--keep-cr"], received.content);
    expect(file()).toBe(changed);
  });

  test.each(FILES)("takes a mail whose body is a diff with %s", async (_, original, changed) => {
    const { git, diff, file } = repositoryWithPatch(original, changed);
    git(["am"], (await deliver(mail("a", { text: `Here it is.\n\n${diff}` }))).raw);
    expect(file()).toBe(changed);
  });
});

test.each([
  { to: "a@example.com, b@example.com" },
  { to: "Name <a@example.com>" },
  { to: "a@example.com\r\nRCPT TO:<b@example.com>" },
  { to: "" },
  { messageId: "bare@example.com" },
])("%j is refused before anything is stored", async (fields) => {
  const { outbox, store } = await setUp();
  await expect(outbox.enqueue(mail("a", fields))).rejects.toMatchObject({ code: "OUTBOX_INVALID_MAIL" });
  expect(store.writes).toEqual([]);
});
