import { spawnSync } from "node:child_process";
import fs, { existsSync, mkdirSync, readFileSync, rmdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import lockfile from "proper-lockfile";
import { expect, onTestFinished, test, vi } from "vitest";
import { newFolder, openIn, startOwner } from "./harness.ts";

const UNSHARE = ["unshare", "--net", "--pid", "--fork", "--kill-child"];
const canUnshare = spawnSync(UNSHARE[0], [...UNSHARE.slice(1), "true"]).status === 0;

/** A lock that is dated ahead never goes stale, so only a start that does not wait for that can succeed. */
function keepFresh(directory) {
  const tomorrow = new Date(Date.now() + 86_400_000);
  utimesSync(`${directory}.lock`, tomorrow, tomorrow);
}

test("a second owner is refused, in this process or another, until the first closes", async () => {
  const directory = newFolder();
  const first = await openIn(directory);
  const message = expect.stringContaining(`${directory} is in use`);
  await expect(openIn(directory)).rejects.toMatchObject({ code: "STATE_LOCKED", message });
  expect(await startOwner([directory]).said).toBe("STATE_LOCKED");
  await first.commit();
  await first.close();
  expect(existsSync(`${directory}.lock`)).toBe(false);
  await openIn(directory);
});

test("after kill -9, exactly one of several starters gets the folder", async () => {
  const directory = newFolder();
  for (let round = 0; round < 3; round++) {
    const starters = Array.from({ length: 4 }, () => startOwner([directory]));
    const said = await Promise.all(starters.map((starter) => starter.said));
    expect(said.sort()).toEqual(["STATE_LOCKED", "STATE_LOCKED", "STATE_LOCKED", "owner"]);
    await Promise.all(starters.map((starter) => starter.kill()));
    keepFresh(directory);
  }
});

test.skipIf(!canUnshare)("the lock holds across PID and network namespaces", async () => {
  const directory = newFolder();
  const other = startOwner([directory], UNSHARE);
  expect(await other.said).toBe("owner");
  await expect(openIn(directory)).rejects.toMatchObject({ code: "STATE_LOCKED" });
  await other.kill();
  await openIn(directory);
});

test("a program that uses proper-lockfile is kept out, and keeps us out", async () => {
  const directory = newFolder();
  const ours = await openIn(directory);
  await expect(lockfile.lock(directory)).rejects.toMatchObject({ code: "ELOCKED" });
  await ours.close();
  const release = await lockfile.lock(directory, { update: 1000 });
  await expect(openIn(directory)).rejects.toMatchObject({ code: "STATE_LOCKED" });
  await release();
  await openIn(directory);
});

test("the lock of such a program is waited out when it is dead", async () => {
  const directory = newFolder();
  mkdirSync(directory, { recursive: true });
  mkdirSync(`${directory}.lock`, 0o700);
  const lastHeartbeat = new Date(Date.now() - 9000);
  utimesSync(`${directory}.lock`, lastHeartbeat, lastHeartbeat);
  await openIn(directory);
  expect(Date.now() - lastHeartbeat).toBeGreaterThanOrEqual(10_000);
});

test("such a program can clear the stale lock that our kill -9 left", async () => {
  const directory = newFolder();
  const owner = startOwner([directory]);
  await owner.said;
  await owner.kill();
  utimesSync(`${directory}.lock`, 0, 0);
  const release = await lockfile.lock(directory);
  expect(await lockfile.check(directory)).toBe(true);
  await release();
});

test("once the lock is lost nothing is written, and the new owner's lock stays", async () => {
  const directory = newFolder();
  const onLockLost = vi.fn();
  const file = await openIn(directory, { onLockLost });
  rmdirSync(`${directory}.lock`);
  mkdirSync(`${directory}.lock`);
  await expect(file.commit()).rejects.toMatchObject({ code: "STATE_LOCK_LOST" });
  await expect(file.commit()).rejects.toMatchObject({ code: "STATE_LOCK_LOST" });
  await file.close();
  expect(onLockLost).toHaveBeenCalledOnce();
  expect([existsSync(file.path), existsSync(`${directory}.lock`)]).toEqual([false, true]);
});

test("the lock of a dead program is cleared although the clock was set back since", async () => {
  const directory = newFolder();
  mkdirSync(directory, { recursive: true });
  mkdirSync(`${directory}.lock`, 0o700);
  keepFresh(directory);
  await (await openIn(directory)).commit();
  await expect(lockfile.lock(directory)).rejects.toMatchObject({ code: "ELOCKED" });
});

/** Makes the lock's own writes fail, as on a read-only disk, until `disk.isReadOnly` is false. */
function breakableDisk() {
  const disk = { isReadOnly: false };
  const error = () => Object.assign(new Error("EROFS: read-only file system"), { code: "EROFS" });
  for (const name of ["utimes", "mkdir", "rmdir", "rmdirSync"]) {
    const original = fs[name];
    const spy = vi.spyOn(fs, name).mockImplementation((...args) => {
      if (!disk.isReadOnly) return original(...args);
      if (name.endsWith("Sync")) throw error();
      return args.at(-1)(error());
    });
    onTestFinished(() => spy.mockRestore());
  }
  return disk;
}

test("a lock that lapsed on a read-only disk is taken again, and commits wait for that", async () => {
  const directory = newFolder();
  const disk = breakableDisk();
  const events = { onLockLost: vi.fn(), onWriteError: vi.fn() };
  const file = await openIn(directory, events);
  await file.commit();
  disk.isReadOnly = true;
  await vi.waitUntil(() => events.onWriteError.mock.calls.length > 0, 60_000);
  file.state.count = 1;
  const landed = vi.fn();
  const waiting = file.commit().then(landed);
  await vi.waitUntil(() => events.onWriteError.mock.calls.length > 2, 60_000);
  expect(landed).not.toHaveBeenCalled();
  expect(await startOwner([directory]).said).toBe("STATE_LOCKED");

  disk.isReadOnly = false;
  await waiting;
  expect(JSON.parse(readFileSync(file.path, "utf8")).count).toBe(1);
  expect(events.onLockLost).not.toHaveBeenCalled();
  await expect(lockfile.lock(directory)).rejects.toMatchObject({ code: "ELOCKED" });
});

test("a lock that was removed is taken again with no commit, and no state is written for that", async () => {
  const directory = newFolder();
  const file = await openIn(directory);
  rmdirSync(`${directory}.lock`);
  await vi.waitUntil(() => existsSync(`${directory}.lock`), 60_000);
  expect(existsSync(file.path)).toBe(false);
  await file.commit();
});

test("the folder is lost when another owner has come, changed the state and gone", async () => {
  const directory = newFolder();
  const onLockLost = vi.fn();
  const file = await openIn(directory, { onLockLost });
  await file.commit();
  rmdirSync(`${directory}.lock`);
  writeFileSync(file.path, '{"version":1,"count":9}');
  await expect(file.commit()).rejects.toMatchObject({ code: "STATE_LOCK_LOST" });
  expect(onLockLost).toHaveBeenCalledOnce();
  expect(JSON.parse(readFileSync(file.path, "utf8")).count).toBe(9);
});

test("the folder is lost to a process that came after the lock file was deleted", async () => {
  const directory = newFolder();
  const onLockLost = vi.fn();
  await openIn(directory, { onLockLost });
  rmSync(`${directory}/owner.lock`);
  expect(await startOwner([directory]).said).toBe("owner");
  await vi.waitUntil(() => onLockLost.mock.calls.length > 0, 60_000);
  expect(await startOwner([directory]).said).toBe("STATE_LOCKED");
});
