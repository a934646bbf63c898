import { expect, test } from "vitest";
import { explainUnproven, plusTags, proveSender } from "../src/index.ts";
import { compose, fakeDns, headersOf, policy, received, sign } from "./mail.ts";

async function outcomeOf(fields, address = policy.address) {
  const proof = await proveSender(received(await sign(compose(fields))), { ...policy, address }, fakeDns());
  return proof.kind === "proven" ? "proven" : explainUnproven(proof.reason).why;
}

test.each([
  ...["CET", "CEST", "JST", "MESZ", "+0100 CET", "+0100 (CET)", "GMT+0100"].map(
    (zone) => `Mon, 2 Mar 2026 13:00:00 ${zone}`,
  ),
  ...["Mon Mar  2 13:00:00 CET 2026", "2 Mar 26 13:00 IST", "Mon, 2 Mar 2026 1:00 PM CET"],
])("the Date %s is read", async (date) => {
  expect(await outcomeOf({ Date: date })).toBe("proven");
});

test.each([
  [{ Date: undefined }, "it has no Date"],
  [{ Date: "soon" }, "its Date cannot be read"],
  [{ Date: "Mon, 2 Mar 12:00:00 +0000" }, "its Date cannot be read"],
  [{ Date: "Mon, 2 Feb 2026 13:00:00 CET" }, "its Date is far from its arrival"],
  [{ To: `"Agent <${policy.address}>` }, "an address in its To or Cc cannot be read"],
  [{ To: "other@example.net" }, "the agent's address is not in To or Cc"],
])("%j is unproven because %s", async (fields, why) => {
  expect(await outcomeOf(fields)).toBe(why);
});

test("Gmail's other spellings of the agent's address are the agent's, and nobody else's are", async () => {
  for (const To of ["myagent@gmail.com", "My.Agent@googlemail.com", "m.yagent+x@gmail.com"]) {
    expect(await outcomeOf({ To }, "my.agent@gmail.com")).toBe("proven");
  }
  expect(await outcomeOf({ To: "myagent@example.net" }, "my.agent@example.net")).toMatch(/not in To/);
});

test.each([
  [
    "agent@example.net",
    { To: "Agent+Infra@example.net", Cc: "agent+infra@example.net, agent+web@example.net" },
    ["infra", "web"],
  ],
  ["agent@example.net", { To: "agent@example.net, agent+@example.net, other+x@example.net, agent+y@example.org" }, []],
  ["me+agent@example.net", { To: "me+agent@example.net, me+agent+infra@example.net" }, ["infra"]],
  ["my.agent@gmail.com", { To: "myagent+web.app@googlemail.com" }, ["web.app"]],
])("the tags of %s in %j", (address, fields, tags) => {
  expect(plusTags(headersOf(compose(fields)), address)).toEqual(tags);
});
