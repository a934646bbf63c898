import { existsSync, fstatSync, mkdirSync, readFileSync, rmdirSync } from "node:fs";
import { open } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { GroupCommit } from "../src/group-commit.ts";
import { readStateFile } from "../src/index.ts";
import { serialize } from "../src/serialize.ts";
import { newFolder, openIn, schema, startOwner } from "./harness.ts";

const onDisk = (file) => JSON.parse(readFileSync(file.path, "utf8"));

/** Puts `replacement(handle, original)` in place of a method of every open file. */
async function intercept(method, replacement) {
  const handle = await open(import.meta.filename);
  await handle.close();
  const prototype = Object.getPrototypeOf(handle);
  const original = prototype[method];
  const spy = vi.spyOn(prototype, method).mockImplementation(function (...args) {
    return replacement(this, (...changed) => original.apply(this, changed), ...args);
  });
  onTestFinished(() => spy.mockRestore());
}

test("new folders are synced; concurrent commits share a sync of the file, its rename and a sync of the folder", async () => {
  const directory = newFolder();
  const syncs = [];
  await intercept("sync", (handle, sync) => {
    syncs.push([fstatSync(handle.fd).isDirectory() ? "folder" : "file", existsSync(`${directory}/state.json`)]);
    return sync();
  });
  const file = await openIn(directory);
  expect(syncs.splice(0).map(([kind]) => kind)).toEqual(["folder", "folder"]);
  await Promise.all(Array.from({ length: 50 }, () => ++file.state.count && file.commit()));
  expect(syncs).toEqual([
    ["file", false],
    ["folder", true],
  ]);
  expect(onDisk(file).count).toBe(50);
});

test.each([1, 2])("when sync number %i fails, the caller waits for a whole new write", async (failing) => {
  const onWriteError = vi.fn();
  const file = await openIn(newFolder(), { onWriteError });
  let syncs = 0;
  await intercept("sync", (_, sync) => (++syncs === failing ? Promise.reject(new Error("EIO")) : sync()));
  await file.commit();
  expect(syncs).toBe(failing + 2);
  expect(onWriteError.mock.calls).toMatchObject([[{ code: "STATE_UNWRITABLE", cause: { message: "EIO" } }]]);
});

test("callers wait out a disk that cannot be written, and close ends the wait", async () => {
  const onWriteError = vi.fn();
  const file = await openIn(newFolder(), { onWriteError });
  mkdirSync(`${file.path}.tmp`);
  const landed = vi.fn();
  const waiting = file.commit().then(landed);
  await vi.waitUntil(() => onWriteError.mock.calls.length >= 2, 30_000);
  expect(landed).not.toHaveBeenCalled();
  rmdirSync(`${file.path}.tmp`);
  await waiting;

  mkdirSync(`${file.path}.tmp`);
  file.state.count = 1;
  const cutOff = file.commit().catch((error) => error.code);
  await file.close();
  expect([await cutOff, onDisk(file).count]).toEqual(["STATE_CLOSED", 0]);
});

test("close flushes what was committed, and later commits reject", async () => {
  const file = await openIn(newFolder());
  file.state.count = 7;
  await Promise.all([file.commit(), file.close(), expect(file.commit()).rejects.toThrow(/is closed/)]);
  expect(onDisk(file).count).toBe(7);
});

test.each([
  ["before the write", 1, 1],
  ["before the file's sync", 2, 1],
  ["before the rename", 3, 1],
  ["before the folder's sync", 4, 2],
])("kill -9 %s leaves a whole state that opens", async (_, step, count) => {
  const directory = newFolder();
  const first = await openIn(directory);
  first.state.count = 1;
  await Promise.all([first.commit(), first.close()]);
  expect(await startOwner([directory, step]).said).toBe("died");
  await (await openIn(directory)).commit();
  expect(await readStateFile(directory, schema)).toEqual({ version: 1, count });
});

test("under any schedule, a commit resolves only after a write that holds its change", async () => {
  const turns = async (count) => {
    for (let turn = 0; turn < count; turn++) await nextTurn();
  };
  const plans = fc.array(fc.record({ turns: fc.nat(4), fails: fc.nat(9).map((n) => n === 5) }));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(3)), plans, async (gaps, writes) => {
      let [memory, disk, running] = [0, 0, 0];
      const errors = [];
      const commits = new GroupCommit(
        async () => {
          const [snapshot, plan] = [memory, writes.pop()];
          expect(++running).toBe(1);
          await turns(plan?.turns);
          running--;
          if (plan?.fails) throw "planned";
          disk = snapshot;
        },
        (error) => errors.push(error),
      );
      const checks = [];
      for (const gap of gaps) {
        const change = ++memory;
        checks.push(commits.commit().then(() => disk >= change));
        await turns(gap);
      }
      expect(await Promise.all(checks)).not.toContain(false);
      expect(errors.filter((error) => error !== "planned")).toEqual([]);
    }),
    { seed: 2, numRuns: 60 },
  );
});

test("any state is written as its JSON, one key on each line", async () => {
  const item = fc.oneof(fc.jsonValue(), fc.constant(undefined));
  await fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.oneof(item, fc.array(item))), (state) => {
      const text = Buffer.concat(serialize(state)).toString();
      const expected = JSON.parse(JSON.stringify(state));
      expect(JSON.parse(text)).toEqual(expected);
      expect(text.trim().split("\n")).toHaveLength(Object.keys(expected).length + 2);
    }),
    { seed: 4 },
  );
});
