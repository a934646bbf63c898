import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Slots } from "../src/index.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

async function fullSlots() {
  const slots = new Slots();
  const releases = await Promise.all(Array.from({ length: 32 }, () => slots.acquire()));
  const outcomes = [];
  const ask = (name) => slots.acquire().then((release) => outcomes.push(`${name} ${release ? "granted" : "refused"}`));
  return { slots, releases, outcomes, ask };
}

test("a backlog that keeps moving is served in order, however long it takes", async () => {
  const { releases, outcomes, ask } = await fullSlots();
  for (const name of "abc") ask(name);
  for (const release of releases.slice(0, 3)) {
    await vi.advanceTimersByTimeAsync(1900);
    release();
  }
  await vi.advanceTimersByTimeAsync(0);
  expect(outcomes).toEqual(["a granted", "b granted", "c granted"]);
  expect(vi.getTimerCount()).toBe(0);
});

test("refuses two seconds after filling up, then at once, until a slot comes free", async () => {
  const { releases, outcomes, ask } = await fullSlots();
  await vi.advanceTimersByTimeAsync(1500);
  ask("a");
  await vi.advanceTimersByTimeAsync(499);
  expect(outcomes).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  await ask("b");
  releases[0]();
  releases[0]();
  await ask("c");
  ask("d");
  await vi.advanceTimersByTimeAsync(1999);
  expect(outcomes).toEqual(["a refused", "b refused", "c granted"]);
  await vi.advanceTimersByTimeAsync(1);
  expect(outcomes.at(-1)).toBe("d refused");
});

test("closing refuses waiters and later callers", async () => {
  const { slots, releases, outcomes, ask } = await fullSlots();
  const waiting = ask("a");
  slots.close();
  await waiting;
  releases[0]();
  await ask("b");
  expect([outcomes, vi.getTimerCount()]).toEqual([["a refused", "b refused"], 0]);
});

test("says when it is stuck, and when a slot comes free", async () => {
  const { slots, releases } = await fullSlots();
  const free = vi.fn();
  slots.whenFree().then(free);
  await vi.advanceTimersByTimeAsync(1999);
  expect(slots.isStuck).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  expect([slots.isStuck, free.mock.calls.length]).toEqual([true, 0]);
  releases[0]();
  await vi.advanceTimersByTimeAsync(5000);
  expect([slots.isStuck, free.mock.calls.length]).toEqual([false, 1]);
  await slots.whenFree();

  await slots.acquire();
  const ended = slots.whenFree();
  slots.close();
  await ended;
});

test("is crowded while 64 wait", async () => {
  const { slots, releases, ask } = await fullSlots();
  for (let count = 0; count < 64; count++) ask(count);
  expect(slots.isCrowded).toBe(true);
  releases[0]();
  expect(slots.isCrowded).toBe(false);
});
