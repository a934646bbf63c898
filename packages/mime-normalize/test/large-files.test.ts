import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LARGE_BLOCK_BYTES, outlineOf } from "../src/outline.ts";
import { parseParts, readParts } from "../src/parts.ts";
import { base64, file, mail, multipart, part, plain, read } from "./mail.ts";

const BASE64 = "Content-Transfer-Encoding: base64";
const bytes = (length) => createHash("shake256", { outputLength: length }).update(String(length)).digest();
const digest = (content) => content && createHash("sha256").update(content).digest("hex");

test.each([
  ["CRLF", "\r\n"],
  ["LF", "\n"],
])("large files with %s line ends arrive whole, and mailparser sees none of their lines", async (_, lineEnd) => {
  const contents = [1_000_000, 10, 200_001, 200_002].map(bytes);
  const body = multipart("mixed", plain("Look."), ...contents.map((content) => file("application/pdf", "a", content)));
  const content = body.replaceAll("\r\n", lineEnd);
  const { text, attachments } = await read(content, "task");
  expect(text).toBe("Look.");
  expect(attachments.map(({ content }) => digest(content))).toEqual(contents.map(digest));
  expect((await outlineOf(mail(content))).source.length).toBeLessThan(2000);
});

test("the size limit holds to the byte", async () => {
  const files = [100_000, 100_001].map((size) => file("application/pdf", `${size}.pdf`, bytes(size)));
  const body = multipart("mixed", plain("Look."), ...files);
  const { attachments, omitted } = await read(body, "task", { maxAttachmentBytes: 100_000 });
  expect(attachments.map(({ name }) => name)).toEqual(["100000.pdf"]);
  expect(omitted).toEqual([{ name: "100001.pdf", reason: "larger than 100000 bytes" }]);
});

test("a block that lacks its padding is read together with what follows it", async () => {
  const source = mail(part("application/pdf", `${base64(bytes(90_001)).replaceAll("=", "")}\r\n--A\r\n`, BASE64));
  expect((await readParts(source, Infinity)).files[0].content).toHaveLength(90_002);
});

test("any mail has the parts that mailparser finds in the whole of it", async () => {
  const size = fc.integer({ min: LARGE_BLOCK_BYTES / 2, max: 3 * LARGE_BLOCK_BYTES });
  const flaw = fc.constantFrom("=", "==\r\n", "A", " ", "-", "_", "\xff", "\r\n\r\n", "\r\n--", "\r\n--\r\n\r\n");
  const block = fc.oneof(
    { arbitrary: size.map((length) => base64(bytes(length))), weight: 3 },
    fc.tuple(size, fc.integer({ min: 1, max: 200_000 })).map(([length, width]) =>
      bytes(length)
        .toString("base64")
        .replace(new RegExp(`.{${width}}`, "gy"), "$&\n"),
    ),
    fc.tuple(size, flaw, fc.nat(), fc.boolean()).map(([length, inserted, position, atEnd]) => {
      const text = base64(bytes(length));
      const at = atEnd ? text.length : position % text.length;
      return text.slice(0, at) + inserted + text.slice(at);
    }),
  );
  const place = fc.constantFrom(
    (text) => part("application/pdf", text, BASE64),
    (text) => part("image/png", `\r\n${text}\r\n`, BASE64),
    (text) => part("text/plain", text, BASE64),
    (text) => part("application/pdf", text),
    (text) => part("application/pdf", text, "Content-Transfer-Encoding: quoted-printable"),
    (text) => part("message/rfc822", multipart("mixed", part("application/pdf", text, BASE64))),
    (text) => multipart("related", part("image/png", text, `${BASE64}\r\nContent-ID: <a@b>`)),
    (text) => plain(`Like this:\r\n--x\r\n${BASE64}\r\n\r\n${text}`),
  );
  const parts = fc.array(
    fc.tuple(place, block).map(([wrap, text]) => wrap(text)),
    { minLength: 1, maxLength: 3 },
  );
  const outline = (node) => [node.contentType, digest(node.textContent), node.children.map(outline)];
  const summary = ({ tree, files }) => [
    outline(tree),
    files.map((each) => ({ ...each, content: digest(each.content) })),
  ];
  await fc.assert(
    fc.asyncProperty(parts, fc.constantFrom(10, 100_000, Infinity), async (some, limit) => {
      const source = mail(some.length === 1 ? some[0] : multipart("mixed", ...some));
      expect(summary(await readParts(source, limit))).toEqual(summary(await parseParts(source, limit)));
    }),
    { seed: 1, numRuns: 200 },
  );
});
