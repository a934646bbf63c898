import { scratchDirectory, waitUntil } from "@mail/testkit";
import { describe, expect, test } from "vitest";
import { listUndelivered } from "../src/index.ts";
import { readRefusal } from "../src/refusal.ts";
import {
  faultAt,
  folderWith,
  id,
  mail,
  memoryStore,
  readFiles,
  receivedIds,
  server,
  setUp,
  tickUntil,
  useManualClock,
} from "./harness.ts";

const WALL = { code: 554, message: "5.7.1 Code 77, see the help page" };
const BLOCKED_FILE = { code: 552, message: "5.7.0 This message was blocked because of a potential security issue" };
const FILES = { attachments: [{ name: "index.js", content: Buffer.from("1") }], textWithoutFiles: "Only the text" };
const notice = (name, fields) => mail(name, { kind: "notice", ...fields });
const idsOf = (events) => events.map((event) => event.summary.messageId);

/** Follows each refused answer with its text alone, or else with a notice, as a mail agent does. */
async function setUpAgent(options) {
  const rig = await setUp({
    ...options,
    onEvent({ type, summary, textWithoutFiles }) {
      if (type !== "refused" || summary.kind !== "answer") return;
      const name = summary.messageId.slice(1).split("@")[0];
      const fields = { thread: summary.thread, replaces: summary.messageId };
      const standIn = textWithoutFiles
        ? mail(`${name}-text`, { ...fields, text: textWithoutFiles })
        : notice(`${name}-notice`, fields);
      void rig.outbox.enqueue(standIn);
    },
  });
  return rig;
}

describe("whose fault a reply is", () => {
  test.each([
    "550 5.2.251 Sender throttled",
    "550 5.2.255 No",
    "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
    "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException",
    "550 5.7.1 You have reached your daily sending limit",
    "550 5.4.6 Unusual sending activity detected",
    "550 Sender frequency limited",
    "550 Connection frequency limited",
    "550 RP:TRC",
    "550 RP:QRC",
    "554 5.7.1 <you@example.com>: Recipient address rejected: Rate limit reached",
  ])("%s is the account's at every stage", (reply) => {
    for (const stage of ["sender", "recipient", "data", "body"])
      expect(readRefusal(reply, stage).fault).toBe("account");
  });

  test.each([
    ["550 5.1.1 <sender-limit@example.com> unknown", "recipient", "recipient"],
    ["550 5.1.1 No such user", "body", "recipient"],
    ["550 Mailbox unavailable", "recipient", "recipient"],
    ["552 5.2.2 Over quota", "recipient", "recipient"],
    ["552 5.2.2 Over quota", "sender", "account"],
    ["552 5.2.2 Over quota", "body", "account"],
    ["550 5.7.1 Code 77", "recipient", "unexplained"],
    ["550 Quota exceeded", "recipient", "unexplained"],
    ["554 No", "data", "unexplained"],
    ["552 5.3.4 Outgoing message size limit exceeded", "sender", "content"],
    ["554 No", "body", "content"],
  ])("%s to the %s: %s", (reply, stage, fault) => expect(readRefusal(reply, stage).fault).toBe(fault));
});

