import { expect, test } from "vitest";
import { MAX_NOTIFIED_STRANGERS, MAX_STRANGER_HOLDS } from "../src/holds.ts";
import { DAY, HOUR } from "../src/time.ts";
import { openGate, reloaded, YOU } from "./mail.ts";

const add = (gate, uid, sender = YOU) => gate.holds.add({ sender, identity: `id${uid}`, ref: { uid } });
const addMany = (gate, count, from = 0) => Array.from({ length: count }, (_, index) => add(gate, from + index));
const confirm = (gate, { token }, sender = YOU) =>
  gate.holds.confirm({ sender, ids: [], text: `/confirm\n> ${token}` });

test("a task that was delivered twice is released once, across restarts", () => {
  const first = openGate();
  const held = add(first.gate, 1);
  const second = openGate({}, { state: reloaded(first.state) });
  expect(add(second.gate, 1)).toEqual({ kind: "duplicate" });
  expect(confirm(second.gate, held)).toMatchObject({ kind: "released", hold: { sender: YOU, ref: { uid: 1 } } });
  const { gate } = openGate({}, { state: reloaded(second.state) });
  expect(confirm(gate, held)).toEqual({ kind: "spent" });
  expect(gate.holds.list()).toEqual([]);
});

test("another address, another purpose's token and no token confirm nothing", () => {
  const { gate } = openGate();
  const held = add(gate, 1);
  const token = gate.tokens.issue({ address: YOU, purpose: "permission", lifetimeMilliseconds: HOUR });
  expect(confirm(gate, held, "eve@example.com")).toEqual({ kind: "none" });
  expect(confirm(gate, { token: `${held.token} ${token}` })).toEqual({ kind: "none" });
  expect(confirm(gate, { token: "" })).toEqual({ kind: "none" });
  expect(gate.holds.list()).toHaveLength(1);
});

test("a sixth hold displaces the oldest, whose confirmation is late", () => {
  const { gate } = openGate();
  const held = addMany(gate, 6);
  expect(held.map(({ displaced }) => displaced?.ref.uid)).toEqual([...Array(5), 0]);
  expect(confirm(gate, held[0])).toEqual({ kind: "late" });
  expect(confirm(gate, held[1]).kind).toBe("released");
});

test("a hold lasts seven days, and is late ever after", () => {
  const { gate, clock } = openGate();
  const held = add(gate, 1);
  clock.now += 7 * DAY - 1;
  expect(gate.holds.expire()).toEqual([]);
  clock.now += 1;
  expect(confirm(gate, held)).toEqual({ kind: "late" });
  expect(gate.holds.expire()).toMatchObject([{ ref: { uid: 1 } }]);
  clock.now += 365 * DAY;
  expect(add(gate, 1).kind).toBe("held");
  expect(confirm(gate, held)).toEqual({ kind: "late" });
});

test("holds and other notices share 20 in any 24 hours", () => {
  const { gate, clock } = openGate();
  expect(gate.holds.mayNotify(YOU)).toBe(true);
  clock.now += HOUR;
  expect(addMany(gate, 30).filter(({ notify }) => notify)).toHaveLength(19);
  clock.now += 23 * HOUR;
  expect([gate.holds.mayNotify(YOU), gate.holds.mayNotify(YOU)]).toEqual([true, false]);
});

test("after a flood of forgeries, an answer to any notice lets the real person back in, once per notice", () => {
  const { gate, state } = openGate();
  const [first] = addMany(gate, 1000);
  expect(JSON.stringify(state).length).toBeLessThan(8000);
  expect(confirm(gate, first)).toEqual({ kind: "late" });
  const resent = add(gate, 1000);
  expect(resent.notify).toBe(true);
  expect(confirm(gate, resent).kind).toBe("released");

  addMany(gate, 20, 2000);
  confirm(gate, first);
  confirm(gate, resent);
  expect(gate.holds.mayNotify(YOU)).toBe(false);
  gate.holds.markAnswered(YOU);
  expect(gate.holds.mayNotify(YOU)).toBe(true);
});

test("strangers fill only their own share", () => {
  const { gate, state } = openGate({ privatePolicy: "open", allowedUsers: [YOU, "boss@example.com"] });
  const held = add(gate, 0);
  for (let uid = 1; uid < 400; uid++) add(gate, uid, `${uid}@evil.test`);
  expect(state.holds).toHaveLength(MAX_STRANGER_HOLDS + 1);
  expect(state.unansweredNotices).toHaveLength(MAX_NOTIFIED_STRANGERS + 1);
  expect(gate.holds.mayNotify("boss@example.com")).toBe(true);
  expect(confirm(gate, held).kind).toBe("released");
});
