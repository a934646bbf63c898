import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory, waitUntil } from "@mail/testkit";
import { expect, test } from "vitest";
import { makeThread, NAME, read, setupOf, sh } from "./support.ts";

/** A process that was killed may linger as a zombie where nothing reaps orphans. */
const hasEnded = (pid) => /^\s*(?:Z.*)?$/.test(sh("/", `ps -o stat= -p ${pid} || true`));
const waitForPid = (file) => waitUntil(() => existsSync(file) && read(file).trim());

test("runs once for each worktree, in the opened folder, and only on the owner's commit", async () => {
  const log = join(scratchDirectory(), "log");
  const setup = setupOf(`sh install.sh >> '${log}'`);
  const thread = await makeThread({ "app/install.sh": "echo owner\n" }, { folder: "app", setup });
  await thread.turn("echo 'echo agent' > app/install.sh");
  await thread.prepare();
  await thread.remove();
  await thread.prepare();
  expect([read(log), read(thread.worktree, "app/install.sh")]).toEqual(["owner\nowner\n", "echo agent\n"]);
});

test("what it leaves behind is no part of the patch, even when the agent commits everything", async () => {
  const setup = setupOf("echo changed > a.txt; mkdir deps; echo x > deps/x; echo y > deps/y");
  const thread = await makeThread(undefined, { setup });
  expect(await thread.turn("cat deps/x")).toEqual({ kind: "unchanged", leftOut: [] });
  await thread.turn("echo mine > deps/y; git add -A; git commit -qm Everything");
  expect(thread.changedPaths()).toEqual(["deps/y"]);
  expect(read(thread.worktree, "deps/x")).toBe("x\n");
});

test("a failure gives the last lines, and the next call starts clean at the newest commit", async () => {
  const script = "mkdir ignored; touch junk; echo bad > a.txt; seq 100000; echo broken >&2; exit 3";
  const thread = await makeThread({ "a.txt": "one\n", ".gitignore": "ignored\n" });
  const { kind, output } = await thread.prepare({ setup: setupOf(script) });
  expect(kind).toBe("setup-failed");
  expect(output).toMatch(/^(\d+\n){28}100000\nbroken\n\(ended with exit status 3\)$/);

  sh(thread.root, "touch fix; git add fix; git commit -qm Fix");
  const setup = setupOf("test ! -e junk && test ! -e ignored && test -e fix && grep one a.txt");
  expect(await thread.prepare({ setup })).toMatchObject({ kind: "ready", created: true });
});

test("the time limit ends it", async () => {
  const thread = await makeThread();
  const prepared = await thread.prepare({ setup: { ...setupOf("sleep 600"), timeoutMilliseconds: 50 } });
  expect(prepared).toEqual({ kind: "setup-failed", output: "(stopped after 0.05 seconds)" });
});

test("a signal kills its whole process group", async () => {
  const pidFile = join(scratchDirectory(), "pid");
  const thread = await makeThread();
  const controller = new AbortController();
  const setup = setupOf(`sleep 600 & echo $! > '${pidFile}'; wait`);
  const preparing = thread.prepare({ setup, signal: controller.signal });
  const pid = await waitForPid(pidFile);
  controller.abort(new Error("stopping"));
  await expect(preparing).rejects.toThrow("stopping");
  await waitUntil(() => hasEnded(pid));
});

test("it does not outlive a kill -9 of the caller, and the next call sets up again", async () => {
  const pidFile = join(scratchDirectory(), "pid");
  const thread = await makeThread();
  const setup = setupOf(`touch junk; sleep 600 & echo $! > '${pidFile}'; wait`);
  const program = `
    import { prepareWorktree } from ${JSON.stringify(new URL("../src/index.ts", import.meta.url))};
    await prepareWorktree(...${JSON.stringify([thread.repository, { name: NAME, worktree: thread.worktree, setup }])});`;
  const caller = spawn(process.execPath, ["--input-type=module", "-e", program], { stdio: "inherit" });
  const pid = await waitForPid(pidFile);
  caller.kill("SIGKILL");
  await waitUntil(() => hasEnded(pid));
  expect(await thread.prepare({ setup: setupOf("test ! -e junk") })).toMatchObject({ kind: "ready", created: true });
});
