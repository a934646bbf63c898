import * as fc from "fast-check";
import { expect, it } from "vitest";
import { completenessOf, groupParts, inOrder, MAX_SERIES_BYTES } from "../src/intake/series-groups.ts";

const ANCESTORS = {
  shallow: (number) => (number > 0 ? [0] : []),
  chained: (number) => (number > 0 ? [0, number - 1] : []),
  "chained, naming only the parent": (number) => (number > 0 ? [number - 1] : []),
  unthreaded: () => [],
};

/** A cover letter and `total` patches. */
function seriesOf(name, total, threading = "shallow", { sender = "you@example.org", ...fields } = {}) {
  const id = (number) => `<${name}-${number}@example.org>`;
  return Array.from({ length: total + 1 }, (_, number) => {
    const ancestors = ANCESTORS[threading](number).map(id);
    const part = { number, total, version: 1, isProven: true, size: 1, contentHash: id(number), ancestors };
    return { name, sender, part: { ...part, messageId: id(number), ...fields } };
  });
}

const totals = fc.integer({ min: 1, max: 12 });
const threadings = fc.constantFrom(...Object.keys(ANCESTORS));
const inAnyOrder = (members) => fc.shuffledSubarray(members, { minLength: members.length });
const check = (arbitrary, predicate) => fc.assert(fc.property(arbitrary, predicate), { seed: 1 });

it("finds a series whole in any order of arrival, and with any mail delivered twice", async () => {
  const arrivals = fc
    .tuple(totals, threadings)
    .map(([total, threading]) => seriesOf("a", total, threading))
    .chain((series) => fc.subarray(series).chain((twice) => inAnyOrder([...series, ...twice])));
  await check(arrivals, (members) => {
    const groups = groupParts(members);
    expect(groups.map(completenessOf)).toEqual([{ kind: "whole", hasCover: true }]);
    const numbers = inOrder(groups[0].members).map(({ part }) => part.number);
    expect(numbers).toEqual([...Array(members[0].part.total + 1).keys()]);
  });
});

it("keeps apart series of another sender, version, proof or thread", async () => {
  const differences = fc.constantFrom({}, { sender: "other@example.org" }, { version: 2 }, { isProven: false });
  const arrivals = fc.tuple(totals, differences).chain(([total, difference]) => {
    // Only the thread tells the plain one apart. The others even copy the first one's Message-IDs.
    const second = seriesOf(Object.keys(difference).length > 0 ? "a" : "b", total, "shallow", difference);
    return inAnyOrder([...seriesOf("a", total), ...second.map((member) => ({ ...member, name: "b" }))]);
  });
  await check(arrivals, (members) => {
    const names = groupParts(members).map((group) => [...new Set(group.members.map(({ name }) => name))].join());
    expect(names.sort()).toEqual(["a", "b"]);
  });
});

it("never finds a series whole while a patch is missing", async () => {
  const arrivals = fc.tuple(totals, threadings, fc.nat()).chain(([total, threading, pick]) => {
    return inAnyOrder(seriesOf("a", total, threading).toSpliced(1 + (pick % total), 1));
  });
  await check(arrivals, (members) => {
    expect(new Set(groupParts(members).map((group) => completenessOf(group).kind))).toEqual(new Set(["missing"]));
  });
});

it("stops at two different copies of a number, and above the limit on size", () => {
  const series = seriesOf("a", 2);
  const other = { ...series[2], part: { ...series[2].part, contentHash: "other" } };
  expect(groupParts([...series, other]).map(completenessOf)).toEqual([{ kind: "conflict", number: 2 }]);
  const large = seriesOf("a", 2, "shallow", { size: MAX_SERIES_BYTES / 2 });
  expect(groupParts(large).map(completenessOf)).toEqual([{ kind: "too-large" }]);
});
