import { execFileSync } from "node:child_process";
import { expect, it, onTestFinished, vi } from "vitest";
import { collectWhileBusy } from "../src/host/collector.ts";

const COLLECTOR = new URL("../src/host/collector.ts", import.meta.url).href;

/** The most MiB of buffers, dead or alive, in a fresh process that always needs the latest eight. */
function peakOfBuffers(nodeFlags, isWatched) {
  const script = `
    import { setTimeout as sleep } from "node:timers/promises";
    import { collectWhileBusy } from "${COLLECTOR}";
    const needed = [];
    let peak = 0;
    for (let step = 0; step < 200; step++) {
      if (${isWatched}) collectWhileBusy();
      needed[step % 8] = Buffer.alloc(2 ** 20);
      peak = Math.max(peak, process.memoryUsage().arrayBuffers / 2 ** 20);
      await sleep(5);
    }
    console.log(String(peak));`;
  return Number(execFileSync(process.execPath, [...nodeFlags, "--input-type=module", "--eval", script]));
}

it.each([[["--expose-gc"]], [[]]])("keeps garbage from piling up in a process started with %j", (flags) => {
  expect(peakOfBuffers(flags, true)).toBeLessThan(0.75 * peakOfBuffers(flags, false));
});

it("leaves no timer running once the mail has stopped, though the host goes on making garbage", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  collectWhileBusy();
  collectWhileBusy();
  expect(vi.getTimerCount()).toBe(1);
  for (let step = 0; step < 20; step++) {
    Buffer.alloc(5 * 2 ** 20);
    vi.advanceTimersByTime(100);
  }
  expect(vi.getTimerCount()).toBe(0);
});
