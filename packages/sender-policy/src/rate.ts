import { isListed } from "./policy.ts";
import type { GateContext, RateRecord } from "./state.ts";
import { HOUR, MINUTE } from "./time.ts";

const BUCKET_MILLISECONDS = 5 * MINUTE;
/** Listed senders are bounded by the settings. */
export const MAX_RATED_STRANGERS = 256;

/** Counts each sender's tasks against `maxTasksPerHour`. */
export class TaskRate {
  readonly #context: GateContext;

  constructor(context: GateContext) {
    this.#context = context;
  }

  /**
   * Counts one task. The first one over the limit is "notify", and the rest are "silent" for at least an hour, so
   * another agent's answer to the notice ends the exchange. Refused tasks count too, so a machine that keeps
   * sending stays out. Unproven tasks are counted apart, as they must not use up the real person's limit.
   */
  admit(sender: string, { proven = true }: { readonly proven?: boolean } = {}): "ok" | "notify" | "silent" {
    const now = this.#context.now();
    const record = this.#recordFor(sender, proven, now);
    const tasks = record.buckets.reduce((sum, [, count]) => sum + count, 0);
    const isFull = tasks >= this.#context.policy.maxTasksPerHour;
    countTask(record, now);

    if (isPaused(record, now) || (isFull && record.limitedAt !== undefined)) return "silent";
    record.limitedAt = isFull ? now : undefined;
    return isFull ? "notify" : "ok";
  }

  /** Forgets idle senders, and moves the sender's record to the end. */
  #recordFor(sender: string, proven: boolean, now: number): RateRecord {
    const { store, policy } = this.#context;
    for (const record of store.state.taskRates) age(record, now);
    const active = store.state.taskRates.filter((each) => each.buckets.length > 0 || isPaused(each, now));
    const known = active.find((each) => each.sender === sender && each.proven === proven);

    let leaving = known;
    if (!known && active.length >= MAX_RATED_STRANGERS) {
      const strangers = active.filter((each) => !isListed(each.sender, policy));
      const idlest = strangers.find((each) => each.limitedAt === undefined) ?? strangers[0];
      if (strangers.length >= MAX_RATED_STRANGERS) leaving = idlest;
    }
    const record = known ?? { sender, proven, buckets: [] };
    store.state.taskRates = [...active.filter((each) => each !== leaving), record];
    return record;
  }
}

/** Drops what is older than an hour. Times in the future, left by a clock that was set back, count from now. */
function age(record: RateRecord, now: number): void {
  record.buckets = record.buckets.filter(([startedAt]) => startedAt + HOUR > now);
  for (const bucket of record.buckets) bucket[0] = Math.min(bucket[0], now);
  if (record.limitedAt !== undefined) record.limitedAt = Math.min(record.limitedAt, now);
}

/** A bucket ages from its first task, so rounding never refuses a sender who keeps to the limit. */
function countTask({ buckets }: RateRecord, now: number): void {
  const latest = buckets.at(-1);
  if (latest && now < latest[0] + BUCKET_MILLISECONDS) latest[1]++;
  else buckets.push([now, 1]);
}

function isPaused({ limitedAt }: RateRecord, now: number): boolean {
  return limitedAt !== undefined && now < limitedAt + HOUR;
}
