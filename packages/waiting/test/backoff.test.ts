import { expect, test } from "vitest";
import { backoffDelay } from "../src/index.ts";

test("the wait doubles up to its limit", () => {
  const backoff = { firstMilliseconds: 100, maxMilliseconds: 500 };
  expect([1, 2, 3, 4, 5000].map((failures) => backoffDelay(failures, backoff))).toEqual([100, 200, 400, 500, 500]);
});

test("a first wait of zero stays zero, however many failures follow", () => {
  expect(backoffDelay(5000, { firstMilliseconds: 0, maxMilliseconds: 500 })).toBe(0);
});
