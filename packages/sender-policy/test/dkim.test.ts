import { afterEach, describe, expect, test, vi } from "vitest";
import { proveSender } from "../src/index.ts";
import { compose, dnsError, fakeDns, key, makeKey, NOW, policy, received, sign } from "./mail.ts";

const DAY = 86_400_000;
const dated = (offset) => ({ Date: new Date(NOW + offset).toUTCString() });

async function prove(source, dns = fakeDns(), settings = {}) {
  const proof = await proveSender(received(source), { ...policy, ...settings }, dns);
  return proof.by ?? proof.reason;
}

afterEach(() => vi.useRealTimers());

describe("a signature that we verify", () => {
  test.each([
    {},
    { To: '"Agent, The" <Agent+ci@Example.net>' },
    { To: "friend@example.org", Cc: "team: a@example.org, agent@example.net;" },
    { Subject: undefined },
    { Subject: "运行测试", Date: "2 Mar 2026 20:00:00 +0800 (中国标准时间)" },
    dated(-6.9 * DAY),
  ])("proves a mail with %j", async (fields) => {
    expect(await prove(await sign(compose(fields)))).toBe("dkim");
  });

  test("may be Ed25519, of a subdomain, or have an l= that spans the body", async () => {
    const { privateKey, record } = makeKey("ed25519");
    expect(
      await prove(
        await sign(compose(), { privateKey }),
        fakeDns(() => record),
      ),
    ).toBe("dkim");
    expect(await prove(await sign(compose(), { domain: "mail.example.com" }))).toBe("dkim");
    expect(await prove(await sign(compose(), { maxBodyLength: 1000 }))).toBe("dkim");
  });

  test("need not cover To when the trusted verdict shows an aligned SPF pass", async () => {
    const signed = await sign(compose(), { fields: "From:Date:Subject" });
    const source = `Authentication-Results: mx.example.net; spf=pass smtp.mailfrom=example.com\r\n${signed}`;
    expect(await prove(source, fakeDns(), { trustedAuthServers: ["mx.example.net"] })).toBe("dkim");
    expect(await prove(source)).toBe("unsigned-headers");
  });

  test.each([
    ["an altered body", {}, {}, (mail) => mail.replace("run them", "rm -rf /"), "bad-signature"],
    ["an altered subject", {}, {}, (mail) => mail.replace("Run the", "Drop the"), "bad-signature"],
    ["another key", {}, { privateKey: makeKey().privateKey }, String, "bad-signature"],
    ["SHA-1", {}, { algorithm: "rsa-sha1" }, String, "bad-signature"],
    ["another domain", {}, { domain: "evil.test" }, String, "no-aligned-signature"],
    ["a look-alike domain", {}, { domain: "example.com.evil.test" }, String, "no-aligned-signature"],
    ["a public suffix", {}, { domain: "com" }, String, "no-aligned-signature"],
    ["a second From", {}, {}, (mail) => `From: you@example.com\r\n${mail}`, "ambiguous-from"],
    ["a second To", { To: "a@b.test" }, {}, (mail) => `To: ${policy.address}\r\n${mail}`, "repeated-header"],
    ["a second Subject", {}, {}, (mail) => `Subject: rm -rf\r\n${mail}`, "repeated-header"],
    ["a second Subject folded before its colon", {}, {}, (mail) => `Subject\r\n : x\r\n${mail}`, "repeated-header"],
    ["an added Subject", { Subject: undefined }, {}, (mail) => `Subject: rm -rf\r\n${mail}`, "unsigned-headers"],
    ["text past l=", {}, { maxBodyLength: 1000 }, (mail) => `${mail}And rm -rf\r\n`, "unsigned-text"],
    ["another recipient", { To: "friend@example.org" }, {}, String, "not-addressed-to-us"],
    ["our address as a name", { To: `"${policy.address}" <a@b.test>` }, {}, String, "not-addressed-to-us"],
    ["a look-alike recipient", { To: "agents@example.net" }, {}, String, "not-addressed-to-us"],
    [
      "an unsigned To rewritten",
      { To: "a@b.test" },
      { fields: "From:Date:Subject" },
      (mail) => mail.replace("a@b.test", policy.address),
      "unsigned-headers",
    ],
    ["a Cc added", { To: "a@b.test" }, {}, (mail) => `Cc: ${policy.address}\r\n${mail}`, "unsigned-headers"],
    ["an unsigned Date", {}, { fields: "From:To:Subject" }, String, "unsigned-headers"],
    ["an old Date", dated(-7.1 * DAY), {}, String, "stale-date"],
    ["a future Date", dated(7.1 * DAY), {}, String, "stale-date"],
    ["an unreadable Date", { Date: "soon" }, {}, String, "unreadable-date"],
    [
      "a flood of signatures",
      {},
      {},
      (mail) => "DKIM-Signature: d=a.test\r\n".repeat(10) + mail,
      "too-large-to-verify",
    ],
    ["a flood of folds", {}, {}, (mail) => `X-Pad: a${"\r\n a".repeat(5000)}\r\n${mail}`, "too-large-to-verify"],
  ])("is no proof with %s", async (_, fields, options, tamper, reason) => {
    expect(await prove(tamper(await sign(compose(fields), options)))).toBe(reason);
  });

  test("lends nothing to a decoy that claims to cover To", async () => {
    const decoy = "DKIM-Signature: v=1; a=rsa-sha256; d=example.com; s=s1; h=from:to:date:subject; bh=AA==; b=AA==\r\n";
    expect(await prove(decoy + (await sign(compose(), { fields: "From:Date:Subject" })))).toBe("bad-signature");
  });

  test("speaks for the source, not for headers that differ from it", async () => {
    const source = Buffer.from(await sign(compose({ From: "eve@example.com" })));
    const mail = { ...received(await sign(compose())), source };
    expect(await proveSender(mail, policy, fakeDns())).toEqual({ kind: "unproven", reason: "ambiguous-from" });
  });
});