describe("a refusal that the account causes", () => {
  test("is retried slowly when it says so", async () => {
    useManualClock();
    const { outbox, smtp, ofType } = await setUp();
    smtp.fault = faultAt("data", { code: 550, message: "Sender frequency limited" }, 2);
    await outbox.enqueue(mail("a"));
    await tickUntil(() => ofType("accepted")[0], 500);
    expect(ofType("retry").map((event) => event.delayMilliseconds)).toEqual([15_000, 30_000]);
  });

  test.each([
    ["to", {}, ["a"]],
    ["data", {}, ["a"]],
    ["data", FILES, ["a", "a-text"]],
  ])("at %s is found out by the notice, and the answer arrives once and whole", async (stage, fields, refused) => {
    useManualClock();
    const { outbox, smtp, store, directory, ofType, drain } = await setUpAgent();
    smtp.fault = faultAt(stage, WALL, Number.POSITIVE_INFINITY);
    await outbox.enqueue(mail("a", fields));
    await tickUntil(() => ofType("retry")[2], 500);
    expect(await listUndelivered(directory)).toEqual([]);
    smtp.fault = undefined;
    await tickUntil(() => ofType("accepted")[0], 1000);
    await drain();
    expect(idsOf(ofType("refused"))).toEqual(refused.map(id));
    expect(new Set(idsOf(ofType("retry")))).toEqual(new Set([id("a")]));
    expect(await receivedIds(smtp)).toEqual([id("a")]);
    expect(smtp.received[0].attachments).toHaveLength(fields.attachments?.length ?? 0);
    expect(store.disk).toEqual({ spool: [], outboundPending: [] });
  });

  test("sends nothing twice, and loses no answer, whichever write a crash follows", async () => {
    const store = memoryStore();
    const directory = scratchDirectory();
    const crashes = [];
    const crash = () => {
      crashes.push({ directory: folderWith(readFiles(directory)), store: memoryStore(structuredClone(store.disk)) });
    };
    const first = await setUp({ store, directory });
    first.smtp.fault = faultAt("data", WALL, 2);
    await first.outbox.enqueue(mail("a"));
    await first.event("refused");
    await waitUntil(() => store.disk.outboundPending.length === 0);
    Object.assign(store, { beforeWrite: crash, afterWrite: crash });
    await first.outbox.enqueue(notice("n", { replaces: id("a") }));
    await first.event("retry");
    await first.drain();

    const endings = new Set();
    for (const leftovers of crashes) {
      const { smtp, drain } = await setUp(leftovers);
      await drain();
      const received = await receivedIds(smtp);
      const kept = (await listUndelivered(leftovers.directory)).map((each) => each.messageId);
      expect(received.length).toBeLessThanOrEqual(1);
      expect([...received, ...kept].filter((each) => each === id("a"))).toHaveLength(1);
      endings.add(received[0]);
    }
    expect(endings).toContain(id("a"));
  });

  test("is still waited out after a restart, with no second notice", async () => {
    const first = await setUpAgent();
    first.smtp.fault = faultAt("data", WALL, 3);
    await first.outbox.enqueue(mail("a"));
    await first.event("retry");
    const second = await first.reopen();
    expect((await second.event("retry")).delayMilliseconds).toBe(15_000);
    await second.drain();
    const third = await second.reopen();
    await third.event("accepted");
    expect(second.ofType("refused")).toEqual([]);
    expect(await receivedIds(third.smtp)).toEqual([id("a")]);
  });

  test("restores an answer only once", async () => {
    useManualClock();
    const { outbox, smtp, ofType } = await setUp({
      onEvent({ type }) {
        if (type === "refused") void outbox.enqueue(notice(`n${ofType("refused").length}`, { replaces: id("a") }));
      },
    });
    smtp.fault = (stage, { raw }) => {
      if (stage === "data") return raw.includes("Body of a") ? BLOCKED_FILE : WALL;
    };
    await outbox.enqueue(mail("a"));
    await tickUntil(() => ofType("retry")[2], 500);
    expect(idsOf(ofType("retry")).slice(0, 3)).toEqual(["a", "n2", "n2"].map(id));
    expect(ofType("refused")).toHaveLength(2);
  });

  test("never restores an answer that may have arrived", async () => {
    const { outbox, smtp, event } = await setUp();
    smtp.fault = faultAt("data", "drop");
    await outbox.enqueue(mail("a"));
    await event("uncertain");
    smtp.fault = faultAt("data", WALL);
    await outbox.enqueue(notice("n", { replaces: id("a") }));
    expect((await event("retry")).summary.messageId).toBe(id("n"));
  });

  test("keeps a plain notice, which lets its thread go on", async () => {
    useManualClock();
    const { outbox, smtp, ofType } = await setUp();
    smtp.fault = faultAt("data", WALL);
    await Promise.all([outbox.enqueue(notice("n", { thread: "t" })), outbox.enqueue(mail("a", { thread: "t" }))]);
    await tickUntil(() => ofType("accepted")[1], 250);
    expect(await receivedIds(smtp)).toEqual([id("a"), id("n")]);
  });

  test("is not assumed when the notice is refused for its recipient", async () => {
    const { outbox, smtp, event, ofType } = await setUpAgent();
    smtp.fault = faultAt("to", { code: 550, message: "5.1.1 No such user" }, 2);
    await outbox.enqueue(mail("a", FILES));
    await event("refused", 2);
    expect(idsOf(ofType("refused"))).toEqual([id("a"), id("a-notice")]);
    expect(ofType("retry")).toEqual([]);
  });
});

describe("the text without the files", () => {
  test.each([
    ["a blocked file", { fault: faultAt("data", BLOCKED_FILE) }],
    ["the server's SIZE", { serverOptions: { size: 2000 } }],
  ])("is sent after %s, and the list says so until it bounces", async (_, options) => {
    const { outbox, smtp, directory, event, drain, reopen } = await setUpAgent({ smtp: await server(options) });
    await outbox.enqueue(mail("a", { ...FILES, text: "word ".repeat(1000) }));
    await event("accepted");
    await drain();
    expect((await smtp.waitFor()).text).toBe("Only the text\n");
    expect(await listUndelivered(directory)).toMatchObject([
      { replacedBy: id("a-text"), reason: expect.stringMatching(/^Its text was sent without its files/) },
    ]);
    await (await reopen()).outbox.markBounced([id("a-text")]);
    expect((await listUndelivered(directory)).map((kept) => kept.replacedBy)).toEqual([undefined, undefined]);
  });

  test.each([
    [{ status: "5.3.4" }, true],
    [{ status: "5.7.0", diagnostic: `552 ${BLOCKED_FILE.message}` }, true],
    [{ status: "5.7.1", diagnostic: "550 Attachment type not allowed" }, true],
    [{ status: "5.1.1", diagnostic: "550 content@example.com is unknown" }, false],
    [{ status: "5.2.2", diagnostic: "552 Mailbox full" }, false],
    [undefined, false],
  ])("after a restart and the bounce %j: %s", async (cause, offered) => {
    const first = await setUp();
    await first.outbox.enqueue(mail("a", FILES));
    await first.outbox.enqueue(mail("no-files", { textWithoutFiles: "Unused" }));
    await first.drain();
    const bounced = await (await first.reopen()).outbox.markBounced([id("a"), id("no-files")], cause);
    expect(bounced.map((each) => each.textWithoutFiles)).toEqual([offered ? "Only the text" : undefined, undefined]);
  });
});
