import { imapKinds, waitUntil } from "@mail/testkit";
import { describe, expect, test } from "vitest";
import { probeFolder } from "../src/index.ts";
import { accountOf, baselined, follow, imapServer, mail, memoryStore, numbers, relayTo } from "./support.ts";

describe.each(imapKinds)("on the %s server", (kind) => {
  test("skips what is there, is pushed what is new, and changes no flag", async () => {
    const server = await imapServer({ kind });
    await server.deliver([mail("old"), mail("old")]);
    const run = await follow(server, { pollInterval: 3_600_000 });
    expect(run.store.disk).toMatchObject({ lastUid: 2, baseline: { uid: 2 }, pending: [] });
    await server.deliver([mail("junk"), mail("new")]);
    expect(await run.subjects(1)).toEqual(["new"]);
    const [{ arrival, source, sourceCut, ticket }] = run.mails;
    expect(source.toString()).toBe(mail("new"));
    expect(arrival).toMatchObject({ uid: 4, size: mail("new").length, headerCut: false });
    expect(arrival.header.toString()).toBe("From: ann@example.com\r\nSubject: new\r\n\r\n");
    expect([sourceCut, ticket.status]).toEqual([false, "queued"]);
    expect(run.store.state).toMatchObject({ lastUid: 4, queued: [{ uid: 4 }] });
    expect(await server.flags()).toEqual({ 1: [], 2: [], 3: [], 4: [] });
  });

  test("sweeps a server with no IDLE, over STARTTLS", async () => {
    const server = await imapServer({ kind, idle: false, tls: "starttls" });
    const run = await follow(server, { account: { secure: false }, pollInterval: 100 });
    expect(run.eventsOf("connected")).toEqual([{ kind: "connected", idle: false }]);
    await server.deliver(mail("one"));
    await run.subjects(1);
    await server.deliver(mail("two"));
    expect(await run.subjects(2)).toEqual(["one", "two"]);
  });

  test("drains a backlog of several pages in order", async () => {
    const server = await imapServer({ kind });
    const store = await baselined(server);
    const subjects = numbers(1, 1200).map((number) => (number % 3 ? `task ${number}` : "junk"));
    await server.deliver(subjects.map((subject) => mail(subject)));
    const run = await follow(server, { store, onMail: ({ ticket }) => ticket.finish() });
    expect(await run.subjects(800)).toEqual(subjects.filter((subject) => subject !== "junk"));
    expect(run.mails.every(({ source, value }) => source.toString() === mail(value))).toBe(true);
    expect(store.state.queued).toEqual([]);
    // The follower saves its cursor by itself. To commit a finished ticket is the caller's job.
    await waitUntil(() => store.disk?.lastUid === 1200);
  });

  test("after a crash, runs queued mail first, and no claimed or deleted mail", async () => {
    const server = await imapServer({ kind });
    const before = await follow(server, { onMail: ({ ticket, value }) => ticket.save(`note ${value}`) });
    await server.deliver(["claimed", "deleted", "queued", "done"].map((subject) => mail(subject)));
    await before.subjects(4);
    before.mails[0].ticket.claim();
    before.mails[3].ticket.finish();
    await before.store.commit();
    before.follower.stop();
    await server.expunge(2);
    await server.deliver(mail("later"));

    const run = await follow(server, { store: memoryStore(before.store.disk) });
    expect(await run.subjects(2)).toEqual(["queued", "later"]);
    expect(run.screened).toEqual([
      { uid: 3, note: "note queued", resumed: true },
      { uid: 5, note: undefined, resumed: false },
    ]);
    expect(run.gone).toMatchObject([{ uid: 2, note: "note deleted", status: "queued" }]);
    expect(run.ledger.interrupted()).toEqual([{ uid: 1, note: "note claimed", stillPending: true }]);
  });

  test("redelivers parked mail and recalls held mail, once and in order", async () => {
    const server = await imapServer({ kind });
    const run = await follow(server);
    await server.deliver(["held", "parked", "other"].map((subject) => mail(subject)));
    await run.subjects(3);
    const [held, parked] = run.mails.map(({ ticket }) => ticket);
    held.finish();
    run.follower.redeliver(parked);
    run.follower.redeliver(parked);
    run.follower.recall(held, "confirmed");
    run.follower.recall(held, "confirmed twice");
    expect(run.store.state.queued).toEqual([{ uid: 1, note: "confirmed" }, { uid: 2 }, { uid: 3 }]);
    await server.deliver(mail("newer"));
    expect((await run.subjects(6)).slice(3)).toEqual(["held", "parked", "newer"]);
    expect(run.mails[4].ticket).toBe(parked);
  });

  test("starts a new baseline when UIDVALIDITY changes, and runs no mail in another's place", async () => {
    const server = await imapServer({ kind });
    const run = await follow(server);
    await server.deliver(["held", "parked", "running"].map((subject) => mail(subject)));
    await run.subjects(3);
    const [held, parked, running] = run.mails.map(({ ticket }) => ticket);
    held.finish();
    running.claim();
    await server.expunge(1);
    await server.resetUidValidity();
    expect(await run.event("baseline", 2)).toMatchObject({ lastUid: 2, previous: held.uidValidity });
    expect(run.store.disk).toMatchObject({ pending: [3], lastUid: 3 });
    expect(parked.claim()).toBe(false);
    run.follower.redeliver(parked);
    run.follower.recall(held, "confirmed");
    await server.deliver(mail("new third"));
    expect((await run.subjects(4)).slice(3)).toEqual(["new third"]);
    expect(run.gone.map(({ uid }) => uid)).toEqual([1, 2]);
    running.finish();
    expect(run.mails[3].ticket).toMatchObject({ uid: 3, status: "queued" });
  });

  test("fetches no more of a mail than was asked for", async () => {
    const server = await imapServer({ kind });
    const raw = (limit) => mail(limit, 1000);
    const limits = [0, 50, raw(1000).length, 9999];
    const screen = ({ uid }) => ({ value: uid, maxBytes: limits[uid - 1], note: "saved" });
    const run = await follow(server, { screen });
    await server.deliver(limits.map(raw));
    await run.subjects(4);
    expect(run.mails.map(({ source, sourceCut, ticket }) => [source?.length, sourceCut, ticket.note])).toEqual([
      [undefined, false, "saved"],
      [50, true, "saved"],
      [limits[2], false, "saved"],
      [limits[2], false, "saved"],
    ]);
  });

  test("retries a cut link at once, backs off while it is down, and loses nothing", async () => {
    const server = await imapServer({ kind });
    const relay = await relayTo(server);
    const run = await follow(server, { account: { port: relay.port } });
    relay.refuse(true);
    relay.cut();
    await server.deliver(mail("meanwhile"));
    await run.event("disconnected", 3);
    relay.refuse(false);
    expect(await run.subjects(1)).toEqual(["meanwhile"]);
    const [first, second, third] = run.eventsOf("disconnected");
    expect([first, second, third].map(({ retryInMs }) => retryInMs)).toEqual([200, 400, 800]);
    expect(first.error.code).toBe("closed");
  });

  test("notices a half-open link between sweeps", async () => {
    const server = await imapServer({ kind });
    const relay = await relayTo(server);
    const run = await follow(server, { account: { port: relay.port, timeoutMs: 2000 }, pollInterval: 3_600_000 });
    await server.deliver(mail("before"));
    await run.subjects(1);
    relay.freeze();
    await server.deliver(mail("after"));
    expect(await run.subjects(2)).toEqual(["before", "after"]);
    expect((await run.event("disconnected")).error.code).toBe("timeout");
  });

  test("fetches an earlier mail for a handler that waits, over the same connection", async () => {
    const server = await imapServer({ kind });
    await server.deliver([mail("earlier"), mail("deleted")]);
    await server.expunge(2);
    const sources = Promise.withResolvers();
    const run = await follow(server, {
      async onMail({ ticket: { uidValidity } }) {
        const asked = [
          run.follower.fetch({ uid: 1, uidValidity }, 1000),
          run.follower.fetch({ uid: 1, uidValidity }, 4),
          run.follower.fetch({ uid: 2, uidValidity }, 1000),
          run.follower.fetch({ uid: 1, uidValidity: "999" }, 1000),
        ];
        sources.resolve(await Promise.all(asked));
      },
    });
    await server.deliver(mail("asks"));
    expect((await sources.promise).map((source) => source?.toString())).toEqual([
      mail("earlier"),
      "From",
      undefined,
      undefined,
    ]);
    expect(run.eventsOf("connected")).toHaveLength(1);
    const cutOff = run.follower.fetch(run.mails[0].ticket, 1000);
    run.follower.stop();
    await expect(cutOff).rejects.toMatchObject({ code: "closed" });
  });

  test("probes the newest mail and named mail", async () => {
    const server = await imapServer({ kind });
    const account = await accountOf(server);
    const empty = await probeFolder(account, { recent: 5, uids: [1], maxBytes: 10 });
    expect(empty).toEqual({ idle: true, uidValidity: expect.stringMatching(/^\d+$/), mails: [] });
    await server.deliver(numbers(1, 5).map((number) => mail(number)));
    const { mails } = await probeFolder(account, { recent: 2, uids: [99, 5, 1], maxBytes: 4 });
    expect(mails.map(({ uid, source }) => `${uid} ${source}`)).toEqual(["1 From", "4 From", "5 From"]);
    expect((await probeFolder(account, { recent: 1 })).mails).toMatchObject([{ uid: 5, source: undefined }]);
  });

  test.each([
    ["login", { credentials: async () => ({ password: "not the one" }) }, "the login was rejected"],
    ["no-folder", { folder: "Aufträge" }, 'no such folder "Aufträge"'],
    ["certificate", { ca: undefined }, "the certificate was not accepted"],
  ])("does not start, and writes nothing, on %s", async (code, account, cause) => {
    const server = await imapServer({ kind });
    const store = memoryStore();
    const message = expect.stringContaining(`IMAP localhost:${server.port}: ${cause}`);
    await expect(follow(server, { account, store })).rejects.toMatchObject({ code, message });
    expect(store.commits).toBe(0);
  });

  // The embedded server cannot parse these.
  test.runIf(kind === "dovecot").each(['with "quotes" \\ and spaces', "pässwört 密码"])(
    "logs in with the password %s",
    async (password) => {
      const server = await imapServer({ kind, password });
      await expect(probeFolder(await accountOf(server))).resolves.toMatchObject({ mails: [] });
    },
  );
});
