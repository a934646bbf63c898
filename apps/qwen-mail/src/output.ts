import type { Secrets } from "@mail/account";
import { messageOf, oneLine } from "@mail/agent";

export interface ReportOptions {
  readonly json?: boolean;
}

let secrets: Secrets | undefined;

/** From now on, nothing that is printed holds one of these. */
export function conceal(known: Secrets): void {
  secrets = known;
}

const redact = (text: string) => secrets?.redact(text) ?? text;

/** One line, which can neither drive the terminal nor reveal a secret. */
export const printable = (text: string) => oneLine(redact(text));

export function print(...lines: string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

/** Progress and remarks go to standard error, so that a report can be piped. */
export function remark(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export function printJson(value: object): void {
  const json = JSON.stringify(value, (_key, inner) => (typeof inner === "string" ? redact(inner) : inner));
  // JSON leaves some control characters raw.
  const escaped = json.replace(/[^ -~]/g, (unit) =>
    oneLine(unit) === unit ? unit : `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  process.stdout.write(`${escaped}\n`);
}

/** Prints nothing when there are no lines. */
export function printSection(title: string, lines: readonly string[]): void {
  if (lines.length > 0) print("", `${title}:`);
  for (const line of lines) print(`  ${line}`);
}

export function fail(error: unknown): void {
  for (const line of `qwen-mail: ${messageOf(error)}`.split("\n")) remark(line);
  process.exitCode = 1;
}
