import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory, startModel, testCertificates, waitUntil } from "@mail/testkit";
import { expect, onTestFinished, test } from "vitest";
import { findUserModel } from "../src/user-model.ts";

const MAIN = join(import.meta.dirname, "..", "src", "main.ts");

/** The sandbox without a terminal. Its home and its temporary files are in one folder, which must stay empty. */
function startSandbox(env = {}) {
  const folder = scratchDirectory();
  const child = spawn(process.execPath, [MAIN], {
    env: { PATH: process.env.PATH, HOME: folder, QWEN_HOME: folder, TMPDIR: folder, ...env },
  });
  onTestFinished(() => child.kill());
  const sandbox = { child, output: "", leftovers: () => readdirSync(folder), exited: once(child, "close") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      sandbox.output += text;
    });
  }
  return sandbox;
}

test("without a terminal, the labelled stand-in asks for permission and mails a patch", async () => {
  const sandbox = startSandbox();
  expect(await sandbox.exited, sandbox.output).toEqual([0, null]);
  expect(sandbox.output).toMatch(
    /Permission required.*\/approve.*Scripted stand-in.*Branch: mail\/fix-the-typo.*\.patch.*-Helo.*\+Hello/s,
  );
  expect(sandbox.leftovers()).toEqual([]);
});

test("the model of the environment is asked, and a signal leaves nothing behind", async () => {
  const model = await startModel(() => new Promise(() => {}));
  onTestFinished(() => model.close());
  const sandbox = startSandbox(model.env);
  const request = await waitUntil(() => model.requests[0], 100_000);
  expect(request.model).toBe(model.env.OPENAI_MODEL);

  sandbox.child.kill("SIGINT");
  expect(await sandbox.exited).toEqual([130, null]);
  expect(sandbox.output).toContain(`Model: ${model.env.OPENAI_MODEL}`);
  expect(sandbox.output).not.toMatch(/stand-in/i);
  // Only the agent's death ends its request.
  await expect.poll(() => request.signal.aborted).toBe(true);
  expect(sandbox.leftovers()).toEqual([]);
});

test("the user's proxy and CA reach the host, and their other variables do not", async () => {
  const { ca, untrusted } = await testCertificates();
  const userCa = join(scratchDirectory(), "ca.pem");
  writeFileSync(userCa, untrusted.cert);
  const passed = { GEMINI_API_KEY: "key", GEMINI_MODEL: "model", https_proxy: "http://proxy.invalid", NO_PROXY: "a" };

  const { authType, env } = await findUserModel({ ...passed, NODE_EXTRA_CA_CERTS: userCa, GITHUB_TOKEN: "token" });
  expect(authType).toBe("gemini");
  expect(env).toEqual({ ...passed, NODE_EXTRA_CA_CERTS: expect.any(String) });
  expect(readFileSync(env.NODE_EXTRA_CA_CERTS, "utf8")).toBe(`${ca}\n${untrusted.cert}`);
});

test("a key alone configures no model", async () => {
  expect(await findUserModel({ OPENAI_API_KEY: "key" })).toBeUndefined();
});
