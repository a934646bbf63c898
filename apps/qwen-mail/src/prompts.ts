import { cancel, isCancel } from "@clack/prompts";

const INTERRUPTED_EXIT_CODE = 130;

export const hasTerminal = () => Boolean(process.stdin.isTTY && process.stdout.isTTY);

/** The answer to a prompt. Ctrl+C or Escape ends the command. */
export async function answer<Value>(prompt: Promise<Value>): Promise<Exclude<Value, symbol>> {
  const value = await prompt;
  if (!isCancel(value)) return value as Exclude<Value, symbol>;
  cancel("Nothing was changed.");
  process.exit(INTERRUPTED_EXIT_CODE);
}
