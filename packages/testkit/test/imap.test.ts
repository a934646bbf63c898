import { ImapFlow } from "imapflow";
import { describe, expect, onTestFinished, test } from "vitest";
import { imapKinds, startImap, startRelay, testCertificates } from "../src/index.ts";

const mail = (number) => Buffer.from(`Subject: ${number}\r\n\r\nGr\xfc\xdfe \xff\x80\r\n`, "latin1");

async function start(options) {
  const imap = await startImap(options);
  onTestFinished(() => imap.close());
  return imap;
}

async function open({ host, port, user, password }, options = {}) {
  const { ca } = await testCertificates();
  const auth = { user, pass: password };
  const client = new ImapFlow({ host, port, auth, secure: true, tls: { ca }, logger: false, ...options });
  client.on("error", () => {});
  onTestFinished(() => client.close());
  await client.connect();
  await client.mailboxOpen("INBOX");
  return client;
}

const closed = (client) => new Promise((resolve) => client.once("close", resolve));

describe.each(imapKinds)("%s", (kind) => {
  test("carries 8-bit mail unharmed and in order", async () => {
    const imap = await start({ kind });
    const mails = Array.from({ length: 120 }, (_, index) => mail(index));
    await imap.deliver(mails);
    const fetched = await (await open(imap)).fetchAll("1:*", { source: true });
    expect(fetched.map(({ source }) => source)).toEqual(mails);
  });

  test("pushes new mail after STARTTLS, and shows flags and expunges", async () => {
    const imap = await start({ kind, tls: "starttls" });
    const client = await open(imap, { secure: false, doSTARTTLS: true });
    client.idle();
    await imap.deliver([mail(1), mail(2), mail(3)]);
    // Dovecot may announce the mails one by one, and ignores a flag for one that it has not announced.
    await expect.poll(() => client.mailbox.exists).toBe(3);
    await client.messageFlagsAdd("3", ["\\Seen"], { uid: true });
    await imap.expunge(1);
    expect(await imap.flags()).toEqual({ 2: [], 3: ["\\Seen"] });
  });

  test("a new UIDVALIDITY cuts the connection and renumbers", async () => {
    const imap = await start({ kind });
    await imap.deliver([mail(1), mail(2)]);
    await imap.expunge(1);
    const client = await open(imap);
    const before = client.mailbox.uidValidity;
    await Promise.all([closed(client), imap.resetUidValidity()]);
    expect((await open(imap)).mailbox.uidValidity).not.toBe(before);
    expect(await imap.flags()).toEqual({ 1: [] });
  });

  test("can lack TLS and IDLE, and refuses a wrong password", async () => {
    const imap = await start({ kind, tls: "none", idle: false });
    expect((await open(imap, { secure: false })).capabilities.has("IDLE")).toBe(false);
    await expect(open(imap, { secure: false, doSTARTTLS: true })).rejects.toThrow(/STARTTLS/);
    await expect(open({ ...imap, password: "wrong" }, { secure: false })).rejects.toMatchObject({
      serverResponseCode: "AUTHENTICATIONFAILED",
    });
  });
});

test.each([
  ["wrongName", "ERR_TLS_CERT_ALTNAME_INVALID"],
  ["untrusted", "DEPTH_ZERO_SELF_SIGNED_CERT"],
])("the %s certificate fails with %s", async (name, code) => {
  const imap = await start({ certificate: (await testCertificates())[name] });
  await expect(open(imap)).rejects.toMatchObject({ code });
});

test("checks and records access tokens", async () => {
  const imap = await start({ accessToken: "fresh" });
  await expect(open(imap, { auth: { user: imap.user, accessToken: "stale" } })).rejects.toThrow();
  await open(imap, { auth: { user: imap.user, accessToken: "fresh" } });
  expect(imap.logins).toEqual(["stale", "fresh"]);
});

test("a relay freezes, cuts and refuses", async () => {
  const imap = await start();
  const relay = await startRelay({ port: imap.port, delayMilliseconds: 2 });
  onTestFinished(() => relay.close());
  const relayed = { ...imap, port: relay.port };
  const client = await open(relayed);
  relay.freeze();
  client.noop();
  await open(relayed);
  expect(imap.commands.join()).not.toContain("NOOP");
  await Promise.all([closed(client), relay.cut()]);
  relay.refuse(true);
  await expect(open(relayed)).rejects.toThrow();
});
