import { expect, test } from "vitest";
import { defaultTrustedAuthServers, proveSender, suggestedTrust } from "../src/index.ts";
import { compose, fakeDns, policy, received } from "./mail.ts";

const results = (spf, dkim, dmarc) => ({
  spf: `spf=${spf} smtp.mailfrom=you@example.com`,
  dkim: `dkim=${dkim} header.d=example.com`,
  dmarc: `dmarc=${dmarc} header.from=example.com`,
});
const PASS = results("pass", "pass", "pass");
const NONE = results("none", "none", "none");
const together = (each) => Object.values(each).join("; ");

const LAYOUTS = {
  "imap.fastmail.com": (each) => [
    "mx3.messagingengine.com; x-ptr=pass smtp.helo=out.example.com",
    "mx3.messagingengine.com; arc=none (no signatures found)",
    `mx3.messagingengine.com; ${together(each)}`,
  ],
  "imap.mail.me.com": ({ spf, dkim, dmarc }) => [
    "bimi.icloud.com; bimi=none",
    `dmarc.icloud.com; ${dmarc}`,
    `dkim-verifier.icloud.com; ${dkim}`,
    `spf.icloud.com; ${spf}`,
  ],
  "imap.mail.yahoo.com": (each) => [`atlas207.free.mail.bf1.yahoo.com; ${together(each)}`],
};

async function isProven(fields, trust) {
  const source = fields.map((field) => `Authentication-Results: ${field}\r\n`).join("") + compose();
  return (await proveSender(received(source), { ...policy, ...trust }, fakeDns())).kind === "proven";
}

test.each(Object.entries(LAYOUTS))("%s is believed only by choice, and never a sender", async (host, layout) => {
  const trust = suggestedTrust(host.toUpperCase());
  expect(await isProven(layout(PASS), trust)).toBe(true);
  expect(await isProven(layout(PASS), { trustedAuthServers: defaultTrustedAuthServers(host) })).toBe(false);
  expect(await isProven(layout(PASS), { ...trust, authResults: "topmost" })).toBe(false);
  expect(await isProven([...layout(NONE), ...layout(PASS)], trust)).toBe(false);
  expect(await isProven([...layout(PASS), ...layout(NONE)], trust)).toBe(false);
  const garbled = layout(NONE).map((field) => `${field} (unclosed`);
  expect(await isProven([...garbled, ...layout(PASS)], trust)).toBe(false);
});

test("a verdict needs all three results, under the trusted domain", async () => {
  const trust = suggestedTrust("imap.mail.me.com");
  expect(await isProven(LAYOUTS["imap.mail.me.com"](PASS).slice(0, -1), trust)).toBe(false);
  expect(await isProven([`noticloud.com; ${together(PASS)}`], trust)).toBe(false);
});

test("a result that Gmail left out is never filled in", async () => {
  const fields = [`mx.google.com; ${PASS.spf}; ${NONE.dkim}`, `mx.google.com; ${PASS.dmarc}`];
  expect(await isProven(fields, { trustedAuthServers: ["mx.google.com"], authResults: "spread" })).toBe(false);
});

test.each(["imap.gmail.com", "imap.qq.com", "imap.example.com"])("nothing is suggested for %s", (host) => {
  expect(suggestedTrust(host)).toBeUndefined();
});