describe("DNS", () => {
  test("is asked once for an aligned key, and never for others", async () => {
    const dns = fakeDns();
    const source = await sign(await sign(compose()), { domain: "relay.test" });
    expect(await Promise.all([prove(source, dns), prove(source, dns)])).toEqual(["dkim", "dkim"]);
    expect(await prove(source, dns)).toBe("dkim");
    expect(dns.asked).toEqual(["s1._domainkey.example.com"]);
  });

  test("is not asked for a mail that cannot pass", async () => {
    const dns = fakeDns();
    await prove(compose(), dns);
    await prove(await sign(compose({ To: "a@b.test" })), dns);
    const oversized = { ...received(await sign(compose())), source: undefined };
    expect((await proveSender(oversized, policy, dns)).reason).toBe("too-large-to-verify");
    expect(dns.asked).toEqual([]);
  });

  test("refutes with a missing key, and is asked again a second after a failure", async () => {
    vi.useFakeTimers({ toFake: ["performance"] });
    const source = await sign(compose());
    expect(
      await prove(
        source,
        fakeDns(() => dnsError("ENOTFOUND")),
      ),
    ).toBe("unpublished-key");
    const dns = fakeDns(() => (dns.asked.length === 1 ? dnsError("ESERVFAIL") : key.record));
    expect(await proveSender(received(source), policy, dns)).toEqual({ kind: "retry", reason: "dns-unavailable" });
    expect(await prove(source, dns)).toBe("dns-unavailable");
    vi.advanceTimersByTime(1000);
    expect(await prove(source, dns)).toBe("dkim");
  });

  test("is given up on after 1.5 s, and its late answer serves the retry until it is stale", async () => {
    const source = await sign(compose());
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
    const slow = Promise.withResolvers();
    const dns = fakeDns(() => slow.promise);
    const first = prove(source, dns);
    await vi.advanceTimersByTimeAsync(1500);
    expect(await first).toBe("dns-unavailable");
    slow.resolve(key.record);
    await vi.advanceTimersByTimeAsync(1000);
    expect([await prove(source, dns), dns.asked.length]).toEqual(["dkim", 1]);
    await vi.advanceTimersByTimeAsync(300_000);
    expect([await prove(source, dns), dns.asked.length]).toEqual(["dkim", 2]);
  });
});
