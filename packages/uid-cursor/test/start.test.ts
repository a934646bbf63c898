import { startImap } from "@mail/testkit";
import { expect, test, vi } from "vitest";
import { scriptedServer } from "./scripted-server.ts";
import { baselined, follow, imapServer, mail, relayTo } from "./support.ts";

test("a start with a baseline outlasts an outage, and a first start does not", async () => {
  const server = await imapServer();
  const store = await baselined(server);
  const relay = await relayTo(server);
  const account = { port: relay.port };
  relay.refuse(true);
  await server.deliver(mail("meanwhile"));
  await expect(follow(server, { account })).rejects.toMatchObject({ code: "closed" });

  const run = await follow(server, { account, store });
  expect(await run.event("disconnected", 2)).toMatchObject({ error: { code: "closed" }, retryInMs: 400 });
  const earlier = { uid: 1, uidValidity: run.ledger.uidValidity };
  await expect(run.follower.fetch(earlier, 4)).rejects.toMatchObject({ code: "closed" });
  relay.refuse(false);
  expect(await run.subjects(1)).toEqual(["meanwhile"]);
  expect(`${await run.follower.fetch(earlier, 4)}`).toBe("From");
});

test("it waits only so long for a mute server", async () => {
  const quirks = {};
  const server = await scriptedServer(quirks);
  const store = await baselined(server);
  quirks.mute = true;
  const run = await follow(server, { store, startWaitMs: 50, account: { timeoutMs: 600_000 } });
  expect(run.events).toMatchObject([{ kind: "disconnected", error: { code: "timeout" } }]);
});

test("a server that is only slow is used when it answers", async () => {
  const server = await imapServer();
  const store = await baselined(server);
  await server.deliver(mail("waiting"));
  const slow = Promise.withResolvers();
  const run = await follow(server, { store, startWaitMs: 50, account: { credentials: () => slow.promise } });
  slow.resolve({ password: server.password });
  expect(await run.subjects(1)).toEqual(["waiting"]);
});

test("a token endpoint that cannot be reached is an outage, and is tried again soon", async () => {
  const server = await imapServer();
  const store = await baselined(server);
  const closed = await startImap();
  await closed.close();
  const credentials = vi.fn(async () => ({ password: server.password }));
  credentials.mockImplementationOnce(() =>
    fetch(`http://127.0.0.1:${closed.port}/token`).catch((cause) => {
      throw new Error("The OAuth server cannot be reached", { cause });
    }),
  );
  const run = await follow(server, { store, account: { credentials } });
  expect(await run.event("disconnected")).toMatchObject({ error: { code: "credentials" }, retryInMs: 200 });
  await run.event("connected");
});

test.each([
  ["login", { credentials: async () => ({ password: "not the one" }) }],
  ["credentials", { credentials: () => Promise.reject(new Error("sign in again")) }],
  ["no-folder", { folder: "Missing" }],
  ["certificate", { ca: undefined }],
])("a start with a baseline still fails on %s", async (code, account) => {
  const server = await imapServer();
  const store = await baselined(server);
  await expect(follow(server, { store, account, startWaitMs: 60_000 })).rejects.toMatchObject({ code });
});
