import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseReceived, waitUntil } from "@mail/testkit";
import { expect, test, vi } from "vitest";
import { describeSend, listUndelivered } from "../src/index.ts";
import { faultAt, id, mail, memoryStore, receivedIds, server, setUp, tickUntil, useManualClock } from "./harness.ts";
import { scriptedSmtp } from "./scripted-smtp.ts";

const DAY = 86_400_000;
const silentAfter = (_action) => false;
const reply = (code, message) => ({ code, message });

test.each([
  ["to", reply(550, "5.1.1 No such user"), "refused"],
  ["data", reply(554, "5.7.1 Spam"), "refused"],
  ["from", reply(552, "5.3.4 Too big"), "refused"],
  ["data", "drop", "uncertain"],
  ["from", "drop", "retry"],
  ["to", "drop", "retry"],
  ["from", reply(451), "retry"],
  ["from", reply(421), "retry"],
  ["to", reply(450), "retry"],
  ["data", reply(451), "retry"],
  ["data", reply(421), "retry"],
  ["from", reply(550, "Sender refused"), "retry"],
  ["to", reply(530, "5.7.0 Authentication required"), "retry"],
  ["to", reply(553, "5.7.1 <agent@example.com>: Sender address rejected: not owned by user"), "retry"],
  ["data", reply(550, "5.4.5 Daily user sending limit exceeded"), "retry"],
  ["data", reply(554, "5.2.252 SendAsDenied"), "retry"],
])("at %s, %j gives %s, and the thread goes on in order", async (stage, fault, type) => {
  useManualClock();
  const { outbox, smtp, store, events, ofType, drain } = await setUp();
  smtp.fault = faultAt(stage, fault);
  await Promise.all(["a", "b"].map((name) => outbox.enqueue(mail(name, { thread: "t" }))));
  await tickUntil(() => ofType("accepted").length === (type === "retry" ? 2 : 1), 250);
  await drain();
  const first = events.find((seen) => seen.summary);
  expect(first).toMatchObject({ type, summary: { messageId: id("a") }, reason: expect.stringMatching(/^SMTP local/) });
  expect(await receivedIds(smtp)).toEqual(type === "refused" ? [id("b")] : [id("a"), id("b")]);
  expect(store.disk).toEqual({ spool: [], outboundPending: type === "uncertain" ? [id("a")] : [] });
});

test.each([
  ["garbage after the body", ".", () => "what?", "uncertain"],
  ["half a reply after the body", ".", (socket) => silentAfter(socket.end("55")), "uncertain"],
  ["a refusal of DATA", "DATA", () => "554 No", "refused"],
  ["a reset in the middle of the body", "BODY", (socket) => silentAfter(socket.destroy()), "retry"],
])("%s", async (_, step, misbehave, type) => {
  const smtp = await scriptedSmtp((command, socket) => (command === step ? misbehave(socket) : undefined));
  const { outbox, events } = await setUp({ smtp });
  const attachments = step === "BODY" ? [{ name: "big", content: Buffer.alloc(20_000_000) }] : [];
  await outbox.enqueue(mail("a", { attachments }));
  expect((await waitUntil(() => events[0])).type).toBe(type);
});

test("a slow answer to the body is waited for longer than other answers", async () => {
  useManualClock();
  const smtp = await scriptedSmtp((command, socket) => (command === "." ? silentAfter(hung.push(socket)) : undefined));
  const hung = [];
  const { outbox, event, events } = await setUp({ smtp });
  await outbox.enqueue(mail("a"));
  await waitUntil(() => hung[0]);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(events).toEqual([]);
  hung[0].destroy();
  await event("uncertain");
});

test("a mail above the server's SIZE is refused, and the connection is used again", async () => {
  const { outbox, smtp, event } = await setUp({ smtp: await server({ serverOptions: { size: 2000 } }) });
  await outbox.enqueue(mail("a", { thread: "t", text: "word ".repeat(1000) }));
  await outbox.enqueue(mail("b", { thread: "t" }));
  expect((await event("refused")).reason).toMatch(/size/);
  await event("accepted");
  expect(smtp.logins).toHaveLength(1);
});

test("a refused mail is kept as an .eml file, and its event comes with the change of state", async () => {
  const store = memoryStore();
  const seen = [];
  const onEvent = () => seen.push(structuredClone([store.state.outboundPending, store.disk.outboundPending]));
  const { outbox, smtp, directory, event } = await setUp({ store, onEvent });
  smtp.fault = faultAt("to", reply(550, "No such user"));
  const { text, ...summary } = mail("a", { inReplyTo: id("p"), references: [id("p")], tag: "uid 7" });
  await outbox.enqueue({ ...summary, text });
  const { path, reason, summary: reported } = await event("refused");
  expect(reported).toEqual(summary);
  expect(seen).toEqual([[[], [id("a")]]]);
  expect(await parseReceived({ raw: readFileSync(path) })).toMatchObject({ subject: "Re: a", text });
  expect(await listUndelivered(directory)).toEqual([
    { ...summary, outcome: "refused", reason, path, at: expect.any(Number) },
  ]);
});

