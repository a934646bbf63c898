import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parsePatchSubject, toMbox } from "../src/index.ts";
import { applyAt, makeCheckout, sh, treeOf, write } from "./support.ts";

test.for([
  ["[PATCH] Fix it", 1, 1, 1, "Fix it"],
  ["[PATCH 0/3] Cover", 0, 3, 1, "Cover"],
  ["[patch V2 02/10] Fix it", 2, 10, 2, "Fix it"],
  ["[PATCHv3 1/2] Fix it", 1, 2, 3, "Fix it"],
  ["[RFC PATCH net-next v4 1/2] [core] Fix it", 1, 2, 4, "[core] Fix it"],
  ["[RESEND][PATCH/RFC][v2][2/2] Fix it", 2, 2, 2, "Fix it"],
  ["[RFC 1/2] Fix it", 1, 2, 1, "Fix it"],
  [" [EXTERNAL] [infra] [PATCH 1/2] Re: 修复", 1, 2, 1, "Re: 修复"],
])("reads %s", ([subject, number, total, version, title]) => {
  expect(parsePatchSubject(subject)).toEqual({ number, total, numbered: /\d ?\/ ?\d/.test(subject), version, title });
});

test.for([
  "Re: [PATCH 1/2] Fix it",
  "[EXTERNAL] AW: [PATCH] Fix it",
  "Fwd: [PATCH] Fix it",
  "[patch-tools] Fix it",
  "[dispatch] Fix it",
  "[RFC] Should we?",
  "[1/2] Fix it",
  "[PATCH 3/2] Fix it",
  "[PATCH 0/0] Fix it",
])("%s is no patch", (subject) => {
  expect(parsePatchSubject(subject)).toBeUndefined();
});

test("reads back any numbers", () => {
  const count = fc.integer({ min: 1, max: 999 });
  const property = fc.property(count, count, count, fc.lorem(), (number, rest, version, title) => {
    const total = number + rest - 1;
    const subject = `[PATCH v${version} ${number}/${total}] ${title}`;
    expect(parsePatchSubject(subject)).toEqual({ number, total, numbered: true, version, title });
  });
  fc.assert(property, { seed: 1 });
});

const MESSAGE = "Größe = 2\n\nQuoted:\nFrom someone Mon Sep 17 00:00:00 2001\n>From here on";

function makeSeries() {
  const root = makeCheckout({ "a.txt": "one\n", "crlf.txt": "a\r\nb\r\n" });
  write(root, { "a.txt": "x=3D \n", ".git/message": MESSAGE });
  sh(root, "git commit -qaF .git/message");
  write(root, { "crlf.txt": "a\r\nc\r\n" });
  sh(root, "git commit -qam CRLF; printf '\\0\\377' > b.bin; git add b.bin; git commit -qm Binary");
  return root;
}

/** The mails in a folder, with the line ends that IMAP gives them. */
function readMails(folder) {
  const texts = readdirSync(folder).map((name) => readFileSync(join(folder, name), "latin1"));
  return texts.map((text) => Buffer.from(text.replaceAll("\n", "\r\n"), "latin1"));
}

test.for(["auto", "8bit", "quoted-printable", "base64"])("git am takes a series sent as %s", (encoding) => {
  const root = makeSeries();
  const inbox = scratchDirectory();
  write(root, { ".git/sendmail": `#!/bin/sh\ncat > "${inbox}/$(ls '${inbox}' | wc -l)"\n` });
  sh(
    root,
    `chmod +x .git/sendmail; git format-patch -q -3 --cover-letter -o .git/out
    git send-email --force --confirm=never --8bit-encoding=UTF-8 --transfer-encoding=${encoding} --suppress-cc=all \\
      --from=person@example.com --to=agent@example.com --smtp-server="$PWD/.git/sendmail" .git/out`,
  );
  const mails = readMails(inbox);
  expect(mails).toHaveLength(4);
  const clone = applyAt(root, "HEAD~3", toMbox(mails));
  expect(treeOf(clone)).toBe(treeOf(root));
  expect(sh(clone, "git log -1 --format=%B HEAD~2")).toBe(MESSAGE);
});

test("git am takes a patch that came as an attachment", () => {
  const root = makeSeries();
  sh(root, "git format-patch -q -1 --attach -o .git/out HEAD~2");
  const clone = applyAt(root, "HEAD~3", toMbox(readMails(join(root, ".git/out"))));
  expect(treeOf(clone)).toBe(treeOf(root, "HEAD~2"));
});
