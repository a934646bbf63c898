import { expect, test } from "vitest";
import { emptySenderState, withoutTokens } from "../src/index.ts";
import { HOUR } from "../src/time.ts";
import { MAX_TOKENS_PER_POOL } from "../src/tokens.ts";
import { openGate, reloaded, YOU } from "./mail.ts";

const issue = (gate, request) =>
  gate.tokens.issue({ address: YOU, purpose: "permission", lifetimeMilliseconds: 72 * HOUR, ...request });
const find = (gate, text, ids = [], address = YOU) => gate.tokens.find({ address, ids, text });

test("a state file without our keys is an empty state", () => {
  expect(reloaded({ version: 1 })).toEqual({ version: 1, ...emptySenderState() });
});

test("a token is found in headers or quoted text, in any case, after a restart, and is not stored", () => {
  const first = openGate();
  const token = issue(first.gate, { data: { call: 7 } });
  expect(JSON.stringify(first.state)).not.toContain(token.slice(-24));
  const { gate } = openGate({}, { state: reloaded(first.state) });
  const live = { kind: "live", purpose: "permission", data: { call: 7 } };
  expect(find(gate, "/approve", ["<1@example.com>", `<${token}@example.net>`])).toMatchObject(live);
  expect(find(gate, `/approve\r\n\r\n> > Code:${token.toUpperCase()}and more`)).toMatchObject(live);
});

test("another address's token and a guess are none", () => {
  const { gate } = openGate();
  const token = issue(gate);
  expect(find(gate, token, [], "eve@example.com")).toEqual({ kind: "none" });
  expect(find(gate, token.slice(0, -24) + "0".repeat(24))).toEqual({ kind: "none" });
});

test("a token can be updated, spent and outlived", () => {
  const { gate, clock } = openGate();
  const [used, unused] = [issue(gate), issue(gate)];
  gate.tokens.update(find(gate, used).id, "approved");
  gate.tokens.spend(find(gate, used).id);
  clock.now += 72 * HOUR - 1;
  expect(find(gate, unused).kind).toBe("live");
  clock.now += 1;
  expect(find(gate, unused).kind).toBe("expired");
  expect(find(gate, used)).toMatchObject({ kind: "spent", data: "approved" });
});

test("only the newest token counts, be it spent or forgotten, and though the clock went back", () => {
  const { gate, state, clock } = openGate();
  const older = issue(gate);
  clock.now -= HOUR;
  const newer = issue(gate);
  gate.tokens.spend(find(gate, newer).id);
  expect(find(gate, older, [newer]).kind).toBe("spent");
  state.tokens.pop();
  expect(find(gate, `${newer} ${older}`).kind).toBe("none");
  expect(find(gate, older).kind).toBe("live");
});

test("a made-up token from the future hides no real one", () => {
  const { gate } = openGate();
  expect(find(gate, `tok${"f".repeat(35)} ${issue(gate)}`).kind).toBe("live");
});

test("no flood pushes out an operator's permission token", () => {
  const busy = "busy@example.com";
  const { gate, state } = openGate({ privatePolicy: "open", allowedUsers: [YOU, busy] });
  const token = issue(gate);
  for (let count = 0; count < 3 * MAX_TOKENS_PER_POOL; count++) {
    gate.holds.add({ sender: YOU, identity: `${count}`, ref: count });
    issue(gate, { purpose: "notice" });
    issue(gate, { address: `${count}@evil.test` });
    issue(gate, { address: busy });
  }
  expect(find(gate, token).kind).toBe("live");
  expect(state.tokens.length).toBeLessThanOrEqual(4 * MAX_TOKENS_PER_POOL);
});

test("withoutTokens takes out a token in any letter case", () => {
  const token = openGate().gate.tokens.issue({ address: YOU, purpose: "any", lifetimeMilliseconds: 1 });
  expect(withoutTokens(`a token: ${token}, <${token.toUpperCase()}@example.net>`)).toBe("a token: , <@example.net>");
});
