import { print } from "./output.ts";

export interface Check {
  readonly check: string;
  readonly result: "ok" | "warning" | "failed" | "skipped";
  readonly detail: string;
  readonly fix?: string;
}

export const ok = (check: string, detail: string): Check => ({ check, result: "ok", detail });
export const skipped = (check: string, detail: string): Check => ({ check, result: "skipped", detail });
export const warning = (check: string, detail: string, fix: string): Check => ({
  check,
  result: "warning",
  detail,
  fix,
});
export const failed = (check: string, detail: string, fix: string): Check => ({ check, result: "failed", detail, fix });

export const hasFailed = ({ result }: Check) => result === "failed";

export function printChecks(checks: readonly Check[]): void {
  for (const { check, result, detail, fix } of checks) {
    const [first, ...rest] = [...detail.split("\n"), ...(fix ? [`Fix: ${fix}`] : [])];
    const label = result === "failed" ? "FAILED" : result;
    print(`${label.padEnd(8)} ${check}: ${first}`, ...rest.map((line) => `${"".padEnd(8)} ${line}`));
  }
}
