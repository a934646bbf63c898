import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isNarration } from "../src/turns/narration.ts";

const ANNOUNCEMENTS = [
  "Let me run the tests.",
  "Good. Now the tests.",
  "I'll start by reading the config.",
  "Now let me check the logs:",
  "Running the tests...",
  "I'm looking at the parser now.",
  "让我看看这个文件。",
];

test.each(ANNOUNCEMENTS)("%j is narration", (message) => {
  expect(isNarration(message)).toBe(true);
});

test.each([
  "The test fails because sum subtracts.",
  "Let me be clear that this migration drops the table.",
  "Let me know which one suits.",
  "Running the tests wipes the database.",
  "I need to check with you before the deploy.",
  "Found the bug in parse(). Let me fix it.",
  "Let me check it.\nThe port is 8080.",
  "Let me add [FILE: report.csv]",
  "Der Test schlägt fehl.",
])("%j is kept", (message) => {
  expect(isNarration(message)).toBe(false);
});

test("one finding keeps a message, wherever it stands among announcements", () => {
  const announcements = fc.array(fc.constantFrom(...ANNOUNCEMENTS.filter((each) => each.endsWith("."))));
  const property = fc.property(announcements, fc.nat(), announcements, (before, rows, after) => {
    expect(isNarration([...before, `There are ${rows} bad rows.`, ...after].join(" "))).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
