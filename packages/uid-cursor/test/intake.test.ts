import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "@mail/testkit";
import { expect, test } from "vitest";
import { emptyUidState, Parking } from "../src/index.ts";
import { scriptedServer } from "./scripted-server.ts";
import { baselined, follow, mail, memoryStore, numbers } from "./support.ts";

const MB = 1_000_000;

/** A caller that holds each mail until the test lets it go. */
async function holding(server, options) {
  const releases = [];
  const run = await follow(server, { onMail: () => new Promise((resolve) => releases.push(resolve)), ...options });
  return { ...run, releases };
}

test("hands on a window of mails, and more as they settle", async () => {
  const server = await scriptedServer();
  const run = await holding(server);
  server.deliver(numbers(1, 400).map((number) => mail(number)));
  await run.subjects(320);
  await sleep(300);
  expect([run.mails.length, run.store.state.lastUid]).toEqual([320, 320]);
  for (const release of run.releases) release();
  expect(await run.subjects(400)).toEqual(numbers(1, 400).map(String));
});

test("holds back large mail while large mail is held, and never small mail", async () => {
  const server = await scriptedServer();
  const run = await holding(server);
  server.deliver([mail("huge", 11 * MB), mail("small"), mail("second", 6 * MB), mail("third", 6 * MB)]);
  await run.subjects(2);
  await sleep(1200);
  expect(await run.subjects(2)).toEqual(["huge", "small"]);
  run.releases[0]();
  expect(await run.subjects(3)).toEqual(["huge", "small", "second"]);
  server.deliver(mail("cancel"));
  expect((await run.subjects(5)).slice(3)).toEqual(["third", "cancel"]);
});

test("hands on the first body before the batch is complete", async () => {
  const server = await scriptedServer({ beforeRow: (uid, section) => uid === 2 && !section });
  const run = await follow(server);
  server.deliver([mail("first"), mail("stuck")]);
  expect(await run.subjects(1)).toEqual(["first"]);
});

test("downloads no unwanted body, and no more of a large mail for its neighbour's sake", async () => {
  const server = await scriptedServer();
  const run = await follow(server, { screen: ({ uid }) => ({ maxBytes: [0, 100, MB, 0, MB][uid - 1] }) });
  server.deliver(Array(5).fill(mail("any", 1000)));
  await run.subjects(5);
  expect(server.commands.filter((command) => command.includes("PEEK[]"))).toEqual([
    "UID FETCH 2 (BODY.PEEK[]<0.101> UID)",
    "UID FETCH 3,5 (BODY.PEEK[]<0.1000001> UID)",
  ]);
});

test("a throw ends one mail, and leaves a claim on record", async () => {
  const server = await scriptedServer();
  const run = await follow(server, {
    screen({ uid }) {
      if (uid === 1) throw new Error("in screen");
      return { value: uid, maxBytes: 100 };
    },
    onMail({ ticket }) {
      if (ticket.uid === 3) ticket.claim();
      if (ticket.uid < 4) throw new Error("in onMail");
    },
  });
  server.deliver(Array(4).fill(mail("any")));
  await run.subjects(3);
  await run.event("mail-failed", 3);
  const failures = run.eventsOf("mail-failed").map(({ uid, error }) => `${uid} ${error.message}`);
  expect(failures).toEqual(["1 in screen", "2 in onMail", "3 in onMail"]);
  expect(run.store.state).toMatchObject({ lastUid: 4, pending: [3], queued: [{ uid: 4 }] });
});

test("a stop in the middle of a batch leaves the rest queued", async () => {
  const server = await scriptedServer();
  const run = await follow(server, {
    onMail() {
      run.follower.stop();
      throw new Error("the store is closed");
    },
  });
  server.deliver([mail("a"), mail("b")]);
  await run.subjects(1);
  await sleep(200);
  expect([run.mails.length, run.gone, run.store.state.queued]).toEqual([1, [], [{ uid: 1 }, { uid: 2 }]]);
});

test("finishes a queued mail that no longer passes the screen", async () => {
  const server = await scriptedServer();
  server.deliver(mail("junk"));
  const store = memoryStore({ ...emptyUidState(), uidValidity: "7", lastUid: 1, queued: [{ uid: 1 }] });
  await follow(server, { store });
  expect(await waitUntil(() => store.disk)).toMatchObject({ queued: [] });
});

test("reports an oversized header block, and shows it to nobody", async () => {
  const server = await scriptedServer();
  const run = await follow(server);
  const padded = (lines, subject) => `${"X-Pad: 0123456789a\r\n".repeat(lines)}${mail(subject)}`;
  server.deliver([padded(14_000, "too long"), padded(13_000, "long")]);
  expect(await run.subjects(1)).toEqual(["long"]);
  expect(run.eventsOf("skipped")).toEqual([{ kind: "skipped", uid: 1, reason: "header-too-large" }]);
});

