import { expect, test } from "vitest";
import { html, plain, read } from "./mail.ts";

const LINK = "https://git.example.com/a_b/app.git?x=1&y=2#top";
const ENCODED = encodeURIComponent(LINK);
const safeLink = (link) =>
  `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(link)}&data=05%7C&reserved=0`;
const V3 = "https://urldefense.com/v3/__https://git.example.com/a_b/app.git?x=1&y=2*top__;Iw!!AbC!d-e$";
const textOf = async (content) => (await read(content, "task")).text;

test.each([
  safeLink(LINK),
  safeLink(V3),
  V3,
  "https://urldefense.proofpoint.com/v2/url?u=https-3A__git.example.com_a-5Fb_app.git-3Fx-3D1-26y-3D2-23top&d=Dw&e=",
  `https://urldefense.proofpoint.com/v1/url?u=${ENCODED}&k=a`,
  `https://www.google.com/url?q=${ENCODED}&sa=D`,
  `https://linkprotect.cudasvc.com/url?a=${ENCODED}&c=E,1,a&typo=1`,
  `https://secure-web.cisco.com/1aB-c/${ENCODED}`,
  `https://cas5-0-urlprotect.trendmicro.com:443/wis/clicktime/v1/query?url=${ENCODED}&umid=1`,
  `https://clicktime.symantec.com/3Ab?u=${ENCODED}`,
  `https://protect2.fireeye.com/v1/url?k=1&u=${ENCODED}`,
  `https://eu-west-1.protection.sophos.com?d=example.com&u=${btoa(LINK)}&i=1`,
  `https://protect.checkpoint.com/v2/___${LINK}___.YzJ1Og`,
])("%s gives the sender's link", async (wrapped) => {
  expect(await textOf(plain(`Clone (${wrapped}).`))).toBe(`Clone (${LINK}).`);
  expect(await textOf(plain(`Clone ${LINK}<${wrapped}> now`))).toBe(`Clone ${LINK} now`);
  expect(await textOf(html(`Clone <a href="${wrapped}">${LINK}</a>`))).toBe(`Clone ${LINK}`);
  expect(await textOf(html(`Clone <a href="${wrapped}">this</a>`))).toBe(`Clone this <${LINK}>`);
});

test("a run of replaced characters is restored", async () => {
  const wrapped = `https://urldefense.com/v3/__https://example.com/**Bx*__;${Buffer.from("界#").toString("base64url")}!!a$`;
  expect(await textOf(plain(wrapped))).toBe("https://example.com/界x#");
});

test("a wrapper that does not hold its link gives way to the link's text", async () => {
  const wrapped = "https://protect-eu.mimecast.com/s/AbC?domain=git.example.com";
  expect(await textOf(html(`<a href="${wrapped}">${LINK}</a>`))).toBe(LINK);
});

test.each([
  `https://example.com/login?url=${ENCODED}`,
  `https://safelinks.protection.outlook.com.example.org/?url=${ENCODED}`,
  "https://eur01.safelinks.protection.outlook.com/?url=%E0%A4%A",
  safeLink("https://example.com/\n/approve"),
  `@@ -0,0 +1 @@\n+${safeLink(LINK)}\n`,
])("%s stays", async (text) => expect(await textOf(plain(text))).toBe(text));
