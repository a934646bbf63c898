import { readFileSync } from "node:fs";
import { scratchDirectory, waitUntil } from "@mail/testkit";
import { expect, test, vi } from "vitest";
import { Disk } from "../src/disk.ts";
import { emptyOutboxState, listUndelivered } from "../src/index.ts";
import { MAX_KEPT_MAILS, MailStore } from "../src/mail-store.ts";
import { faultAt, id, mail, setUp, storedFiles, storedText, tickUntil, useManualClock } from "./harness.ts";

const DAY = 86_400_000;

test("an accepted answer is kept, and an accepted notice is not", async () => {
  const { outbox, directory, drain, ofType } = await setUp();
  expect(outbox.hasKeptAnswers()).toBe(false);
  await Promise.all([outbox.enqueue(mail("answer")), outbox.enqueue(mail("token", { kind: "notice" }))]);
  await drain();
  expect(outbox.hasKeptAnswers()).toBe(true);
  expect(storedText(directory)).toContain("Body of answer");
  expect(storedText(directory)).not.toContain("token");
  expect(ofType("accepted").flatMap((event) => event.path ?? [])).toEqual(storedFiles(directory));
  expect(await listUndelivered(directory)).toEqual([]);
});

test("a report finds each answer that left exactly once, also across restarts", async () => {
  const first = await setUp();
  for (const [name, fault, outcome] of [
    ["refused", { code: 550 }, "refused"],
    ["unsure", "drop", "uncertain"],
  ]) {
    first.smtp.fault = faultAt("data", fault);
    await first.outbox.enqueue(mail(name));
    await first.event(outcome);
  }
  await Promise.all([mail("a"), mail("b"), mail("notice", { kind: "notice" })].map((one) => first.outbox.enqueue(one)));
  await first.event("accepted", 3);
  const names = async (found) => (await found).map((summary) => summary.thread);
  const racing = [first.outbox.markBounced([id("a"), id("a")]), first.outbox.markBounced([id("a")])];
  expect(await Promise.all(racing.map(names))).toEqual([["a"], []]);

  const all = ["a", "b", "notice", "refused", "unsure", "stranger"].map(id);
  const second = await first.reopen();
  expect(await names(second.outbox.markBounced(all))).toEqual(["b", "unsure"]);
  const third = await second.reopen();
  expect(await third.outbox.markBounced(all)).toEqual([]);
  expect(third.outbox.hasKeptAnswers()).toBe(false);
  const bounced = (await listUndelivered(third.directory)).filter((kept) => kept.outcome === "bounced");
  expect(bounced.map((kept) => readFileSync(kept.path, "utf8").match(/Body of \w+/g)).sort()).toEqual([
    ["Body of a"],
    ["Body of b"],
    ["Body of unsure"],
  ]);
});

test("kept mail goes after a week, unless it is still unresolved", async () => {
  useManualClock();
  const { outbox, smtp, directory, ofType } = await setUp();
  const faults = [undefined, { code: 550 }, "drop"];
  smtp.fault = (stage) => (stage === "data" ? faults.shift() : undefined);
  await Promise.all(["a", "b", "c"].map((name) => outbox.enqueue(mail(name, { thread: "t" }))));
  await tickUntil(() => ofType("uncertain")[0]);
  await outbox.enqueue(mail("d"));
  await tickUntil(() => ofType("accepted")[1]);
  // Setting the clock takes nothing off the week.
  vi.setSystemTime(Date.now() + 30 * DAY);
  await vi.advanceTimersByTimeAsync(6 * DAY);
  expect(await listUndelivered(directory)).toHaveLength(2);
  vi.advanceTimersByTime(DAY);
  await waitUntil(() => vi.advanceTimersByTime(60_000) && storedFiles(directory).length === 1);
  expect(await listUndelivered(directory)).toMatchObject([{ messageId: id("c") }]);
});

test.each([
  ["count", MAX_KEPT_MAILS, 10],
  ["bytes", 1, 256 * 1024 * 1024],
])("past the limit on %s, mail that arrived is evicted before mail that did not", async (_, count, size) => {
  const directory = scratchDirectory();
  const store = new MailStore(directory, emptyOutboxState(), new Disk(new AbortController().signal, () => {}));
  const spool = (name, body) => store.spool({ summary: mail(name) }, Promise.resolve(Buffer.from(body)));
  const refused = await spool("refused", "Precious");
  await store.keepFailed(refused, { outcome: "refused", reason: "No" });
  await store.release(refused);
  const waiting = await spool("waiting", "Unsent");
  const sent = await Promise.all(Array.from({ length: count }, (_, n) => spool(n, "Delivered")));
  for (const one of sent) one.size = size;
  await Promise.all(sent.map((one) => store.release(one)));
  expect(storedFiles(directory).sort()).toEqual([waiting.path, (await listUndelivered(directory))[0].path]);
});
