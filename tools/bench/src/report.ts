import { inspect } from "node:util";
import type { HostVersion } from "@mail/testkit";
import type { ContestantName } from "./child/protocol.ts";
import { MIB } from "./mails.ts";

export interface Options {
  /** The bundle, in a folder that no other build touches. */
  readonly extension: string;
  readonly contestants: readonly ContestantName[];
  readonly hosts: readonly HostVersion[];
  readonly repeats: number;
  readonly profileDirectory?: string;
  /** Whether `--only` lets this case run. */
  wants(name: string): boolean;
  /** A count, scaled by `--size`. It is at least 1. */
  sized(full: number): number;
}

export const time = (milliseconds: number) =>
  milliseconds >= 1000 ? `${(milliseconds / 1000).toFixed(2)} s` : `${Number(milliseconds.toPrecision(3))} ms`;
export const memory = (bytes: number) => `${(bytes / MIB).toFixed(0)} MiB`;
export const count = (number: number) => number.toLocaleString("en");
export const ratio = (value: number, base: number) => `${(value / base).toFixed(2)}x`;
export const against = (target: string, met: boolean) => `${target}: ${met ? "met" : "**missed**"}`;

export function printTable(title: string, rows: readonly Record<string, string | number>[]): void {
  if (rows.length === 0) return;
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const lines = [columns, columns.map(() => "---"), ...rows.map((row) => columns.map((column) => row[column] ?? ""))];
  console.log(`\n## ${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}

/** Wrong behaviour fails the run. A slow time does not, since it depends on the machine. */
export function fail(problem: string): void {
  console.log(`\n**FAILED** ${problem}`);
  process.exitCode = 1;
}

/** An error fails the run, but does not cost the figures of the other cases. */
export async function carryOn<Result>(name: string, run: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await run();
  } catch (error) {
    fail(`${name}: ${inspect(error)}`);
    return undefined;
  }
}

/** Of an even number, the greater of the two in the middle. */
export function medianBy<T>(items: readonly T[], value: (item: T) => number): T {
  return items.toSorted((a, b) => value(a) - value(b))[Math.floor(items.length / 2)] as T;
}

export async function repeat<T>(times: number, run: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < times) results.push(await run());
  return results;
}

export const medianOf = async (times: number, run: () => Promise<number>) => medianBy(await repeat(times, run), Number);

export async function timed(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}
