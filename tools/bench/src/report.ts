import type { ContestantName } from "./child/protocol.ts";
import { MIB } from "./mails.ts";

export interface Options {
  /** The bundle, in a folder that no other build touches. */
  readonly extension: string;
  readonly contestants: readonly ContestantName[];
  readonly repeats: number;
  readonly profileDirectory?: string;
  /** Whether `--only` lets this case run. */
  wants(name: string): boolean;
}

export const time = (milliseconds: number) =>
  milliseconds >= 1000 ? `${(milliseconds / 1000).toFixed(2)} s` : `${Number(milliseconds.toPrecision(3))} ms`;
export const memory = (bytes: number) => `${(bytes / MIB).toFixed(0)} MiB`;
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

/** Of an even number, the greater of the two in the middle. */
export function medianBy<T>(items: readonly T[], value: (item: T) => number): T {
  return items.toSorted((a, b) => value(a) - value(b))[Math.floor(items.length / 2)] as T;
}

export async function repeat<T>(count: number, run: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < count) results.push(await run());
  return results;
}

export const medianOf = async (count: number, run: () => Promise<number>) => medianBy(await repeat(count, run), Number);

export async function timed(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}
