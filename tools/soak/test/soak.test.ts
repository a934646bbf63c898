import { expect, it, vi } from "vitest";
import { runSoak } from "../src/soak.ts";

vi.setConfig({ testTimeout: 300_000 });

/** Some of its first six kills come inside the agent and on the wire, where a missing claim is sure to show. */
const SEED = 1;

/** A pattern that no longer fits the bundle must fail the test, and not pass for a harmless mutation. */
async function soakWithout(pattern, replacement) {
  let removals = 0;
  const mutate = (source) => source.replace(pattern, () => ++removals && replacement);
  const { violations } = await runSoak({ seed: SEED, kills: 6, mails: 90, killsOnly: true, mutate });
  expect(removals).toBe(1);
  return violations;
}

it.each([false, true])("runs nothing twice and loses nothing (truncated fetches: %s)", async (truncateFetches) => {
  const { violations, counts, fates } = await runSoak({
    seed: SEED,
    kills: 14,
    mails: 140,
    truncateFetches,
    killsOnly: truncateFetches,
  });
  expect(violations).toEqual([]);
  expect(counts.killsWithWorkInFlight).toBeGreaterThan(5);
  expect(counts.fileRefusals).toBeGreaterThan(0);
  expect(fates.answered).toBeGreaterThan(20);
  expect(fates.answered + fates.uncertain + fates.held + fates.logged).toBe(counts.mails);
});

it("fails without the claim on a task", async () => {
  expect(await soakWithout(/(?<="claim"&&!)ticket\d*\.claim\(\)/g, "true")).toContainEqual(
    expect.stringMatching(/ran twice/),
  );
});

it("fails without the claim on a send", async () => {
  const violations = await soakWithout(/\bclaim\d*\(store\d*\.state,[^()]*\)/g, "0");
  expect(violations).toContainEqual(expect.stringMatching(/^reply .* arrived twice/));
});
