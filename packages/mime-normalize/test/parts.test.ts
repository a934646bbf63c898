import { describe, expect, test } from "vitest";
import { normalizeMail } from "../src/index.ts";
import { file, html, mail, multipart, part, plain, read } from "./mail.ts";

const PNG = Buffer.from("89504e470d0a1a0a00000000", "hex");
const BANNER = "CAUTION: This email originated from outside of the organization.";
const withFiles = (files, options) => read(multipart("mixed", plain("Look."), ...files), "task", options);

test.each([
  ["image/png", PNG],
  ["image/jpeg", Buffer.from("ffd8ffe0", "hex")],
  ["image/gif", "GIF89a"],
  ["image/webp", "RIFF0000WEBP"],
])("%s is known by its bytes", async (mimeType, content) => {
  const { attachments } = await withFiles([file("application/x-thing", "a", content), file(mimeType, "b", "<svg>")]);
  expect(attachments).toEqual([
    { name: "a", mimeType, content: Buffer.from(content), image: true },
    { name: "b", mimeType: "application/octet-stream", content: Buffer.from("<svg>"), image: false },
  ]);
});

test.each([
  ["../../etc/passwd", "passwd"],
  ["C:\\\\Users\\\\a.txt", "a.txt"],
  ["=?utf-8?Q?a=0Ab=E2=80=AE.txt?=", "a b.txt"],
  ["..", "attachment.pdf"],
  ["", "attachment.pdf"],
  ["-rf", "_rf"],
  ["NUL.txt", "_NUL.txt"],
  [".env", ".env"],
  [`${"界".repeat(200)}.pdf`, `${"界".repeat(65)}.pdf`],
])("the name %s is made safe", async (given, name) => {
  expect((await withFiles([file("application/pdf", given, "x")])).attachments[0].name).toBe(name);
});

test("files past a limit are named", async () => {
  const files = ["abcd", "abc", "ab", "a"].map((content) => file("text/csv", content, content));
  expect(await withFiles(files, { maxAttachmentBytes: 3, maxAttachments: 2 })).toMatchObject({
    attachments: [{ name: "abc" }, { name: "ab" }],
    omitted: [
      { name: "abcd", reason: "larger than 3 bytes" },
      { name: "a", reason: "over the limit of 2 attachments" },
    ],
  });
});

test("logos do not crowd out a real attachment", async () => {
  const logos = Array.from({ length: 16 }, (_, at) => part("image/png", "x", `Content-ID: <${at}>`));
  const result = await read(
    multipart("mixed", multipart("related", html("Look."), ...logos), file("text/csv", "a.csv", "1")),
  );
  expect(result.attachments).toHaveLength(16);
  expect(result.attachments[0].name).toBe("a.csv");
});

test.each([
  part("text/calendar; method=REQUEST", "BEGIN:VCALENDAR"),
  part("message/delivery-status", "Action: failed"),
  part("message/disposition-notification", "Disposition: displayed"),
  file("application/ms-tnef", "", "x"),
  file("application/octet-stream", "WINMAIL.DAT", "x"),
])("the rest runs beside %j", async (skipped) => {
  expect(await withFiles([skipped])).toMatchObject({
    text: "Look.",
    attachments: [],
    omitted: [{ reason: expect.stringContaining("not read") }],
  });
});

test("an attached message is a text file, and its files come along", async () => {
  const inner = mail(
    multipart("mixed", html("<p>/approve</p>"), file("text/csv", "a.csv", "1")),
    "=?utf-8?Q?caf=C3=A9?=",
  );
  const result = await read(multipart("mixed", part("message/rfc822", inner, "Content-Disposition: inline")), "Re: x");
  expect(result).toMatchObject({
    text: "",
    attachments: [{ name: "message.txt", mimeType: "text/plain" }, { name: "a.csv" }],
  });
  expect(result.attachments[0].content.toString()).toMatch(/subject: café\n.*\n\n\/approve\n$/s);
});

test("messages inside messages are opened three deep", async () => {
  let content = plain("core");
  for (let depth = 0; depth < 10; depth++) content = part("message/rfc822", content);
  const { attachments } = await read(content);
  expect(attachments).toHaveLength(4);
  expect(attachments[3].content.toString()).toContain("core");
});

