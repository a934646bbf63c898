import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspect } from "node:util";
import { scratchDirectory } from "@mail/testkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { createCredentials, login, oauthSchema } from "../src/index.ts";
import { redirectAfterConsent, startOAuthServer } from "./oauth-server.ts";

afterEach(() => vi.useRealTimers());

const passMinutes = (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const APP_ONLY = { flow: "client-credentials", tenant: "example.com", clientSecret: "right-secret" };

async function setUp(settings = {}, keyPairName = undefined) {
  const server = await startOAuthServer(keyPairName);
  const oauth = oauthSchema.parse({ provider: "microsoft", clientId: "app", ...server.endpoints, ...settings });
  const place = { address: "agent@example.com", tokenFile: join(scratchDirectory(), "new", "token.json") };
  const seen = new Set();
  return {
    server,
    seen,
    tokenFile: place.tokenFile,
    signIn: (options) => login(oauth, { ...place, onPrompt() {}, ...options }),
    start: (options) =>
      createCredentials({
        oauth,
        ...place,
        loginHelp: "Run `app login`.",
        onSecret: (secret) => seen.add(secret),
        ...options,
      }),
  };
}

test.each([
  ["tokenEndpoint", { tokenEndpoint: "http://127.0.0.1/token" }],
  ["tenant", { tenant: "../other" }],
  ["clientSecret", { flow: "pkce", clientSecret: "s" }],
  ["flow", { provider: "google", flow: "device" }],
  ["clientSecret", { clientSecret: "s" }],
  ["clientSecret", { ...APP_ONLY, clientSecret: undefined }],
  ["tenant", { ...APP_ONLY, tenant: "common" }],
  ["clientID", { clientID: "app" }],
])("the schema names %s in %j", (key, settings) => {
  const { issues } = oauthSchema.safeParse({ provider: "microsoft", clientId: "app", ...settings }).error;
  expect(issues.flatMap((issue) => issue.keys ?? issue.path)).toEqual([key]);
});

describe("login", () => {
  test("by device code waits for the person, and saves a private file", async () => {
    const { server, signIn, tokenFile } = await setUp();
    server.pendingPolls = 2;
    const onPrompt = vi.fn();
    await signIn({ onPrompt });
    expect(onPrompt.mock.calls).toEqual([[{ url: "https://example.com/device", userCode: "AB-CD" }]]);
    expect(server.requests[0].scope).toMatch(/offline_access .*IMAP.AccessAsUser.All .*SMTP.Send/);
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
    expect(statSync(dirname(tokenFile)).mode & 0o777).toBe(0o700);
    expect(readdirSync(dirname(tokenFile))).toEqual(["token.json"]);
  });

  test("by PKCE turns stray requests away, and closes its port", async () => {
    const { signIn, start } = await setUp({ provider: "google", clientSecret: "desktop" });
    const prompt = Promise.withResolvers();
    const done = signIn({ onPrompt: prompt.resolve });
    const { url } = await prompt.promise;
    expect(new URL(url).searchParams.get("scope")).toBe("https://mail.google.com/");
    const redirect = redirectAfterConsent(url);
    expect((await fetch(new URL("/?state=other&code=x", redirect))).status).toBe(404);
    expect(await (await fetch(redirect)).text()).toContain("close this page");
    await done;
    expect(await start()()).toEqual({ accessToken: "access-2" });
    await expect(fetch(redirect)).rejects.toThrow();
  });

  test("by PKCE at Microsoft comes back to localhost, and asks for its mail scopes", async () => {
    const { signIn, start, server } = await setUp({ flow: "pkce" });
    const prompt = Promise.withResolvers();
    const done = signIn({ onPrompt: prompt.resolve });
    const { url } = await prompt.promise;
    const asked = Object.fromEntries(new URL(url).searchParams);
    expect(asked).toMatchObject({ code_challenge_method: "S256", response_type: "code" });
    expect(asked.redirect_uri).toMatch(/^http:\/\/localhost:\d+\/$/);
    expect(asked.scope).toMatch(/offline_access .*IMAP.AccessAsUser.All .*SMTP.Send/);
    expect(asked.prompt).toBeUndefined();
    await fetch(redirectAfterConsent(url));
    await done;
    expect(await start()()).toEqual({ accessToken: "access-2" });
    expect(server.requests.at(-1).scope).toBe(asked.scope);
  });

  test("says so when the person refuses", async () => {
    const { signIn, tokenFile } = await setUp({ provider: "google" });
    const onPrompt = ({ url }) => fetch(`${redirectAfterConsent(url)}&error=access_denied`);
    await expect(signIn({ onPrompt })).rejects.toThrow("refused the request (access_denied)");
    expect(existsSync(tokenFile)).toBe(false);
  });

  test.each(["microsoft", "google"])("to %s can be aborted", async (provider) => {
    const { signIn } = await setUp({ provider });
    const controller = new AbortController();
    const onPrompt = () => controller.abort(new Error("stopped"));
    await expect(signIn({ signal: controller.signal, onPrompt })).rejects.toThrow("stopped");
  });

  test("fails without a refresh token", async () => {
    const { server, signIn } = await setUp();
    server.intercept = () => [200, { token_type: "Bearer", access_token: "a" }];
    await expect(signIn()).rejects.toThrow("no refresh token");
  });
});

describe("credentials", () => {
  test("share one refresh, report each secret, and save the rotated token", async () => {
    const { signIn, start, seen } = await setUp();
    await signIn();
    const credentials = start();
    expect(await Promise.all([1, 2, 3, 4].map(credentials))).toEqual(Array(4).fill({ accessToken: "access-2" }));
    expect(await credentials()).toEqual({ accessToken: "access-2" });
    expect([...seen]).toEqual(["refresh-1", "access-2", "refresh-2"]);
    expect(await start()()).toEqual({ accessToken: "access-3" });
  });

  test.each([
    [3600, true, 10],
    [120, false, 1],
  ])("of %i seconds (rotating: %s) are renewed after %i minutes", async (lifetime, rotates, minutes) => {
    const { server, signIn, start } = await setUp();
    Object.assign(server, { lifetime, rotates });
    await signIn();
    const credentials = start();
    for (const accessToken of ["access-2", "access-3", "access-4"]) {
      expect(await credentials()).toEqual({ accessToken });
      passMinutes(minutes);
    }
  });

  test("are renewed in time after the clock was set back", async () => {
    const { signIn, start } = await setUp();
    await signIn();
    vi.useFakeTimers({ toFake: ["Date", "performance"] });
    const credentials = start();
    await credentials();
    passMinutes(-24 * 60);
    vi.advanceTimersByTime(10 * 60_000);
    expect(await credentials()).toEqual({ accessToken: "access-3" });
  });

  test("outlast an outage until they expire", async () => {
    const { server, signIn, start } = await setUp();
    await signIn();
    const credentials = start();
    await credentials();
    server.intercept = () => [503, {}];
    passMinutes(30);
    expect(await credentials()).toEqual({ accessToken: "access-2" });
    passMinutes(30);
    await expect(credentials()).rejects.toMatchObject({ code: "unavailable" });
  });

  test("that were revoked name the login command, and work again after it", async () => {
    const { server, signIn, start } = await setUp();
    await signIn();
    const credentials = start();
    await credentials();
    server.valid.clear();
    passMinutes(10);
    const error = await failureOf(credentials());
    expect(error.code).toBe("login-needed");
    expect(error.message).toContain("(invalid_grant: [redacted] was revoked). Run `app login`");
    expect(inspect(error, { depth: null })).not.toContain("refresh-2");
    await signIn();
    expect(await credentials()).toEqual({ accessToken: "access-4" });
  });

  test("keep a login that lands during a refresh", async () => {
    const { server, signIn, start } = await setUp();
    await signIn();
    server.intercept = () => {
      server.intercept = undefined;
      return signIn();
    };
    const credentials = start();
    await credentials();
    await credentials();
    expect(server.requests.at(-1).refresh_token).toBe("refresh-2");
  });

  test("name the login command when the file is missing, another mailbox's or damaged", async () => {
    const { signIn, start, tokenFile } = await setUp();
    await expect(start()()).rejects.toThrow(/no saved OAuth token.*app login/);
    await signIn();
    await expect(start({ address: "other@example.com" })()).rejects.toThrow(/another address.*app login/);
    writeFileSync(tokenFile, "refresh-1");
    const error = await failureOf(start()());
    expect(error.message).toMatch(/damaged.*app login/);
    expect(inspect(error, { depth: null })).not.toContain("refresh-1");
  });

  test("of an application need no login and no file", async () => {
    const { server, signIn, start, seen, tokenFile } = await setUp(APP_ONLY);
    await signIn();
    expect(await start()()).toEqual({ accessToken: "access-1" });
    expect(server.requests).toMatchObject([{ scope: "https://outlook.office365.com/.default" }]);
    expect([...seen]).toEqual(["right-secret", "access-1"]);
    expect(existsSync(tokenFile)).toBe(false);
  });

  test.each([
    ["invalid_client", undefined, undefined],
    ["no usable answer", () => [200, { access_token: "hunter2" }], undefined],
    ["cannot be reached (DEPTH_ZERO_SELF_SIGNED_CERT)", undefined, "untrusted"],
  ])("fail with %j and no secret", async (message, intercept, keyPairName) => {
    const { server, start } = await setUp({ ...APP_ONLY, clientSecret: "hunter2" }, keyPairName);
    server.intercept = intercept;
    const error = await failureOf(start()());
    expect(error.message).toContain(message);
    expect(inspect(error, { depth: null })).not.toContain("hunter2");
  });
});
