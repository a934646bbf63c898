import { spawn } from "node:child_process";
import { once } from "node:events";

export interface Setup {
  /** A command line for `/bin/sh`. */
  readonly command: string;
  /** The command's whole environment. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly timeoutMilliseconds: number;
}

const MAX_OUTPUT_LINES = 30;
const MAX_OUTPUT_CHARACTERS = 8192;
/** A process that left the group may hold the output open for ever. */
const OUTPUT_GRACE_MILLISECONDS = 1000;
/** These would point the command's own git at the owner's checkout. */
const GIT_LOCATION = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR)$/;
/** Kills the whole process group when descriptor 3 closes, which also happens when this process is killed. */
const SUPERVISOR = '(trap "" HUP INT TERM; read -r _ <&3; kill -s KILL 0) & exec /bin/sh -c "$1" 2>&1 3<&-';

function lastLines(output: string): string[] {
  const lines = output.slice(-MAX_OUTPUT_CHARACTERS).trimEnd().split(/\r?\n/);
  // A line that was cut could end in part of a secret, which the caller would no longer recognise.
  if (output.length > MAX_OUTPUT_CHARACTERS) lines.shift();
  return lines.slice(-MAX_OUTPUT_LINES);
}

/** Runs the command. When it fails, returns its last lines and how it ended. */
export async function whySetupFails(setup: Setup, cwd: string, signal?: AbortSignal): Promise<string | undefined> {
  signal?.throwIfAborted();
  const env = Object.fromEntries(Object.entries(setup.env).filter(([name]) => !GIT_LOCATION.test(name)));
  const timeout = AbortSignal.timeout(setup.timeoutMilliseconds);
  const child = spawn("/bin/sh", ["-c", SUPERVISOR, "sh", setup.command], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore", "pipe"],
  });
  let output = "";
  child.stdout?.setEncoding("utf8").on("data", (text: string) => {
    output = (output + text).slice(-2 * MAX_OUTPUT_CHARACTERS);
  });

  try {
    await once(child, "exit", { signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]) });
  } catch (error) {
    signal?.throwIfAborted();
    if (!timeout.aborted) throw error;
  } finally {
    child.stdio[3]?.destroy();
    const grace = AbortSignal.timeout(OUTPUT_GRACE_MILLISECONDS);
    await once(child, "close", { signal: grace }).catch(() => child.stdout?.destroy());
  }
  if (child.exitCode === 0) return undefined;
  const ending = timeout.aborted
    ? `(stopped after ${setup.timeoutMilliseconds / 1000} seconds)`
    : `(ended with ${child.signalCode ?? `exit status ${child.exitCode}`})`;
  return [...lastLines(output), ending].join("\n").trimStart();
}
