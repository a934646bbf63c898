import { findCommand } from "@mail/mime-normalize";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { answersFrom } from "../src/requests/answers.ts";
import { decisionOf, denialWords, saysMoreThanDecision } from "../src/requests/decision-words.ts";
import { needsProof, rulingFor } from "../src/requests/ruling.ts";

function replyOf(text) {
  const command = findCommand(text);
  return { decision: decisionOf(command), saysMore: saysMoreThanDecision(command) };
}

test.each([
  ["/approve", "approve"],
  ["/approve thank you", "approve"],
  ["/Approve ALL.", "approve-all"],
  ["/approve all, please!", "approve-all"],
  ["／ａｐｐｒｏｖｅ　ａｌｌ", "approve-all"],
  ["/approve all\n\nThanks,\nAlice", "approve-all"],
  ["/approve-all", "approve-all"],
  ["/approve always", "approve-always"],
  ["/approve all but do not push", "approve"],
  ["/approve all\n\nbut do not push", "approve"],
  ["/approve-all edits", "approve"],
  ["/approve all，但不要推送", "approve"],
  ["/approve allowed", "approve"],
  ["/approve all except this one", undefined],
  ["/approve all if the tests pass", undefined],
  ["/approve only if the tests pass", undefined],
])("%j from a proven sender comes to %s", (text, decision) => {
  expect(rulingFor(replyOf(text), true).decision).toBe(decision);
});

test.each([
  ["/deny", ""],
  ["/deny thanks", ""],
  ["/deny\n\nThanks,\nAlice", ""],
  ["/deny no", "no"],
  ["/deny all of it\nUse pnpm.", "all of it\nUse pnpm."],
  ["/deny\n\nUse pnpm.", "Use pnpm."],
])("%j passes on %j", (text, words) => {
  expect([denialWords(text), replyOf(text).saysMore]).toEqual([words, words !== ""]);
});

test("no further word leaves an `all` standing, and a token alone buys one yes or no", () => {
  const words = fc.stringMatching(/^[a-z]{2,8}( [a-z]{2,8}){0,4} now$/);
  const opening = fc.constantFrom("/approve all", "/approve-all", "/deny");
  const property = fc.property(opening, fc.constantFrom(" ", ", ", "\n", "\n\n"), words, (command, gap, more) => {
    const reply = replyOf(`${command}${gap}${more}`);
    expect(rulingFor(reply, true).decision).not.toBe("approve-all");
    expect(rulingFor(reply, false).passesWords).toBeUndefined();
    expect(needsProof(reply)).toBe(command === "/deny");
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

const options = ["Red", "Blue"].map((label) => ({ label, description: "" }));
const one = { question: "Which?", options };

test.each([
  [[one], "2)", ["Blue"]],
  [[one], "1.2", ["1.2"]],
  [[one], "3", ["3"]],
  [[one], "1, 2", ["1, 2"]],
  [[{ ...one, multiSelect: true }], "1, 2", ["Red, Blue"]],
  [[one, one], "2, 1", ["Blue", "Red"]],
  [[one, one], "2\ngreen", ["Blue", "green"]],
  [[one, one], "2", ["2", "2"]],
  [[one], "> 2. Blue\nthis one", ["> 2. Blue\nthis one"]],
])("answer %#", (questions, text, answers) => {
  expect(answersFrom(questions, { text, typed: [] })).toEqual(answers);
});
