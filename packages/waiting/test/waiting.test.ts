import { getEventListeners } from "node:events";
import { setImmediate as settle } from "node:timers/promises";
import { expect, test } from "vitest";
import { atMost, Serial, unlessAborted } from "../src/index.ts";

const endless = () => new Promise(() => {});

test("unlessAborted passes on a result or an error, and leaves no listener", async () => {
  const { signal } = new AbortController();
  expect(await unlessAborted(Promise.resolve(7), signal)).toBe(7);
  await expect(unlessAborted(Promise.reject(new Error("failed")), signal)).rejects.toThrow("failed");
  await settle();
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("unlessAborted rejects with the reason, also when the signal had aborted before", async () => {
  const controller = new AbortController();
  const waiting = unlessAborted(endless(), controller.signal);
  controller.abort("stop");
  await expect(waiting).rejects.toBe("stop");
  await expect(unlessAborted(Promise.reject(new Error("too late")), controller.signal)).rejects.toBe("stop");
});

test("atMost ends with the work or with the time, whichever is first", async () => {
  await expect(atMost(1, endless())).resolves.toBe("time-up");
  await expect(atMost(2 ** 30, Promise.resolve())).resolves.toBe("done");
  await expect(atMost(2 ** 30, Promise.reject(new Error("failed")))).rejects.toThrow("failed");
});

test("Serial holds back only the jobs of the same key, and goes on after a failure", async () => {
  const serial = new Serial();
  const started = [];
  const first = Promise.withResolvers();
  const failing = serial.run("a", () => first.promise);
  const second = serial.run("a", async () => started.push("a"));
  await serial.run("b", async () => started.push("b"));
  expect(started).toEqual(["b"]);
  first.reject(new Error("failed"));
  await expect(failing).rejects.toThrow("failed");
  await second;
  expect(started).toEqual(["b", "a"]);
});