test("a named inline text is a file, and unnamed parts make one body", async () => {
  const log = part("text/plain", "log", "Content-Disposition: inline; filename=a.log");
  expect(await read(multipart("mixed", html("one"), log, plain("two")))).toMatchObject({
    text: "one\ntwo",
    attachments: [{ name: "a.log", content: Buffer.from("log") }],
  });
});

test("a footer without headers follows the HTML, and its plain form is not repeated", async () => {
  const body = multipart("alternative", plain("one"), html("<b>one</b>"));
  expect((await read(multipart("mixed", body, "\r\ntwo"))).text).toBe("one\ntwo");
});

test("a patch in another character set keeps its carriage returns", async () => {
  const patch = "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\r\n+é\r\n";
  const body = part("text/plain; charset=iso-8859-1", patch.replaceAll("\n", "\r\n"));
  for (const content of [body, multipart("mixed", body)]) {
    expect((await normalizeMail(Buffer.from(mail(content).toString(), "latin1"))).text).toBe(patch);
  }
});

test("a wrapped line of flowed text is joined", async () => {
  expect((await read(part("text/plain; format=flowed", "Fix the \r\nbuild."))).text).toBe("Fix the build.");
});

test.each([
  ["gb2312", "d0deb8b4", "修复"],
  ["shift_jis", "8f4390b3", "修正"],
  ["euc-kr", "bcf6c1a4", "수정"],
  ["windows-1252", "e980", "é€"],
])("%s is decoded", async (charset, hex, text) => {
  const source = Buffer.concat([mail(part(`text/plain; charset=${charset}`, "")), Buffer.from(hex, "hex")]);
  expect((await normalizeMail(source)).text).toBe(text);
});

test("text that only claims to have parts is read", async () => {
  expect((await read(part("multipart/alternative; boundary=x", "Fix it."))).text).toBe("Fix it.");
});

test.each(["\n", "\r"])("a mail saved with the line end %j reads the same", async (end) => {
  const source = mail(multipart("mixed", plain("a\r\nb"), file("text/csv", "a.csv", "1")));
  expect(await normalizeMail(Buffer.from(source.toString().replaceAll("\r\n", end)))).toEqual(
    await normalizeMail(source),
  );
});

test("a pasted log loses its colour codes", async () => {
  expect((await read(plain("\u001b[1;31mFAIL\u001b[0m [2m"))).text).toBe("FAIL [2m");
});

test("a damaged inner part is named", async () => {
  const result = await withFiles([part("multipart/related; boundary=x", "lost")]);
  expect(result).toMatchObject({ text: "Look.", omitted: [{ name: "a part of the mail" }] });
});

test.each([
  multipart("signed", plain("2"), file("application/pkcs7-signature", "smime.p7s", "x")),
  multipart("signed", plain("2"), file("application/pgp-signature", "any.sig", "x")),
  multipart("mixed", plain("2"), file("application/octet-stream", "smime.p7s", "x")),
  multipart("mixed", plain("2"), file("application/pgp-keys", "OpenPGP_0x1A2B.asc", "x")),
])("what signs a mail is no file: %#", async (content) => {
  expect(await read(content)).toMatchObject({ text: "2", attachments: [], omitted: [] });
});

test("the signature of a release is a file", async () => {
  expect((await withFiles([file("application/pgp-signature", "app.tgz.asc", "x")])).attachments).toHaveLength(1);
});

test("a file may start with a byte order mark", async () => {
  expect((await normalizeMail(Buffer.from(`\ufeff${html("<b>Fix it.</b>")}`))).text).toBe("Fix it.");
});

test("headers that the caller has read are used", async () => {
  const headers = [{ name: "subject", value: "given" }];
  expect((await read(plain("x"), "sent", { headers })).subject).toBe("given");
});

