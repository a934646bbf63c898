import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { Parking } from "../src/index.ts";

it("brings one sender's mail back one at a time, in order, and holds up nobody else", async () => {
  const redelivered = [];
  const parking = new Parking((ticket) => redelivered.push(ticket.uid));
  const [first, second, other] = [1, 2, 3].map((uid) => ({ uid }));
  const room = Promise.withResolvers();
  parking.park(first, "ann", room.promise);
  parking.park(second, "ann");
  parking.park(other, "bob");
  await nextTurn();
  expect(redelivered).toEqual([3]);
  expect([first, second].map((ticket) => parking.isBehindOthers(ticket, "ann"))).toEqual([false, true]);

  room.resolve();
  await nextTurn();
  await parking.revisit(first, async () => parking.park(first, "ann"));
  await nextTurn();
  expect(redelivered).toEqual([3, 1, 1]);

  await expect(parking.revisit(first, () => Promise.reject(new Error("bad mail")))).rejects.toThrow("bad mail");
  await nextTurn();
  expect(redelivered).toEqual([3, 1, 1, 2]);
});

it("calls more mail back together while mail leaves, and still looks at it in order", async () => {
  const called = [];
  const parking = new Parking((ticket) => called.push(ticket));
  for (let uid = 1; uid <= 40; uid++) parking.park({ uid }, "ann");
  const left = [];
  const rounds = [];
  const look = (ticket) =>
    parking.revisit(ticket, async () => {
      await nextTurn();
      if (parking.isBehindOthers(ticket, "ann")) parking.park(ticket, "ann");
      else left.push(ticket.uid);
    });
  await nextTurn();
  while (called.length > 0) {
    rounds.push(called.length);
    await Promise.all(called.splice(0).map(look));
  }
  expect(rounds).toEqual([1, 2, 4, 8, 16, 9]);
  expect(left).toEqual(Array.from({ length: 40 }, (_, index) => index + 1));
});

it("goes back to one at a time when a mail has to stay", async () => {
  const called = [];
  const parking = new Parking((ticket) => called.push(ticket.uid));
  const [first, second, third] = [1, 2, 3].map((uid) => ({ uid }));
  for (const ticket of [first, second, third]) parking.park(ticket, "ann");
  await nextTurn();
  await parking.revisit(first, async () => {});
  for (const ticket of [second, third]) await parking.revisit(ticket, async () => parking.park(ticket, "ann"));
  await nextTurn();
  expect(called).toEqual([1, 2, 3, 2]);
});

it("lets no finished mail block its sender's line", async () => {
  const called = [];
  const parking = new Parking((ticket) => called.push(ticket.uid));
  const cancelled = { uid: 1, status: "queued" };
  parking.park(cancelled, "ann", new Promise(() => {}));
  cancelled.status = "finished";
  parking.park({ uid: 2 }, "ann");
  await nextTurn();
  expect(called).toEqual([2]);
});

it("counts the time that a mail has waited, though the clock is set back", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const parking = new Parking(() => {});
  const ticket = { uid: 1 };
  parking.park(ticket, "ann");
  vi.advanceTimersByTime(5000);
  vi.setSystemTime(Date.now() - 86_400_000);
  expect(Date.now() - parking.since(ticket)).toBe(5000);
});
