// Left alone, V8 lets a backlog's garbage grow to many times what is alive, and the process keeps that memory. Its
// limits cannot be changed once the host runs, so while mail moves we ask for collections at a pace of our own.
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const MIB = 1024 * 1024;
const CHECK_MILLISECONDS = 3;
/** The watch ends after a second without mail, whatever else the host does. */
const QUIET_CHECKS = 1000 / CHECK_MILLISECONDS;
/** A minor collection costs only what survives it, so it can be frequent. */
const YOUNG_BYTES = 4 * MIB;
/** A major one costs as much as the heap holds, so it waits for garbage in proportion. */
const OLD_SHARE = 1 / 3;
/** It pauses the process for up to a millisecond per MiB. A larger heap is left to V8, which works in small steps. */
const MAX_MAJOR_BYTES = 128 * MIB;

function measure() {
  const { used_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  return { heap, total: heap + buffers };
}

/** Qwen Code exposes it on most of its ways to start, but not on all. */
function exposeGc(): NodeJS.GCFunction {
  setFlagsFromString("--expose-gc");
  return runInNewContext("gc");
}

class Collector {
  readonly #gc = globalThis.gc ?? exposeGc();
  #afterMajor = measure();
  #afterMinor = this.#afterMajor.total;
  #quietChecks = 0;
  #timer: NodeJS.Timeout | undefined;

  watch(): void {
    this.#quietChecks = 0;
    this.#timer ??= setInterval(() => this.#check(), CHECK_MILLISECONDS).unref();
  }

  #check(): void {
    const now = measure();
    // Buffers are freed a moment after their collection, and V8 also collects by itself.
    this.#afterMinor = Math.min(this.#afterMinor, now.total);
    if (now.total < this.#afterMajor.total) this.#afterMajor = now;
    if (now.total - this.#afterMinor > YOUNG_BYTES) this.#collect(now.heap < MAX_MAJOR_BYTES);
    if (++this.#quietChecks > QUIET_CHECKS) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }

  #collect(mayBeMajor: boolean): void {
    const isMajor = mayBeMajor && this.#afterMinor - this.#afterMajor.total > OLD_SHARE * this.#afterMajor.heap;
    this.#gc({ type: isMajor ? "major" : "minor" });
    const left = measure();
    this.#afterMinor = left.total;
    if (isMajor) this.#afterMajor = left;
  }
}

/** One for all channels of the process, as they share its heap. */
let collector: Collector | undefined;

/** Call whenever mail moves. */
export function collectWhileBusy(): void {
  collector ??= new Collector();
  collector.watch();
}