test("leaves new mail unread while the queue is at its limit", async () => {
  const server = await scriptedServer();
  const run = await follow(server, { pollInterval: 100 });
  const parked = numbers(1, 10_000).map((uid) => run.ledger.requeue({ uid, uidValidity: "1" }, null));
  server.deliver(mail("waits"));
  await run.event("queue-full", 2);
  expect(run.store.state.lastUid).toBe(0);
  parked[0].finish();
  expect(await run.subjects(1)).toEqual(["waits"]);
});

test("lets timers run in the middle of a long run of junk", async () => {
  const server = await scriptedServer();
  let inThisTurn = 0;
  const counts = [];
  function screen() {
    if (inThisTurn++ > 0) return;
    setImmediate(() => {
      counts.push(inThisTurn);
      inThisTurn = 0;
    });
  }
  await follow(server, { screen });
  server.deliver(numbers(1, 500).map(() => mail("junk")));
  await waitUntil(() => counts.reduce((sum, count) => sum + count, 0) === 500);
  expect(Math.max(...counts)).toBeLessThanOrEqual(64);
});

const largeAndSmall = (smallKey) => ({
  mails: [...numbers(1, 5).map((number) => mail(`large ${number}`, 6 * MB)), mail("small")],
  screen: ({ uid, size }) => ({ value: uid, maxBytes: size, orderKey: uid === 6 ? smallKey : "ann" }),
});

test("a small mail passes the large mail of another key", async () => {
  const server = await scriptedServer();
  const { mails, screen } = largeAndSmall("bob");
  const run = await holding(server, { screen });
  server.deliver(mails);
  expect(await run.subjects(2)).toEqual([6, 1]);
});

test("a small mail waits for the large mail of its own key, of which only so much is ever held", async () => {
  const server = await scriptedServer();
  const { mails, screen } = largeAndSmall("ann");
  const run = await holding(server, { screen });
  server.deliver(mails);
  await run.subjects(4);
  await sleep(1200);
  expect(run.mails).toHaveLength(4);
  run.releases[0]();
  expect(await run.subjects(6)).toEqual(numbers(1, 6));
});

test("reads long header blocks a few at a time, and counts them in the window", async () => {
  const padding = "X-Pad: 0123456789a\r\n".repeat(10_000);
  const longFetches = [];
  const server = await scriptedServer({
    intercept(command) {
      if (command.includes("[HEADER]<0.262145>")) longFetches.push(0);
    },
    beforeRow(_uid, section) {
      if (section && server.commands.at(-1).includes("<0.262145>")) longFetches[longFetches.length - 1]++;
    },
  });
  const run = await holding(server, { screen: ({ header }) => ({ value: header.length, maxBytes: 0 }) });
  server.deliver(Array(70).fill(padding + mail("long")));
  await run.subjects(53);
  await sleep(700);
  expect(run.mails).toHaveLength(53);
  for (const release of run.releases) release();
  expect(new Set(await run.subjects(70))).toEqual(new Set([padding.length + mail("long", 0).length]));
  expect(longFetches).toEqual([20, 20, 20, 10]);
});

test("marks as backlog what waited at a start or a reconnect, and what comes from the queue", async () => {
  const server = await scriptedServer();
  const store = await baselined(server);
  server.deliver(mail("at the start"));
  const run = await follow(server, { store });
  server.deliver(mail("live"));
  await run.subjects(2);
  run.follower.redeliver(run.mails[1].ticket);
  await run.subjects(3);
  server.cut();
  server.deliver(mail("at the reconnect"));
  await run.subjects(4);
  server.deliver(mail("live again"));
  await run.subjects(5);
  expect(run.mails.map(({ backlog }) => backlog)).toEqual([true, false, true, true, false]);
});

test("hundreds of parked mails that keep coming back hold up no new mail", async () => {
  const server = await scriptedServer();
  const store = await baselined(server);
  server.deliver(numbers(1, 400).map((number) => mail(number)));
  const parking = new Parking((ticket) => run.follower.redeliver(ticket));
  const onMail = ({ ticket, value }) =>
    parking.revisit(ticket, async () => {
      if (value !== "cancel") parking.park(ticket, `sender ${ticket.uid % 100}`);
    });
  const run = await follow(server, { store, onMail });
  await run.subjects(600);
  server.deliver(mail("cancel"));
  await waitUntil(() => run.mails.some(({ value }) => value === "cancel"));
  expect(new Set(run.mails.map(({ value }) => value)).size).toBe(401);
});
