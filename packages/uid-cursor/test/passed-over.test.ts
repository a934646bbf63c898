import { imapKinds, waitUntil } from "@mail/testkit";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { uidStateShape } from "../src/index.ts";
import { scriptedServer } from "./scripted-server.ts";
import { baselined, follow, imapServer, mail, memoryStore, numbers } from "./support.ts";

const HOUR = 3_600_000;
const finish = ({ ticket }) => ticket.finish();
const dated = (subject, time = Date.now()) => `Date: ${new Date(time).toUTCString()}\r\n${mail(subject)}`;

/** Follows until a last mail has come, stops, and gives what came before it, and the state as a new process reads it. */
async function visit(server, state, options = {}) {
  const run = await follow(server, { store: memoryStore(state), onMail: finish, ...options });
  const atStart = run.store.disk;
  await server.deliver(dated("last"));
  await waitUntil(() => run.mails.at(-1)?.value === "last");
  run.follower.stop();
  return {
    ...run,
    atStart,
    baseline: run.eventsOf("baseline")[0],
    came: run.mails.slice(0, -1).map(({ value, ticket }) => (ticket.passedOver ? `passed over: ${value}` : value)),
    state: z.object(uidStateShape).parse(JSON.parse(JSON.stringify(run.store.state))),
  };
}

async function crashAfterBaseline(server, sibling) {
  const { follower, store } = await follow(server, { siblings: [sibling] });
  follower.stop();
  return store.disk;
}

describe.each(imapKinds)("on the %s server", (kind) => {
  test("another state's baseline queues the unread mail, which never runs and is told of once", async () => {
    const server = await imapServer({ kind });
    await server.deliver(dated("before anyone"));
    const home = await visit(server);
    expect([home.came, home.baseline.passedOver, home.baseline.unchecked]).toEqual([[], 0, 0]);
    await server.deliver([dated("junk"), dated("gap")]);

    const claims = [];
    const onMail = ({ ticket }) => {
      claims.push(ticket.claim());
      ticket.finish();
    };
    const away = await visit(server, undefined, { siblings: [home.state], onMail });
    expect(away.atStart.queued).toEqual([3, 4].map((uid) => ({ uid, passedOver: true })));
    expect([away.came, claims, away.baseline.passedOver]).toEqual([["passed over: gap"], [false, true], 2]);

    await server.deliver(dated("while stopped"));
    const back = await visit(server, home.state, { siblings: [away.state] });
    expect(back.came).toEqual(["while stopped"]);
    expect(back.eventsOf("skipped").map(({ uid }) => uid)).toEqual([3, 4, 5]);
  });

  test("a new UIDVALIDITY passes over what came after the last read, and nothing else", async () => {
    const server = await imapServer({ kind });
    const before = await visit(server);
    await server.deliver([dated("unread"), dated("unread too")]);
    await server.resetUidValidity();
    const after = await visit(server, before.state);
    expect(after.came).toEqual(["passed over: unread", "passed over: unread too"]);
    await server.resetUidValidity();
    expect((await visit(server, after.state)).came).toEqual([]);
  });
});

test("the gap below a baseline that passed nothing over is not run by the older state", async () => {
  const server = await imapServer();
  const home = await visit(server);
  await server.deliver(dated("gap"));
  const { lastRead: _, ...away } = (await visit(server)).state;
  const back = await visit(server, home.state, { siblings: [away] });
  expect(back.came).toEqual(["passed over: gap"]);
});

test("mail that one state queued as passed over and never handled is handled by the other, and only there", async () => {
  const server = await imapServer();
  const home = await visit(server);
  await server.deliver(dated("gap"));
  const crashed = await crashAfterBaseline(server, home.state);
  const back = await visit(server, home.state, { siblings: [crashed] });
  expect(back.came).toEqual(["passed over: gap"]);
  const awayAgain = await visit(server, crashed, { siblings: [back.state] });
  expect([awayAgain.came, awayAgain.state.queued]).toEqual([[], []]);
});

test("passed-over mail stays so across a restart", async () => {
  const server = await imapServer();
  const home = await visit(server);
  await server.deliver(dated("gap"));
  const crashed = await crashAfterBaseline(server, home.state);
  expect((await visit(server, crashed, { siblings: [home.state] })).came).toEqual(["passed over: gap"]);
});

test("when a migration resets INTERNALDATE, only mail whose own Date is later is passed over", async () => {
  const server = await imapServer();
  await server.deliver([dated("finished long ago", Date.now() - 900 * HOUR), mail("no date")]);
  const before = await visit(server);
  await server.deliver(dated("unread", Date.now() + HOUR));
  for (const message of server.server.getMailbox("INBOX").messages) message.internaldate = "01-Jan-2099 00:00:00 +0000";
  await server.resetUidValidity();
  const after = await visit(server, before.state);
  expect([after.came, after.baseline.unchecked]).toEqual([["passed over: unread"], 3]);
});

test.each([
  ["has no time of its last read", ({ lastRead: _, ...state }) => state],
  ["was moved on by another program", (state) => ({ ...state, lastUid: state.lastUid + 1 })],
])("nothing is passed over by date when the state %s", async (_, age) => {
  const server = await imapServer();
  const before = await visit(server);
  await server.deliver(dated("perhaps finished"));
  await server.resetUidValidity();
  const after = await visit(server, age(before.state));
  expect([after.came, after.baseline.unchecked]).toEqual([[], 2]);
});

test("only the newest thousand are queued, and the rest are counted", async () => {
  const server = await scriptedServer();
  const home = await baselined(server);
  server.deliver(numbers(1, 1005).map((number) => mail(number)));
  const away = await visit(server, undefined, { siblings: [home.state] });
  expect(away.baseline).toMatchObject({ passedOver: 1000, unchecked: 5 });
  expect([away.came.length, away.came[0]]).toEqual([1000, "passed over: 6"]);
});

test("a folder whose dates cannot be read is followed all the same", async () => {
  const intercept = (command) => (command.includes("HEADER.FIELDS") ? "NO [SERVERBUG] damaged" : undefined);
  const server = await scriptedServer({ intercept });
  const store = await baselined(server);
  server.deliver(mail("damaged"));
  server.uidValidity++;
  const run = await follow(server, { store });
  expect(await run.event("baseline")).toMatchObject({ passedOver: 0, unchecked: 1 });
  server.deliver(mail("new"));
  expect(await run.subjects(1)).toEqual(["new"]);
});
