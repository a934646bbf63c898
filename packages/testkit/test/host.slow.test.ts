import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { spawnNode } from "../src/host-process.ts";
import {
  createHost,
  hostVersions,
  loadBuiltInEmailPlugin,
  StubBridge,
  scratchDirectory,
  startModel,
} from "../src/index.ts";

test.each(hostVersions)(
  "the %s host runs a scripted tool call, and only its turns reach the script",
  async (version) => {
    const model = await startModel(({ toolResults: [result] }) =>
      result ? { text: `Read: ${result}` } : { tool: "read_file", args: { file_path: join(host.workspace, "a.txt") } },
    );
    onTestFinished(() => model.close());
    const host = await createHost({ version, model });
    onTestFinished(() => host.close());
    writeFileSync(join(host.workspace, "a.txt"), "forty-two");

    expect(await host.run(["--prompt", "Read it"])).toEqual({
      code: 0,
      output: expect.stringMatching(/Read:.*forty-two/s),
    });
    expect(model.requests.map(({ prompt }) => prompt)).toEqual(["Read it", "Read it"]);
  },
);

test("kill reaches a child in a process group of its own", async () => {
  const child = JSON.stringify(["-e", "console.log('child up'); setTimeout(() => {}, 200_000)"]);
  const parent = `child_process.spawn(process.execPath, ${child}, { detached: true, stdio: "inherit" })`;
  const started = spawnNode(["-e", parent], scratchDirectory(), {});
  await started.waitForOutput(/child up/);
  // The child holds the output open, so this resolves only when it has died too.
  await started.kill();
  expect(await started.exited).toBeNull();
});

test("the stub bridge relays a permission, and cancels a turn", async () => {
  const bridge = new StubBridge(async ({ askPermission }) => (await askPermission()).outcome.optionId);
  const sessionId = await bridge.newSession("/workspace");
  bridge.once("permissionRequest", ({ requestId }) =>
    bridge.respondToPermission(requestId, { outcome: { outcome: "selected", optionId: "proceed_once" } }),
  );
  expect(await bridge.prompt(sessionId, "first")).toBe("proceed_once");
  const waiting = bridge.prompt(sessionId, "second");
  await bridge.cancelSession(sessionId);
  expect(await waiting).toBe("");
});

test("the built-in email plugin loads", async () => {
  expect(await loadBuiltInEmailPlugin()).toMatchObject({ channelType: "email", createChannel: expect.any(Function) });
});
