import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { simpleParser } from "mailparser";
import { expect, test } from "vitest";
import { normalizeMail } from "../src/index.ts";
import { base64, file, mail, multipart, part, plain, read } from "./mail.ts";

const BASE64 = "Content-Transfer-Encoding: base64";
const bytes = (length) => createHash("shake256", { outputLength: length }).update(String(length)).digest();
const digest = (content) => content && createHash("sha256").update(content).digest("hex");

test.each([
  ["CRLF", "\r\n"],
  ["LF", "\n"],
])("large files with %s line ends arrive whole", async (_, lineEnd) => {
  const contents = [1_000_000, 10, 200_001, 200_002].map(bytes);
  const body = multipart("mixed", plain("Look."), ...contents.map((content) => file("application/pdf", "a", content)));
  const content = body.replaceAll("\r\n", lineEnd);
  const { text, attachments } = await read(content, "task");
  expect(text).toBe("Look.");
  expect(attachments.map(({ content }) => digest(content))).toEqual(contents.map(digest));
});

test("the size limit holds to the byte", async () => {
  const files = [100_000, 100_001].map((size) => file("application/pdf", `${size}.pdf`, bytes(size)));
  const body = multipart("mixed", plain("Look."), ...files);
  const { attachments, omitted } = await read(body, "task", { maxAttachmentBytes: 100_000 });
  expect(attachments.map(({ name }) => name)).toEqual(["100000.pdf"]);
  expect(omitted).toEqual([{ name: "100001.pdf", reason: "larger than 100000 bytes" }]);
});

test("base64 with stray characters, or padded in pieces, gives the file that mailparser finds", async () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 90 }).map(base64),
    fc.constantFrom("\r\n", " ", "\t", "_", "x-", "*", "=", "é", "\0", "Q"),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const source = mail(multipart("mixed", part("application/pdf", `QUJD${pieces.join("")}`, BASE64)));
      const [[ours], [theirs]] = [(await normalizeMail(source)).attachments, (await simpleParser(source)).attachments];
      expect(ours.content).toEqual(theirs.content);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("any mail has the files that mailparser finds", async () => {
  const content = fc.oneof(fc.nat(100), fc.nat(400_000)).map((length) => base64(bytes(length + 1)));
  const place = fc.constantFrom(
    (text) => part("application/pdf", text, BASE64),
    (text) => part("image/png", `\r\n${text}\r\n`, BASE64),
    (text) => part("application/pdf", text),
    (text) => part("application/pdf", text, "Content-Transfer-Encoding: quoted-printable"),
    (text) => multipart("related", part("image/png", text, `${BASE64}\r\nContent-ID: <a@b>`)),
  );
  const parts = fc.array(
    fc.tuple(place, content).map(([wrap, text]) => wrap(text)),
    { minLength: 1, maxLength: 3 },
  );
  const digests = ({ attachments }) => attachments.map((each) => digest(each.content));
  await fc.assert(
    fc.asyncProperty(parts, async (some) => {
      const source = mail(multipart("mixed", ...some));
      expect(digests(await normalizeMail(source))).toEqual(digests(await simpleParser(source)));
    }),
    { seed: 1, numRuns: 25 },
  );
});
