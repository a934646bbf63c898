import { rmSync, statSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "@mail/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { outboxStateShape } from "../src/index.ts";
import { id, mail, receivedIds, setUp, storedFiles, storedText, tickUntil, useManualClock } from "./harness.ts";

const range = (length) => Array.from({ length }, (_, n) => n);

test("state without our own key opens", () => {
  expect(z.object(outboxStateShape).parse({ outboundPending: [] })).toEqual({ outboundPending: [], spool: [] });
});

test("the body is on disk first, alongside shares the index's write, and nothing is sent before start", async () => {
  const { outbox, store, smtp, directory } = await setUp({ start: false });
  await outbox.enqueue(mail("a"), () => {
    expect(storedText(directory)).toContain("Body of a");
    store.state.finished = true;
  });
  expect(store.writes).toEqual([{ outboundPending: [], spool: [expect.any(String)], finished: true }]);
  await sleep(300);
  expect(smtp.peakConnections).toBe(0);
  const [file] = storedFiles(directory);
  expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
});

test("when alongside throws, the mail is not spooled", async () => {
  const { outbox, store, directory } = await setUp();
  const enqueued = outbox.enqueue(mail("a", { kind: "notice" }), () => JSON.parse("{"));
  await expect(enqueued).rejects.toThrow(SyntaxError);
  expect([store.state.spool, storedFiles(directory)]).toEqual([[], []]);
});

test("a Message-ID cannot be in the outbox twice", async () => {
  const { outbox } = await setUp({ start: false });
  const first = outbox.enqueue(mail("a"));
  await expect(outbox.enqueue(mail("a"))).rejects.toThrow(/already/);
  await first;
  await expect(outbox.enqueue(mail("a"))).rejects.toThrow(/already/);
});

test("a thread keeps the order of the calls, whatever the size or kind, across a restart", async () => {
  const first = await setUp({ start: false });
  const attachments = [{ name: "big", content: Buffer.alloc(1_000_000) }];
  const fields = (n) => ({ thread: "t", kind: n % 3 ? "answer" : "notice", attachments: n % 10 ? [] : attachments });
  await Promise.all(range(40).map((n) => first.outbox.enqueue(mail(n, fields(n)))));
  await (await first.reopen()).drain();
  expect(await receivedIds(first.smtp)).toEqual(range(40).map(id));
});

test("a backlog shares its syncs, and each claim is on disk before the server hears of the mail", async () => {
  const handle = await open(import.meta.filename);
  const sync = vi.spyOn(Object.getPrototypeOf(handle), "sync");
  await handle.close();
  onTestFinished(() => sync.mockRestore());
  const { outbox, smtp, store, directory, drain } = await setUp();
  const unclaimed = [];
  smtp.fault = (stage, { address }) => {
    if (stage === "to" && !store.disk.outboundPending.includes(`<${address}>`)) unclaimed.push(address);
  };
  await Promise.all(range(200).map((n) => outbox.enqueue(mail(n, { to: `${n}@example.com` }))));
  expect(sync).toHaveBeenCalledTimes(3); // The new folder's entry, the one file, and the file's entry.
  await drain();
  expect([unclaimed, (await receivedIds(smtp)).length, storedFiles(directory).length]).toEqual([[], 200, 1]);
  expect(store.writes.length).toBeLessThanOrEqual(205);
});

test("a disk that cannot be written makes enqueue wait, and close ends the wait", async () => {
  const { outbox, directory, event, ofType, store } = await setUp();
  const block = () => {
    rmSync(join(directory, "outbox"), { recursive: true, force: true });
    writeFileSync(join(directory, "outbox"), "");
  };
  block();
  const alongside = vi.fn();
  const waiting = outbox.enqueue(mail("a"), alongside);
  expect((await event("error", 2)).error.code).toBe("OUTBOX_DISK");
  expect([alongside.mock.calls, store.writes]).toEqual([[], []]);
  rmSync(join(directory, "outbox"));
  await waiting;
  await event("accepted");

  block();
  const errors = ofType("error").length;
  const cutOff = outbox.enqueue(mail("b"), alongside).catch((error) => error.code);
  await event("error", errors + 1);
  await outbox.close({ graceMilliseconds: 50 });
  expect(await cutOff).toBe("OUTBOX_CLOSED");
  expect(alongside).toHaveBeenCalledOnce();
  await expect(outbox.enqueue(mail("c"))).rejects.toMatchObject({ code: "OUTBOX_CLOSED" });
});

test.each([
  ["stalls", () => new Promise(() => {})],
  ["fails", () => Promise.reject(new Error("lock lost"))],
])("when the write of a claim %s, the server hears nothing", async (_, beforeWrite) => {
  const { outbox, smtp, store } = await setUp({ start: false });
  await outbox.enqueue(mail("a"));
  smtp.fault = vi.fn();
  store.beforeWrite = vi.fn(beforeWrite);
  outbox.start();
  await waitUntil(() => store.beforeWrite.mock.calls.length > 0);
  await outbox.close({ graceMilliseconds: 200 });
  expect(smtp.fault.mock.calls.map(([stage]) => stage)).toEqual(["connect", "auth"]);
  expect(store.state).toMatchObject({ spool: { length: 1 }, outboundPending: [] });
});

test("a body with no index entry is never sent, and an entry with no body is reported", async () => {
  const first = await setUp({ start: false });
  await first.outbox.enqueue(mail("a", { kind: "notice" }));
  first.store.disk.spool = ["gone-0"];
  const { drain, events, store, directory } = await first.reopen();
  await drain();
  expect(events).toMatchObject([{ type: "error", reason: expect.stringContaining("gone-0") }]);
  expect([store.state.spool, storedFiles(directory), first.smtp.peakConnections]).toEqual([[], [], 0]);
});

test("a body that vanishes while it waits ends that mail alone", async () => {
  const { outbox, directory, event } = await setUp({ start: false });
  await outbox.enqueue(mail("a", { thread: "t" }));
  rmSync(storedFiles(directory)[0]);
  await outbox.enqueue(mail("b", { thread: "t" }));
  outbox.start();
  expect((await event("refused")).reason).toMatch(/no longer in/);
  expect((await event("accepted")).summary.messageId).toBe(id("b"));
});

test.each([
  ["to", { spool: { length: 2 }, outboundPending: [] }],
  ["data", { spool: { length: 1 }, outboundPending: [id("a")] }],
])("close cuts off a send that hangs at %s, and leaves the rest spooled", async (stage, left) => {
  const { outbox, smtp, store } = await setUp();
  const reached = Promise.withResolvers();
  smtp.fault = (now) => {
    if (now !== stage) return;
    reached.resolve();
    return "hang";
  };
  await Promise.all(["a", "b"].map((name) => outbox.enqueue(mail(name, { thread: "t" }))));
  await reached.promise;
  await outbox.close({ graceMilliseconds: 100 });
  await expect.poll(() => store.disk).toMatchObject(left);
});

test("a recipient is full only once their mail is stuck, and has room when it flows again", async () => {
  useManualClock();
  const { outbox, drain, smtp } = await setUp({ start: false });
  await Promise.all(range(100).map((n) => outbox.enqueue(mail(n))));
  expect(outbox.isFull("you@example.com")).toBe(false);
  vi.advanceTimersByTime(60_000);
  expect([outbox.isFull("You@Example.com"), outbox.isFull("other@example.com")]).toEqual([true, false]);
  const room = vi.fn();
  outbox.whenRoom("you@example.com").then(room);
  await outbox.enqueue(mail("one-more"));
  expect(room).not.toHaveBeenCalled();
  outbox.start();
  await tickUntil(() => room.mock.calls.length > 0);
  await drain();
  expect(await receivedIds(smtp)).toHaveLength(101);
});
