import { expect, test } from "vitest";
import { MAX_RATED_STRANGERS } from "../src/rate.ts";
import { HOUR, MINUTE, SECOND } from "../src/time.ts";
import { openGate, reloaded, YOU } from "./mail.ts";

const LIMIT = { maxTasksPerHour: 3 };
const send = (gate, count, options) => Array.from({ length: count }, () => gate.rate.admit(YOU, options));

test("the limit holds across a restart, with one notice, and for one sender only", () => {
  const first = openGate(LIMIT);
  expect(send(first.gate, 5)).toEqual(["ok", "ok", "ok", "notify", "silent"]);
  const { gate, clock } = openGate(LIMIT, { state: reloaded(first.state) });
  expect(send(gate, 1)).toEqual(["silent"]);
  expect(gate.rate.admit("boss@example.com")).toBe("ok");
  clock.now += HOUR;
  expect(send(gate, 4)).toEqual(["ok", "ok", "ok", "notify"]);
});

test("a person who tries again too early still gets in an hour after the notice", () => {
  const { gate, clock } = openGate(LIMIT);
  send(gate, 4);
  clock.now += 50 * MINUTE;
  expect(send(gate, 1)).toEqual(["silent"]);
  clock.now += 10 * MINUTE;
  expect(send(gate, 1)).toEqual(["ok"]);
});

test("an agent's answer to the notice gets no answer, though room has come free meanwhile", () => {
  const { gate, clock } = openGate(LIMIT);
  send(gate, 3);
  clock.now += 59 * MINUTE;
  expect(send(gate, 1)).toEqual(["notify"]);
  clock.now += 10 * MINUTE;
  expect(send(gate, 1)).toEqual(["silent"]);
});

test("a machine that keeps sending stays out, in little state", () => {
  const { gate, clock, state } = openGate();
  const counts = { ok: 0, notify: 0, silent: 0 };
  for (let count = 0; count < 4000; count++, clock.now += 20 * SECOND) counts[gate.rate.admit(YOU)]++;
  expect(counts).toEqual({ ok: 120, notify: 1, silent: 3879 });
  expect(JSON.stringify(state.taskRates).length).toBeLessThan(400);
});

test("unproven mail does not use up the real person's limit", () => {
  const { gate } = openGate(LIMIT);
  expect(send(gate, 5, { proven: false }).at(-1)).toBe("silent");
  expect(send(gate, 1)).toEqual(["ok"]);
});

test("a crowd of strangers is bounded, and frees nobody from the limit", () => {
  const { gate, state } = openGate({ ...LIMIT, privatePolicy: "open" });
  send(gate, 3);
  for (let count = 0; count < 4; count++) gate.rate.admit("loop@evil.test");
  for (let count = 0; count < 600; count++) gate.rate.admit(`${count}@evil.test`);
  expect(state.taskRates).toHaveLength(MAX_RATED_STRANGERS + 1);
  expect([gate.rate.admit(YOU), gate.rate.admit("loop@evil.test")]).toEqual(["notify", "silent"]);
});

test("a steady sender right at the limit is never refused", () => {
  const { gate, clock } = openGate();
  for (let count = 0; count < 1000; count++, clock.now += 30 * SECOND) expect(gate.rate.admit(YOU)).toBe("ok");
});

test("a clock that was set back keeps a sender out for an hour at most", () => {
  const { gate, clock } = openGate(LIMIT);
  send(gate, 4);
  clock.now -= 24 * HOUR;
  expect(send(gate, 1)).toEqual(["silent"]);
  clock.now += HOUR;
  expect(send(gate, 1)).toEqual(["ok"]);
});
