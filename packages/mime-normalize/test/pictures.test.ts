import { expect, test } from "vitest";
import { normalizeMail } from "../src/index.ts";
import { base64, html, multipart, part } from "./mail.ts";

/** The start of a PNG, which is all that tells its size. */
function png(width, height) {
  const bytes = Buffer.from(`89504e470d0a1a0a0000000d49484452${"00".repeat(17)}`, "hex");
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

function read(markup, image, name = "image001.png") {
  const headers = "Content-ID: <a@b>\r\nContent-Transfer-Encoding: base64";
  const content = multipart("related", html(markup), part(`image/png; name="${name}"`, base64(image), headers));
  return normalizeMail(Buffer.from(`From: Ann Lee <ann@example.com>\r\nSubject: Re: task\r\n${content}`));
}

const IMAGE = '<img src="cid:a@b">';
const signature = (content) => `<div class="gmail_signature">Ann Lee<br>${content}</div>`;

test.each([
  ["in a marked signature", `2${signature(IMAGE)}`, png(300, 80)],
  ["shown small", `2${signature('<img src="cid:a%40b" style="width:1.5in">')}`, png(500, 200)],
  ["that is a linked banner", `2${signature(`<a href="https://example.com">${IMAGE}</a>`)}`, png(600, 120)],
  ["below a closing", `<p>2<p>Kind regards,<p>A. Lee<p>+1 555 0100<p>${IMAGE}`, png(120, 40)],
  ["below the sender's name", `<p>2<p>Ann Lee | Sales<p>${IMAGE}`, png(96, 96)],
  ["beside the sender's name", `2<table><tr><td>${IMAGE}<td>Ann Lee<br>Sales</table>`, png(80, 80)],
  ["in a quoted signature", `2<blockquote type="cite">Old.<br>Thanks, Bob<br>${IMAGE}</blockquote>`, png(120, 40)],
  ["that is a spacer", `2${IMAGE}`, png(1, 1)],
])("a logo %s is neither attached nor named", async (_, markup, image) => {
  expect(await read(markup, image)).toMatchObject({ attachments: [], omitted: [] });
});

test.each([
  ["in the text, however small", `Fix it.${IMAGE}${signature("")}`, png(32, 32)],
  ["above the sender's name", `<p>Fix it.<p>${IMAGE}<p>Ann Lee`, png(120, 40)],
  ["pasted into the signature", `Fix it.${signature(IMAGE)}`, png(900, 500)],
  ["scaled down in the signature", `Fix it.${signature('<img src="cid:a@b" width=160 height=90>')}`, png(1920, 1080)],
  ["of one line, below a closing", `<p>Fix it.<p>Thanks,<p>Ann<p>${IMAGE}`, png(400, 30)],
  ["below a postscript", `<p>Fix it.<p>Ann<p>PS it prints<p>${IMAGE}`, png(120, 40)],
  ["that the text points to", `See the screenshot.${signature(IMAGE)}`, png(120, 40)],
  ["with a screenshot's name", `Fix it.${signature(IMAGE)}`, png(120, 40), "Screenshot 2026-01-05.png"],
  ["shown in the text too", `Use it.${IMAGE}${signature(IMAGE)}`, png(120, 40)],
  ["of unknown size", `Fix it.${signature(IMAGE)}`, Buffer.from("x")],
])("an image %s is attached", async (_, markup, image, name) => {
  expect((await read(markup, image, name)).attachments).toMatchObject([{ content: image }]);
});

test("an image inside the HTML is attached, unless it is a logo", async () => {
  const inline = (image) => `<img src="data:image/png;base64,${base64(image)}">`;
  const markup = `Fix it.${inline(png(200, 120))}${signature(inline(png(24, 24)) + IMAGE)}`;
  expect((await read(markup, png(24, 24))).attachments).toEqual([
    { name: "pasted-1.png", mimeType: "image/png", content: png(200, 120), image: true },
  ]);
});
