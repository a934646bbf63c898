import * as fc from "fast-check";
import { expect, test } from "vitest";
import { normalizeMail, previewMail } from "../src/index.ts";
import { file, html, mail, multipart, part, plain } from "./mail.ts";

const lines = (count, write) =>
  Array.from({ length: count }, (_, at) => write(`Line ${at} says 修复 it.`)).join("\r\n");
const WORD_STYLES = `<style>${"p.MsoNormal { margin: 0 }\r\n".repeat(2000)}</style>`;

test.each([
  ["plain text", plain(lines(20_000, String))],
  [
    "base64",
    part("text/plain", Buffer.from(lines(20_000, String)).toString("base64"), "Content-Transfer-Encoding: base64"),
  ],
  [
    "HTML",
    html(WORD_STYLES + lines(6000, (line) => `<p class=MsoNormal><span style="font-size:11pt">${line}</span></p>`)),
  ],
])("long %s starts as it does in the whole mail", async (_, content) => {
  const preview = await previewMail(mail(content));
  expect(preview).toMatchObject({ partial: true, undecoded: false });
  expect(preview.text.length).toBeGreaterThan(4000);
  expect(preview.text.length).toBeLessThan(40_000);
  expect(preview.text.slice(0, 4000)).toBe((await normalizeMail(mail(content))).text.slice(0, 4000));
});

test("files are named, and the text below a large one is found", async () => {
  const large = file("application/pdf", "a.pdf", Buffer.alloc(1_000_000));
  expect(
    await previewMail(mail(multipart("mixed", large, plain("/cancel"), file("text/csv", "b.csv", "1")))),
  ).toMatchObject({
    text: "/cancel",
    attachments: [
      { name: "a.pdf", content: Buffer.alloc(0) },
      { name: "b.csv", content: Buffer.alloc(0) },
    ],
    partial: true,
  });
});

test("a preview that is not partial is the whole reading", async () => {
  const filler = fc.constantFrom(
    "",
    " ".repeat(40_000),
    "\n".repeat(160_000),
    `<!--${"x".repeat(140_000)}-->`,
    "<b></b>".repeat(3000),
    "<style>p{display:none}</style>",
  );
  const piece = fc.oneof(
    fc.tuple(fc.constantFrom(plain, html), filler).map(([form, gap]) => form(`<p>Harmless.</p>${gap}Harmful.`)),
    fc.constantFrom(
      plain("Harmless."),
      html('<img src="data:image/png;base64,AAAA">'),
      multipart("mixed", ...Array(50).fill(plain(" "))),
      `X-Filler: ${"x".repeat(70_000)}\r\n${plain("Harmful.")}`,
      part("message/rfc822", plain("Harmful.")),
    ),
  );
  const content = fc.oneof(
    piece,
    fc.tuple(fc.constantFrom("mixed", "alternative"), piece, piece).map((parts) => multipart(...parts)),
  );
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(content, async (each) => {
      const preview = await previewMail(mail(each));
      seen.add(preview.partial);
      if (!preview.partial) expect(preview).toEqual(await normalizeMail(mail(each)));
    }),
    { seed: 1, numRuns: 80 },
  );
  expect(seen).toEqual(new Set([true, undefined]));
});