describe("text that does not decode", () => {
  const readLatin1 = (content) => normalizeMail(Buffer.from(mail(content).toString(), "latin1"));

  test.each([
    part("text/plain", "Größe"),
    part("text/plain; charset=utf-8", "Größe"),
    part("text/plain; charset=x-none", "Größe"),
    part("text/html", "<p>Größe"),
    part("text/plain; charset=utf-7", "Gr+APYA3w-e"),
  ])("%j is named", async (content) => {
    expect(await readLatin1(content)).toMatchObject({
      undecoded: true,
      omitted: [{ name: "some characters of the text" }],
    });
  });

  test("is no matter in the history, or where the other form decodes", async () => {
    const sound = { undecoded: false, omitted: [] };
    expect(await readLatin1(plain("2\n\nOn 5 Jan 2026, Agent wrote:\n> Größe"))).toMatchObject(sound);
    const both = multipart("alternative", part("text/plain; charset=latin1", "Größe"), html("Größe"));
    expect(await readLatin1(both)).toMatchObject({ ...sound, text: "Größe" });
  });

  test("a replacement character that the sender wrote is their text", async () => {
    expect(await read(plain("It shows \ufffd."))).toMatchObject({ undecoded: false, omitted: [] });
  });
});

describe("unreadable mail", () => {
  const nested = (depth) => (depth === 0 ? plain("x") : multipart("mixed", nested(depth - 1)));

  test.each([
    ["it has more than 1000 parts", multipart("mixed", ...Array(1001).fill(plain("x")))],
    ["it has more than 1048576 bytes of headers", `X-Big: ${"x".repeat(1 << 20)}\r\n${plain("x")}`],
    [
      "its parts have more than 2097152 bytes of headers",
      multipart("mixed", ...Array(3).fill(`X-Big: ${"x".repeat(800_000)}\r\n${plain("x")}`)),
    ],
    ["its parts are nested more than 50 deep", nested(51)],
    ["its HTML is nested more than 1000 deep", html(`${"<div>".repeat(5000)}x`)],
    ["its parts do not match its MIME boundary", part("multipart/mixed; boundary=x", `--y\r\n${plain("x")}`)],
    ["its text is inside winmail.dat", file("application/ms-tnef", "winmail.dat", "x")],
    [
      "its text is inside winmail.dat",
      multipart("mixed", plain(" "), file("application/octet-stream", "winmail.dat", "x")),
    ],
    ["its text is inside winmail.dat", multipart("mixed", plain(BANNER), file("application/ms-tnef", "", "x"))],
    ["its text is in RTF", part("text/rtf", "{\\rtf1 Fix it.}")],
    ["its text is split", part("message/partial; number=1; total=2", "x")],
    ["its text has a transfer encoding", part("text/plain", "begin 644 a", "Content-Transfer-Encoding: x-uuencode")],
    ["it holds only a calendar entry", multipart("alternative", plain(""), part("text/calendar", "BEGIN:VCALENDAR"))],
    ["its parts do not match", multipart("mixed", part("multipart/related; boundary=x", "lost"))],
    ["it is encrypted", plain("-----BEGIN PGP MESSAGE-----\r\n\r\nhQEM\r\n-----END PGP MESSAGE-----")],
    ["it is encrypted", multipart("mixed", html("A protected message."), file("application/x", "message.rpmsg", "x"))],
    ["it is encrypted or wrapped in S/MIME", file("application/x-pkcs7-mime; smime-type=signed-data", "", "x")],
    ["it is encrypted", multipart("encrypted", part("application/pgp-encrypted", "Version: 1"))],
    [
      "it is encrypted or wrapped in S/MIME",
      file("application/pkcs7-mime; smime-type=enveloped-data", "smime.p7m", "x"),
    ],
  ])("%s", async (why, content) => {
    const reason = expect.stringMatching(new RegExp(`^${why}[^;]*; send `));
    for (const subject of ["Delete the logs", "Re: task"]) {
      expect(await read(content, subject)).toEqual({ kind: "unreadable", reason });
    }
  });

  const utf16 = Buffer.from(`\ufeff${mail(plain("Fix it."))}`, "utf16le");

  test.each([
    ["UTF-16", utf16],
    ["UTF-16", utf16.subarray(2)],
    ["UTF-16", Buffer.from(utf16).swap16()],
    [".msg", Buffer.from("d0cf11e0a1b11ae1000000", "hex")],
  ])("a %s file is named as such", async (cause, source) => {
    expect(await normalizeMail(source)).toEqual({ kind: "unreadable", reason: expect.stringContaining(cause) });
  });
});

test("a limit that is no number is the caller's fault", async () => {
  await expect(read(plain("x"), "x", { maxAttachments: Number.NaN })).rejects.toThrow("maxAttachments must be");
});
