import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { scratchDirectory } from "@mail/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { createCredentials, findProvider, readPassword } from "../src/index.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

function fileWith(content) {
  const path = join(scratchDirectory(), "password");
  writeFileSync(path, content);
  return path;
}

test.each(["pä ss ", "pä ss \n", "pä ss \r\n\r\n", "\uFEFFpä ss \r\n", "pä ss \nlogin: agent\n"])(
  "%j gives the same password from every source",
  async (content) => {
    const path = fileWith(content);
    expect(await readPassword({ password: content })).toBe("pä ss ");
    expect(await readPassword({ passwordFile: path })).toBe("pä ss ");
    expect(await readPassword({ passwordCommand: `cat '${path}'` })).toBe("pä ss ");
  },
);

test("~ is the home folder", async () => {
  vi.stubEnv("HOME", join(fileWith("at-home"), ".."));
  expect(await readPassword({ passwordFile: "~/password" })).toBe("at-home");
});

test("a command that reads its input does not hang", async () => {
  expect(await readPassword({ passwordCommand: "cat; echo done" })).toBe("done");
});

test.each([
  [/No password is set/, {}],
  [/cannot be read \(ENOENT\)/, { passwordFile: join(scratchDirectory(), "missing") }],
  [/not a regular file/, { passwordFile: scratchDirectory() }],
  [/nothing on its first line/, { passwordFile: fileWith("\nhunter2") }],
  [/not UTF-8/, { passwordFile: fileWith(Buffer.from("\uFEFFhunter2", "utf16le")) }],
  [/larger than/, { passwordFile: fileWith("hunter2".repeat(10_000)) }],
  [/exit code 3/, { passwordCommand: "echo hunter2; echo hunter2 >&2; exit 3" }],
  [/not found/, { passwordCommand: "no-such-program-hunter2" }],
  [/printed more than/, { passwordCommand: "yes hunter2" }],
  [/nothing on its first line/, { passwordCommand: "echo hunter2 >&2" }],
])("an error says %s, and never the secret", async (message, source) => {
  const error = await readPassword(source).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(inspect(error, { depth: null })).not.toContain("hunter2");
});

test("a command that hangs is ended", async () => {
  vi.useFakeTimers();
  const outcome = readPassword({ passwordCommand: "exec sleep 600" });
  vi.advanceTimersByTime(30_000);
  await expect(outcome).rejects.toThrow("did not finish within 30 seconds");
});

test("logins within a minute share one run of the command", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const runs = fileWith("");
  const seen = new Set();
  const credentials = createCredentials({
    passwordCommand: `printf x >> '${runs}'; cat '${runs}'`,
    onSecret: (secret) => seen.add(secret),
  });
  expect(await Promise.all([1, 2, 3, 4].map(credentials))).toEqual(Array(4).fill({ password: "x" }));
  await credentials();
  expect(readFileSync(runs, "utf8")).toBe("x");
  vi.advanceTimersByTime(60_000);
  expect(await credentials()).toEqual({ password: "xx" });
  expect([...seen]).toEqual(["x", "xx"]);
});

test("a password file is read at each login, also after a failure", async () => {
  const passwordFile = fileWith("");
  const credentials = createCredentials({ passwordFile, onSecret() {} });
  await expect(credentials()).rejects.toThrow("nothing on its first line");
  for (const password of ["first", "second"]) {
    writeFileSync(passwordFile, password);
    expect(await credentials()).toEqual({ password });
  }
});

test.each([
  ["gmail", "abcd efgh ijkl mnop", "abcdefghijklmnop"],
  ["yahoo", "abcd\u00a0efgh\u00a0ijkl\u00a0mnop ", "abcdefghijklmnop"],
  ["fastmail", "a2c4 e6g8 ijkl mnop", "a2c4e6g8ijklmnop"],
  ["gmail", "correct horse battery", "correct horse battery"],
  ["icloud", "abcd-efgh-ijkl-mnop", "abcd-efgh-ijkl-mnop"],
  ["unknown", "blue fish swim fast", "blue fish swim fast"],
])("at %s, %j logs in as %j from every source", async (id, written, password) => {
  const path = fileWith(`${written}\n`);
  for (const source of [{ password: written }, { passwordFile: path }, { passwordCommand: `cat '${path}'` }]) {
    const credentials = createCredentials({ ...source, provider: findProvider({ id }), onSecret() {} });
    expect(await credentials()).toEqual({ password });
  }
});
