import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Activity } from "../src/turns/activity.ts";

const step = (id, action = "command", status = "done") => ({ id, action, subject: id, status });

test("every finding reaches the answer once and in order, and no two requests show the same one", () => {
  const moves = fc.array(fc.constantFrom("finding", "narration", "step", "request"), { maxLength: 30 });
  const property = fc.property(moves, (sequence) => {
    const activity = new Activity();
    const findings = [];
    const shown = [];
    for (const [index, move] of sequence.entries()) {
      if (move === "finding") findings.push(`Row ${index} is wrong.`);
      if (move === "finding") activity.said(findings.at(-1));
      if (move === "narration") activity.said("Let me look.");
      if (move === "step") activity.stepped(step(`step ${index}`));
      if (move === "request") shown.push(...activity.showBeforeRequest());
    }
    shown.push(...activity.showBeforeRequest());
    expect(activity.reports).toEqual(findings);
    expect(shown.filter((text) => text.startsWith("Row"))).toEqual(findings);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the last word is mailed even if it sounds like narration", () => {
  const activity = new Activity();
  activity.stepped(step("make"));
  activity.said("Done.");
  expect(activity.reports).toEqual(["Done."]);
});

test("a command that failed has run, and an edit that failed or a call that was skipped has not", () => {
  const activity = new Activity();
  activity.stepped(step("test", "command", "failed"));
  activity.stepped(step("a.ts", "edit", "failed"));
  activity.stepped(step("push", "command", "skipped"));
  activity.stepped(step("b.ts", "read"));
  expect(activity.effects.map(({ id }) => id)).toEqual(["test"]);
});
