import { existsSync, readFileSync } from "node:fs";
import { scratchDirectory } from "@mail/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { describeSend, listUndelivered } from "../src/index.ts";
import { folderWith, id, mail, memoryStore, readFiles, server, setUp, storedText } from "./harness.ts";

const FAULTS = {
  accept: {},
  withdraw: {},
  refuse: { to: { code: 550 } },
  defer: { data: { code: 451 } },
  dropEarly: { to: "drop" },
  dropLate: { data: "drop" },
};
const nameIn = (raw) => String(raw).match(/Body of (\w+)/)[1];

/** Runs the plan, and returns what a crash would leave around each write of the state, event and SMTP step. */
async function crashesDuring(plan) {
  const store = memoryStore({ outboundPending: [], spool: [], done: [] });
  const directory = scratchDirectory();
  const smtp = await server({ parse: false });
  const arrived = [];
  const crashes = new Map();
  const snapshot = () => {
    const crash = { state: store.disk, files: readFiles(directory), arrived };
    crashes.set(JSON.stringify(crash), structuredClone(crash));
  };
  store.beforeWrite = store.afterWrite = snapshot;
  smtp.fault = (stage, { address, recipients }) => {
    const index = Number.parseInt(address ?? recipients[0], 10);
    const fault = FAULTS[plan[index]?.fate]?.[stage];
    if (stage === "data" && typeof fault !== "object") arrived.push(String(index));
    snapshot();
    return fault;
  };
  const mayDeliver = ({ to }) => plan[Number.parseInt(to, 10)].fate !== "withdraw";
  const { outbox, drain } = await setUp({ smtp, store, directory, mayDeliver, onEvent: snapshot });
  const enqueue = ({ thread, kind }, n) =>
    outbox.enqueue(mail(n, { to: `${n}@example.com`, thread, kind }), () => store.state.done.push(String(n)));
  await Promise.all(plan.map(enqueue));
  await drain();
  snapshot();
  return [...crashes.values()];
}

async function checkRestart(plan, { state, files, arrived }, smtp) {
  const directory = folderWith(files);
  for (const messageId of state.outboundPending) {
    expect(existsSync((await describeSend(directory, state, messageId)).path)).toBe(true);
  }
  const uncertain = [...state.outboundPending];
  smtp.received.length = 0;
  const { outbox, store, drain } = await setUp({ smtp, directory, store: memoryStore(state), start: false });
  // Settling the claims must replay nothing.
  await outbox.forgetUnresolved();
  outbox.start();
  await drain();

  const delivered = [...arrived, ...smtp.received.map((received) => nameIn(received.raw))];
  const kept = (await listUndelivered(directory)).map((one) => nameIn(readFileSync(one.path)));
  expect(new Set(delivered).size, "no mail arrives twice").toBe(delivered.length);
  expect(state.done, "only spooled mail is sent").toEqual(expect.arrayContaining(delivered));
  expect([...delivered, ...kept], "no mail is lost").toEqual(expect.arrayContaining(state.done));
  expect(kept.map(id), "uncertain mail is kept").toEqual(expect.arrayContaining(uncertain));
  for (const thread of ["x", "y"]) {
    const order = delivered.filter((n) => plan[n].thread === thread);
    expect(order, "a thread keeps its order").toEqual(order.toSorted());
  }
  for (const n of delivered.filter((n) => plan[n].kind === "notice" && !kept.includes(n))) {
    expect(storedText(directory), "an accepted notice is deleted").not.toContain(`Body of ${n}`);
  }
  expect(store.disk).toMatchObject({ spool: [], outboundPending: [] });
}

async function checkEveryCrash(plan) {
  const smtp = await server({ parse: false });
  const crashes = await crashesDuring(plan);
  expect(crashes.length).toBeGreaterThan(2);
  for (const crash of crashes) await checkRestart(plan, crash, smtp);
}

test.each(Object.keys(FAULTS))("a crash at each step of a send that meets '%s'", (fate) =>
  checkEveryCrash([
    { fate, thread: "x", kind: "answer" },
    { fate, thread: "x", kind: "notice" },
  ]),
);

test("a crash at each step of any mix of sends", async () => {
  const step = fc.record({
    fate: fc.constantFrom(...Object.keys(FAULTS)),
    thread: fc.constantFrom("x", "y"),
    kind: fc.constantFrom("answer", "notice"),
  });
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 5 }), checkEveryCrash), {
    seed: 3,
    numRuns: 5,
    endOnFailure: true,
  });
});
