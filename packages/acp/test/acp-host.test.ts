import { join } from "node:path";
import { waitUntil } from "@mail/testkit";
import { openSession } from "@mail/testkit/host-contract";
import { expect, it, onTestFinished } from "vitest";
import { AcpHost } from "../src/index.ts";

const workspace = import.meta.dirname;
const SMALL_AGENT = { command: process.execPath, args: [join(workspace, "small-agent.ts")] };

function hostWith(options = {}) {
  const host = new AcpHost({ agent: SMALL_AGENT, ...options });
  onTestFinished(() => host.close());
  return host;
}

function isRunning({ session }) {
  try {
    return process.kill(Number(session.id.replace("pid-", "")), 0);
  } catch {
    return false;
  }
}

const refusedWith = (words) => ({ cause: { kind: "refused", reason: expect.stringContaining(words) } });

it("makes no events of a replayed history", async () => {
  const driven = await openSession(hostWith(), { workspace, resume: "earlier" });

  await driven.run("New words");

  expect(driven.texts()).toEqual(["[New words]"]);
});

it("tells an agent that takes no images that there were some", async () => {
  const driven = await openSession(hostWith(), { workspace });

  await driven.session.run({ text: "See", images: [{ mimeType: "image/png", base64: "" }] }, AbortSignal.any([]));

  expect(driven.texts()).toEqual(["[See][The mail has images that you cannot see.]"]);
});

it("ends the process when it has no session, starts another on demand, and ends that on close", async () => {
  const host = hostWith({ idleMilliseconds: 1 });
  const first = await openSession(host, { workspace });
  expect(await first.run("Hello")).toEqual({ kind: "done" });

  await first.session.close();
  await waitUntil(() => !isRunning(first));
  const second = await openSession(host, { workspace });
  expect(isRunning(second)).toBe(true);

  await host.close();
  expect(isRunning(second)).toBe(false);
});

it("takes guests only when it is told that the agent is confined", async () => {
  const guest = { workspace, rights: "guest" };

  await expect(openSession(hostWith(), guest)).rejects.toMatchObject(refusedWith("operators only"));
  expect(isRunning(await openSession(hostWith({ confined: true }), guest))).toBe(true);
});

it.each([
  ["ENOENT", { agent: { command: join(workspace, "no-such-agent") } }],
  ["code 3", { agent: { command: process.execPath, args: ["-e", "process.exit(3)"] } }],
  ["No key", { agent: () => Promise.reject(new Error("No key")) }],
  ["set_mode", { mode: "careful" }],
  ["Too many tools", { dialect: { whyRefused: async () => "Too many tools" } }],
])("refuses with the cause %s", async (cause, options) => {
  const host = hostWith(options);

  for (const _attempt of [1, 2])
    await expect(openSession(host, { workspace })).rejects.toMatchObject(refusedWith(cause));
});
