import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { redactAnswer } from "../src/index.ts";

const NOTE = "(A patch was withheld here, because it holds a password or token.)\n";
const hiding = (secret) => (text) => text.replaceAll(secret, "[redacted]");
const redact = hiding("hunter2");

const unified = (word) => `--- a/f\n+++ b/f\n@@ -1,3 +1,3 @@\n one \r\n\n- two\n+${word}\n`;
const git = (word) => `diff --git a/f b/f\nindex 1..2 100644\n${unified(word)}\\ No newline at end of file\n`;
const BINARY =
  "diff --git a/b b/b\nnew file mode 100644\nGIT binary patch\nliteral 2\nJcmZQz0ssI600RI3\n\nliteral 0\nHcmV?d00001\n\n";
const RENAME = "diff --git a/x b/y\nsimilarity index 100%\nrename from x\nrename to y\n";
const withMargin = (margin, text) => text.replace(/[^\n]*\n/g, `${margin}$&`);

describe.each([
  ["a bare unified diff", unified],
  ["a bare git diff of several files", (word) => RENAME + BINARY + git(word) + git("other")],
  ["a lone hunk with wrong counts", (word) => `@@ -1 +1 @@\n-a\n-b\n\n+${word}\n`],
  [
    "a formatted patch",
    (word) => `From ${"a".repeat(40)} Mon Sep 17 00:00:00 2001\nSubject: ${word}\n\n---\n${git("x")}`,
  ],
  ["a labelled fence without headers", (word) => `\`\`\`diff\n-a\n+${word}\n\`\`\`\n`],
  ["an unlabelled fence", (word) => `~~~\n${git(word)}~~~\n`],
  ["the diff of a Markdown file", (word) => `\`\`\`diff\n@@ -1,2 +1,2 @@\n \`\`\`\n-a\n+${word}\n\`\`\`\n`],
  ["a fence in a list item", (word) => withMargin("   ", `\`\`\`diff\n${unified(word)}\`\`\`\n`)],
  ["an indented diff", (word) => withMargin("    ", git(word))],
  ["a quoted diff", (word) => withMargin("> ", git(word))],
])("%s", (_, diffWith) => {
  const answer = (word, diff) => `Use ${word}:\n\n${diff}\n- Then enter ${word}.\n`;

  test("is untouched when the secret is only beside it", () => {
    expect(redactAnswer(answer("hunter2", diffWith("clean")), redact)).toEqual({
      text: answer("[redacted]", diffWith("clean")),
      redacted: true,
      withheldPatches: 0,
    });
  });

  test("is withheld whole when it holds the secret", () => {
    expect(redactAnswer(answer("hunter2", diffWith("hunter2")), redact)).toEqual({
      text: answer("[redacted]", NOTE),
      redacted: true,
      withheldPatches: 1,
    });
  });
});

test("only the diff with the secret goes, and other code is redacted", () => {
  const { text } = redactAnswer(`${git("a")}Or:\n${git("hunter2")}\`\`\`sh\nlogin hunter2\n\`\`\`\n`, redact);
  expect(text).toBe(`${git("a")}Or:\n${NOTE}\`\`\`sh\nlogin [redacted]\n\`\`\`\n`);
});

test("a secret of several lines is found behind the marks of a diff, and across its edge", () => {
  expect(redactAnswer(unified("top\n+secret"), hiding("top\nsecret")).text).toBe(NOTE);
  expect(redactAnswer(`${unified("top")}secret\n`, hiding("top\nsecret")).text).toBe(NOTE);
});

test("no secret survives, and a text without one is unchanged", () => {
  const piece = fc.constantFrom(
    "\n",
    "\r\n",
    " ",
    "+",
    "-",
    "> ",
    "```",
    "diff",
    "hunter",
    "2",
    "@@ -1 +1 @@",
    git("x"),
  );
  fc.assert(
    fc.property(fc.array(piece, { size: "medium" }), (pieces) => {
      const answer = pieces.join("");
      expect(redactAnswer(answer, redact).text).not.toContain("hunter2");
      expect(redactAnswer(answer, (text) => text)).toEqual({ text: answer, redacted: false, withheldPatches: 0 });
    }),
    { seed: 3, numRuns: 500 },
  );
});
