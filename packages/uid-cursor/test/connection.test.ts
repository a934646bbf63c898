import dns from "node:dns";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { startImap, testCertificates, waitUntil } from "@mail/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { ImapError, probeFolder } from "../src/index.ts";
import { Reconnects } from "../src/reconnects.ts";
import { scriptedServer } from "./scripted-server.ts";
import { accountOf, follow, imapServer, mail, memoryStore, relayTo } from "./support.ts";

const failureOf = async (server, account) => probeFolder(await accountOf(server, account)).catch((error) => error);

test("a server with no STARTTLS never gets the password", async () => {
  const server = await imapServer({ tls: "none" });
  expect(await failureOf(server, { secure: false })).toMatchObject({ code: "no-starttls" });
  expect(server.commands).toEqual(["1 CAPABILITY"]);
});

test.each([
  ["implicit", "wrongName"],
  ["implicit", "untrusted"],
  ["starttls", "wrongName"],
  ["starttls", "untrusted"],
])("%s TLS with the certificate %s never gets the password", async (tls, which) => {
  const server = await imapServer({ tls, certificate: (await testCertificates())[which] });
  vi.stubEnv("NODE_TLS_REJECT_UNAUTHORIZED", "0");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await failureOf(server, { secure: tls === "implicit" })).toMatchObject({ code: "certificate" });
  expect(server.commands.filter((line) => !/CAPABILITY|STARTTLS/.test(line))).toEqual([]);
});

test("names a failed look-up", async () => {
  const server = await scriptedServer();
  const notFound = Object.assign(new Error("getaddrinfo ENOTFOUND"), { code: "ENOTFOUND" });
  const lookup = vi.spyOn(dns, "lookup").mockImplementation((_host, _options, done) => setImmediate(done, notFound));
  onTestFinished(() => lookup.mockRestore());
  expect(await failureOf(server)).toMatchObject({ code: "dns", cause: { code: "ENOTFOUND" } });
});

test("names a refused connection, a mute server and a port with no TLS", async () => {
  const closed = await startImap();
  await closed.close();
  expect((await failureOf(closed)).code).toBe("refused");
  expect((await failureOf(await scriptedServer({ mute: true }), { timeoutMs: 300 })).code).toBe("timeout");
  expect((await failureOf(await imapServer({ tls: "starttls" }))).code).toBe("tls");
});

const SECRET = 'Zq7"xK\\9-vW3pLm';
test.each([
  ["as sent", (command) => `NO rejected: ${command}`],
  ["in part", () => `BAD near ${SECRET.slice(7).toUpperCase()}`],
  ["in base64", () => `NO ${Buffer.from(`\0agent\0${SECRET}`).toString("base64")}`],
  ["in a BYE", (command) => `BYE ${command}`],
])("an error holds no password that the server echoes %s", async (_, echo) => {
  const server = await scriptedServer({ intercept: echo });
  const error = await failureOf(server, { credentials: async () => ({ password: SECRET }) });
  expect(error.message).toContain("left out");
  expect(inspect(error, { depth: 9, showHidden: true })).not.toMatch(/vW3pLm|Zq7|AGFnZW50/i);
});

test("keeps a server's advice, and tells an outage from a rejected login", async () => {
  const refusing = async (answer) => failureOf(await scriptedServer({ intercept: () => answer }));
  expect((await refusing("NO [ALERT] Application-specific password required")).message).toContain("Application-spec");
  expect((await refusing("NO [UNAVAILABLE] Try later")).code).toBe("server");
  const intercept = (command) =>
    command.startsWith("LOGIN") ? undefined : "BAD User is authenticated but not connected.";
  expect((await failureOf(await scriptedServer({ intercept }))).code).toBe("login");
});

test("asks for a fresh token at each connect", async () => {
  let issued = 0;
  const server = await imapServer({ accessToken: (token) => token === `token-${issued}` });
  const run = await follow(server, { account: { credentials: async () => ({ accessToken: `token-${++issued}` }) } });
  await server.cutConnections();
  await run.event("connected", 2);
  expect(server.logins).toEqual(["token-1", "token-2"]);
});

test.each([
  ["login", "the login was rejected", async () => ({ password: "revoked" })],
  ["credentials", "the vault is locked", () => Promise.reject(new Error("the vault is locked", { cause: SECRET }))],
])("waits a minute after a failure of the %s while running", async (code, text, later) => {
  const server = await imapServer();
  const credentials = vi.fn(later).mockResolvedValueOnce({ password: server.password });
  const run = await follow(server, { account: { credentials } });
  await server.cutConnections();
  const { error, retryInMs } = await run.event("disconnected", 2);
  expect([error.code, retryInMs]).toEqual([code, 60_000]);
  expect(error.message).toContain(text);
  expect(inspect(error)).not.toContain("vW3pLm");
  run.follower.recall({ uid: 1, uidValidity: "1" }, "does not hurry the login");
  await sleep(500);
  expect(credentials).toHaveBeenCalledTimes(2);
});

test("backoff is capped, and slows down for a server that hangs up after each login", async () => {
  const delays = (next) => Array.from({ length: 20 }, next);
  const backoff = new Reconnects();
  const rejected = new ImapError("login", await accountOf({}), "");
  expect(delays(() => backoff.delayAfter(rejected)).at(-1)).toBe(30 * 60_000);
  const afterConnection = (lastedMs) => () => {
    backoff.connectionEnded(lastedMs, false);
    return backoff.delayAfter(new Error("cut"));
  };
  const flapping = delays(afterConnection(10));
  expect([flapping[0], flapping[7], flapping[19]]).toEqual([200, 200, 30_000]);
  expect(new Set(delays(afterConnection(60_000)))).toEqual(new Set([200]));
});

test("a stop on a dead link saves the cursor, and nothing follows it", async () => {
  const server = await scriptedServer();
  const relay = await relayTo(server);
  const run = await follow(server, { account: { port: relay.port } });
  server.deliver(mail("junk"));
  await waitUntil(() => run.screened.length);
  relay.freeze();
  run.follower.stop();
  expect(run.store.disk.lastUid).toBe(1);
  server.deliver(mail("late"));
  await sleep(600);
  expect(run.events.map(({ kind }) => kind)).toEqual(["baseline", "connected"]);
  expect(server.commands.filter((command) => command.startsWith("LOGIN"))).toHaveLength(1);
});

test("does not start when the baseline cannot be saved, or on a senseless interval", async () => {
  const server = await scriptedServer();
  const store = { ...memoryStore(), commit: () => Promise.reject(new Error("closed")) };
  await expect(follow(server, { store })).rejects.toThrow("closed");
  await expect(follow(server, { pollInterval: 0 })).rejects.toThrow("pollInterval");
});
