import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { findCommand, normalizeMail } from "../src/index.ts";
import { base64, html, multipart, part, plain, read } from "./mail.ts";

const HISTORY = "\nOn 5 Jan 2026, Agent wrote:\n> Send the patch.\n";
const folder = mkdtempSync(join(tmpdir(), "patches-"));
afterAll(() => rmSync(folder, { recursive: true }));

function git(args, input = "") {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=Ann", "-c", "user.email=ann@example.com"];
  return execFileSync("git", [...identity, ...args], { cwd: folder, env, input, stdio: "pipe" });
}

/** Commits each file's old content and then its new one. */
function commitChange(files) {
  for (const version of [0, 1]) {
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents[version]);
    git(["add", "."]);
    git(["commit", "--allow-empty", "-m", "Change the files"]);
  }
}

function expectToApply(patch, files) {
  git(["checkout", "HEAD~", "--", "."]);
  git(["apply"], patch);
  for (const [name, [, changed]] of Object.entries(files)) {
    expect(readFileSync(join(folder, name))).toEqual(Buffer.from(changed));
  }
}

const onTheWire = (text) => text.replaceAll("\n", "\r\n");
/** As git send-email encodes: a carriage return of the file is "=0D", and a line feed ends the line. */
const quotedPrintable = (text) =>
  Buffer.from(text)
    .toString("latin1")
    .replace(/[^\n\t -<>-~]|[ \t](?=\n)/g, (byte) => `=${Buffer.from(byte, "latin1").toString("hex").toUpperCase()}`);
const encoded = (encoding, body) => part("text/plain; charset=UTF-8", body, `Content-Transfer-Encoding: ${encoding}`);
const asHtml = (text) =>
  text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .split(/\r?\n/)
    .map((line) => `<div>${line.replace(/^ /, "&nbsp;") || "<br>"}</div>`)
    .join("");

const SENT_AS = {
  "8bit": (text) => plain(onTheWire(text)),
  "quoted-printable": (text) => encoded("quoted-printable", onTheWire(quotedPrintable(text))),
  "quoted-printable, saved with line feeds": (text) => encoded("quoted-printable", quotedPrintable(text)),
  base64: (text) => encoded("base64", base64(text)),
  "base64 of CRLF lines": (text) => encoded("base64", base64(onTheWire(text))),
  "a part": (text) => multipart("mixed", plain(onTheWire(text))),
  flowed: (text) => part("text/plain; charset=utf-8; format=flowed", onTheWire(text.replace(/(?<=\n) /g, "  "))),
  "plain text beside HTML": (text) => multipart("alternative", plain(onTheWire(text)), html(asHtml(text))),
  "clear-signed": (text) =>
    plain(
      onTheWire(
        `-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n${text.replace(/(?<=^|\n)-/g, "- -")}` +
          "-----BEGIN PGP SIGNATURE-----\n\niHUE\n-----END PGP SIGNATURE-----\n",
      ),
    ),
};

git(["init"]);

describe("a patch from git", () => {
  const files = {
    "crlf.bat": ["one\r\ntwo\r\n\r\n", "one\r\n2\r\n\r\n"],
    "mail.md": ["> quote\n- \nOn 5 Jan 2026, Bob wrote:\n> a\n```\n", "> quote\nOn 5 Jan 2026, Bob wrote:\n> b\n```\n"],
    Makefile: ["all:\n\tcc a.c\n", "all:\n\tcc b.c \t\n"],
    "no end": ["a", "b\u00a0é"],
    "z.txt": ["old\nkeep\n\n", "new\nkeep\n\n"],
  };
  commitChange(files);
  const diff = git(["diff", "HEAD~", "HEAD"]).toString();
  const formatted = git(["format-patch", "-1", "--stdout"]).toString();

  describe.each(Object.entries(SENT_AS))("sent as %s", (_, send) => {
    test.each([
      ["ends the mail", `Apply this.\n\n${diff}`],
      ["stands above history", `Apply this.\n\n${diff}${HISTORY}`],
      ["comes from format-patch", formatted.slice(formatted.indexOf("\n\n") + 2)],
    ])("is whole when it %s", async (_, body) => {
      const { text, verbatim } = await read(send(body));
      expect(text).toContain(diff);
      expect(text).not.toContain("Send the patch.");
      expect(verbatim.toString()).toContain(diff);
    });
  });

  test("applies, from the text and from the verbatim body", async () => {
    const body = `Apply this.\n\n${diff}${HISTORY}`;
    const { text, verbatim } = await read(SENT_AS["quoted-printable"](body));
    expect(verbatim.toString()).toBe(body);
    expectToApply(text, files);
    expectToApply(verbatim, files);
    expectToApply((await normalizeMail(Buffer.from(formatted))).text, files);
  });

  test("is no new text inside the history", async () => {
    const outlook = "-----Original Message-----\nFrom: agent@example.com\nSent: 5 January 2026\nSubject: task\n\n";
    const result = await read(plain(`Thanks\n\n${outlook}${diff}`));
    expect(result).toMatchObject({ text: "Thanks", quoted: expect.stringContaining(diff) });
    expect(result.verbatim).toBeUndefined();
  });

  test("is not taken from a plain part that differs from the HTML", async () => {
    const result = await read(multipart("alternative", plain(diff), html(asHtml(diff.replace("+new", "+newer")))));
    expect(result.text).toContain("+newer");
    expect(String(result.verbatim)).not.toContain("+new\n");
  });
});

test("a binary patch, and one to a file that is not UTF-8, apply from the verbatim body", async () => {
  const files = {
    "latin.txt": [Buffer.from("é\n", "latin1"), Buffer.from("è\n", "latin1")],
    "zero.bin": ["\0a", "\0b"],
  };
  commitChange(files);
  const { verbatim } = await read(encoded("base64", base64(git(["diff", "--binary", "HEAD~", "HEAD"]))));
  expectToApply(verbatim, files);
});

test("the lines of a hunk come back as they were, whatever they hold", async () => {
  const content = fc.constantFrom("", " ", "\t", "\r", "- ", "> a", "```", "\u001b[1m", "\f", "\ufeffa", "From: a@b.c");
  const lines = fc.array(fc.tuple(fc.constantFrom(" ", "+", "-"), content), { minLength: 1, maxLength: 8 });
  const send = fc.constantFrom(SENT_AS["8bit"], SENT_AS["quoted-printable"], SENT_AS.base64);
  await fc.assert(
    fc.asyncProperty(lines, send, fc.constantFrom("", HISTORY), async (hunk, sendAs, below) => {
      const without = (mark) => hunk.filter(([each]) => each !== mark).length;
      const body = hunk.map(([mark, text]) => `${mark}${text}\n`).join("");
      const patch = `--- a/x\n+++ b/x\n@@ -1,${without("+")} +1,${without("-")} @@\n${body}`;
      expect((await read(sendAs(patch + below))).text).toBe(patch);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("clear-signing does not hide a command, and a pasted signed text stays as it is", async () => {
  expect(findCommand((await read(SENT_AS["clear-signed"]("/approve\n"))).text)).toMatchObject({ name: "approve" });
  const pasted = "Why does this fail?\n\n-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- -a";
  expect((await read(plain(pasted))).text).toBe(pasted);
});