test("a refused sender stops the sending instead of burning the spool", async () => {
  useManualClock();
  const smtp = await scriptedSmtp((command) => ({ MAIL: "550 Not you", RCPT: "503 No", DATA: "503 No" })[command]);
  const { outbox, store, event, ofType, drain } = await setUp({ smtp });
  await Promise.all(Array.from({ length: 20 }, (_, n) => outbox.enqueue(mail(n))));
  expect((await event("error")).error.code).toBe("SMTP_ACCOUNT");
  await drain();
  expect(ofType("retry").length).toBeLessThanOrEqual(4);
  expect(store.disk).toMatchObject({ spool: { length: 20 }, outboundPending: [] });
});

test("a stuck recipient backs off from two seconds, blocks nobody else, and expires after three days", async () => {
  useManualClock();
  let stuck = true;
  const smtp = await scriptedSmtp((command) => (stuck ? { RCPT: "450 Later", DATA: "503 No" }[command] : undefined));
  const first = await setUp({ smtp });
  await first.outbox.enqueue(mail("a", { to: "stuck@example.com" }));
  for (const [index, delay] of [2000, 4000, 8000].entries()) {
    expect((await first.event("retry", index + 1)).delayMilliseconds).toBe(delay);
    await sleep(20);
    vi.advanceTimersByTime(delay);
  }
  await first.event("retry", 4);
  stuck = false;
  await first.outbox.enqueue(mail("b"));
  expect((await first.event("accepted")).summary.messageId).toBe(id("b"));
  await first.drain();

  stuck = true;
  vi.setSystemTime(Date.now() + 3 * DAY - 3_600_000);
  const second = await first.reopen();
  await second.event("retry");
  vi.advanceTimersByTime(3_600_000);
  expect(readFileSync((await second.event("expired")).path, "utf8")).toContain("Body of a");
  expect(second.store.state).toEqual({ spool: [], outboundPending: [] });
});

test("mail expires while the server is away", async () => {
  useManualClock();
  const smtp = await server();
  await smtp.close();
  const { outbox, event } = await setUp({ smtp });
  await Promise.all(["a", "b"].map((name) => outbox.enqueue(mail(name, { thread: "t" }))));
  await event("error");
  vi.advanceTimersByTime(3 * DAY + 60_000);
  await event("expired", 2);
});

test.each([-400 * DAY, 400 * DAY])("a clock moved by %i ms neither stalls a retry nor expires mail", async (jump) => {
  useManualClock();
  const first = await setUp();
  first.smtp.fault = faultAt("to", reply(450), 2);
  await first.outbox.enqueue(mail("a"));
  await tickUntil(() => first.ofType("retry")[0]);
  vi.setSystemTime(Date.now() + jump);
  await tickUntil(() => first.ofType("retry")[1]);
  await first.drain();
  const second = await first.reopen();
  await tickUntil(() => second.ofType("accepted")[0]);
  expect([...first.ofType("expired"), ...second.ofType("expired")]).toEqual([]);
});

test("mayDeliver is asked at the time of sending", async () => {
  let allowed = true;
  const mayDeliver = ({ to }) => allowed || to !== "you@example.com";
  const { outbox, smtp, event, drain } = await setUp({ mayDeliver, start: false });
  await outbox.enqueue(mail("a"));
  await outbox.enqueue(mail("b", { to: "other@example.com" }));
  allowed = false;
  outbox.start();
  expect(readFileSync((await event("withdrawn")).path, "utf8")).toContain("Body of a");
  await drain();
  expect(await receivedIds(smtp)).toEqual([id("b")]);
});

test("with outboundPending full, mail waits until it is reconciled", async () => {
  const old = Array.from({ length: 63 }, (_, n) => id(`old${n}`));
  const { outbox, smtp, store, directory, event, ofType } = await setUp({
    store: memoryStore({ spool: [], outboundPending: [...old] }),
  });
  smtp.fault = faultAt("data", "drop");
  await Promise.all(["a", "b", "c"].map((name) => outbox.enqueue(mail(name))));
  await event("pending-full");
  expect(outbox.unresolvedIds()).toEqual([...old, id("a")]);
  expect(await describeSend(directory, store.disk, id("a"))).toMatchObject({ outcome: "uncertain", subject: "Re: a" });
  expect(await describeSend(directory, store.disk, old[0])).toBeUndefined();
  expect(await receivedIds(smtp)).toEqual([id("a")]);

  await outbox.forgetUnresolved();
  await event("accepted", 2);
  expect((await receivedIds(smtp)).sort()).toEqual([id("a"), id("b"), id("c")]);
  expect(ofType("pending-full")).toHaveLength(1);
  expect(Math.max(...store.writes.map((state) => state.outboundPending.length))).toBe(64);
});

test("a send on the wire is not unresolved, and is not forgotten", async () => {
  const { outbox, smtp, store } = await setUp();
  smtp.fault = faultAt("data", "hang");
  await outbox.enqueue(mail("a"));
  await smtp.waitFor();
  await outbox.forgetUnresolved();
  expect([outbox.unresolvedIds(), store.disk.outboundPending]).toEqual([[], [id("a")]]);
});
