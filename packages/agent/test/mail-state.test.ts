import { emptyUidState, UidLedger } from "@mail/uid-cursor";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { advance, isCounted, isVouched, move, stateFrom, stateOf } from "../src/state/mail-state.ts";

const thread = {
  sender: "you@example.org",
  threadId: "t",
  parent: "<2@x>",
  references: ["<0@x>", "<1@x>", "<2@x>"],
  subject: "Task",
};

const event = fc.oneof(
  fc.constantFrom(
    { type: "claim" },
    { type: "unclaim" },
    { type: "tell-of-interruption" },
    { type: "step", ran: ["Ran: make"] },
  ),
  fc.constantFrom(
    { type: "hold", thread },
    { type: "wait-behind", threadIds: ["t"] },
    { type: "cancel", by: "cancel" },
  ),
  fc.constant({ type: "accept", thread, proven: false }),
);

it("keeps a counted mail counted, a cancelled one from running, and an unproven one unproven", () => {
  const property = fc.property(fc.array(event, { maxLength: 12 }), (events) => {
    let state = stateFrom(undefined);
    for (const each of events) {
      const next = stateFrom(JSON.parse(JSON.stringify(advance(state, each))));
      if (isCounted(state)) expect(isCounted(next)).toBe(true);
      if (state.stage === "cancelled") expect(["cancelled", "interrupted"]).toContain(next.stage);
      if (next.stage === "running") expect(["accepted", "running"]).toContain(state.stage);
      expect(isVouched(next)).toBe(false);
      state = next;
    }
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

it.each([
  [undefined, "new"],
  [{ thread, interruptedThreads: ["t"] }, "new"],
  [{ thread, vouched: true, hasUnreadText: true }, "confirmed"],
  [{ thread, vouched: true, counted: true, grant: "abc" }, "accepted"],
  [{ thread, vouched: true, counted: true, cancelledBy: "clear" }, "cancelled"],
  [{ thread, vouched: true, counted: true, told: true }, "interrupted"],
])("reads the untagged note %j as %s, whole", (note, stage) => {
  expect(stateFrom(note)).toEqual({ ...note, stage });
});

it("releases a held mail with its errand, and no longer behind an interruption", () => {
  const accepted = advance(stateFrom(undefined), { type: "accept", thread, proven: true, errand: { grant: "abc" } });
  const held = advance(advance(accepted, { type: "wait-behind", threadIds: ["t"] }), { type: "hold", thread });
  const released = advance(held, { type: "confirm", hasUnreadText: false });
  expect(released).toMatchObject({ stage: "accepted", grant: "abc", interruptedThreads: undefined });
});

it("moves the UID with the state, and changes nothing when the claim is refused", () => {
  const state = emptyUidState();
  const ledger = new UidLedger({ state, commit: async () => {} });
  ledger.startBaseline({ uid: 0, uidValidity: "1" });
  const ticket = ledger.take(1);
  move(ticket, { type: "accept", thread, proven: true });
  move(ticket, { type: "claim" });
  expect([stateOf(ticket).stage, state.pending]).toEqual(["running", [1]]);
  move(ticket, { type: "unclaim" });
  ledger.startBaseline({ uid: 5, uidValidity: "2" });
  expect([move(ticket, { type: "claim" }), stateOf(ticket).stage, state.pending]).toEqual([false, "accepted", []]);
});
