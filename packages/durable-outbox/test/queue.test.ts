import * as fc from "fast-check";
import { expect, test } from "vitest";
import { classifySend } from "../src/classify.ts";
import { Queue } from "../src/queue.ts";

const stored = (n, thread, to, size = 1) => ({
  key: `${n}`,
  at: 0,
  size,
  summary: { messageId: `<${n}>`, thread, to },
});

test("under any schedule each mail ends once, in its thread's order, and none is left behind", async () => {
  const action = fc.tuple(fc.constantFrom("add", "begin", "retry", "remove", "wait"), fc.nat(3));
  await fc.assert(
    fc.property(fc.array(action, { size: "large" }), (actions) => {
      const queue = new Queue();
      const unfinished = [];
      const active = [];
      let now = 0;
      const begin = (limit) => {
        for (const entry of queue.due(now, limit)) {
          expect(entry.mail).toBe(unfinished.find((mail) => mail.summary.thread === entry.mail.summary.thread));
          expect(active).not.toContain(entry);
          expect(entry.dueAt).toBeLessThanOrEqual(now);
          queue.begin(entry);
          active.push(entry);
        }
        const retried = active.filter((entry) => entry.failures > 0).map((entry) => entry.mail.summary.to);
        expect(new Set(retried).size).toBe(retried.length);
      };
      const remove = (entry) => {
        queue.remove(entry);
        unfinished.splice(unfinished.indexOf(entry.mail), 1);
      };
      for (const [index, [kind, n]] of actions.entries()) {
        if (kind === "add") queue.add(unfinished[unfinished.push(stored(index, `t${n}`, `r${n % 2}`)) - 1], now);
        else if (kind === "begin") begin(n);
        else if (kind === "wait") now += n * 1000;
        else
          for (const entry of active.splice(n, 1)) kind === "retry" ? queue.retry(entry, now, "soon") : remove(entry);
      }
      while (unfinished.length > 0) {
        begin(4);
        if (active.length === 0) now = queue.nextDueAt(now);
        expect(now).toBeLessThan(Number.POSITIVE_INFINITY);
        active.splice(0).forEach(remove);
      }
      expect(queue.due(now, 4)).toEqual([]);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test.each([
  [5000, 1, 0],
  [100, 1, 60_000],
  [2, 256 * 1024 * 1024, 0],
  [2, 32 * 1024 * 1024, 60_000],
])("%i mails of %i bytes fill a recipient's spool after %i ms", (count, size, now) => {
  const queue = new Queue();
  for (let n = 1; n < count; n++) queue.add(stored(n, "t", "r", size), 0);
  expect(queue.isFull("r", now)).toBe(false);
  queue.add(stored(0, "t", "r", size), 0);
  expect(queue.isFull("r", now)).toBe(true);
});

test("a send is uncertain exactly when its body ended and the server did not reject it", async () => {
  const failure = fc.record({
    code: fc.constantFrom("EMESSAGE", "ECONNECTION", "ESOCKET", "ETIMEDOUT", "EPROTOCOL", undefined),
    responseCode: fc.option(fc.integer({ min: 1, max: 999 }), { nil: undefined }),
    response: fc.string(),
  });
  await fc.assert(
    fc.property(failure, fc.boolean(), fc.boolean(), (error, bodyEnded, reused) => {
      const rejected = error.code === "EMESSAGE" && /^[45]\d\d$/.test(error.responseCode);
      expect(classifySend(error, { bodyEnded, reused }).verdict === "uncertain").toBe(bodyEnded && !rejected);
    }),
    { seed: 5, numRuns: 500 },
  );
});
