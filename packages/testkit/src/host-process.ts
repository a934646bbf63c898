import { execFileSync, spawn } from "node:child_process";
import { atExit, signalProcess, waitUntil } from "./support.ts";

const OUTPUT_WAIT_MILLISECONDS = 90_000;
const STOP_WAIT_MILLISECONDS = 20_000;

export interface ProcessEntry {
  readonly pid: number;
  readonly parent: number;
  readonly residentBytes: number;
  readonly command: string;
}

export interface HostProcess {
  readonly pid: number;
  /** The exit code, or null after a signal. Resolves when the output has ended too. */
  readonly exited: Promise<number | null>;
  /** stdout and stderr so far. */
  output(): string;
  /** Fails with the output if the process ends first. */
  waitForOutput(pattern: RegExp, timeoutMilliseconds?: number): Promise<RegExpMatchArray>;
  /** This process first, then all that descend from it. */
  tree(): ProcessEntry[];
  /** SIGTERM. Fails, after killing it, if the process does not end. */
  stop(): Promise<void>;
  /** SIGKILL to the whole process tree. */
  kill(): Promise<void>;
}

function listProcesses(): ProcessEntry[] {
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,rss=,args="], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm)].map(([, pid, parent, kibibytes, command = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    residentBytes: Number(kibibytes) * 1024,
    command,
  }));
}

function withDescendants(root: number): ProcessEntry[] {
  const all = listProcesses();
  const tree = new Set(all.filter(({ pid }) => pid === root));
  for (const member of tree) for (const entry of all) if (entry.parent === member.pid) tree.add(entry);
  return [...tree];
}

export function spawnNode(args: readonly string[], cwd: string, env: NodeJS.ProcessEnv): HostProcess {
  const child = spawn(process.execPath, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const { pid } = child;
  if (pid === undefined) throw new Error(`Could not start node in ${cwd}`);
  let output = "";
  let ended = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk) => {
      output += chunk;
    });
  }
  const killTree = () => {
    if (ended) return;
    // Frozen first, so that the crash happens now and not after the look-up.
    signalProcess(-pid, "SIGSTOP");
    // The agent's shell commands lead groups of their own, so a signal to our group would miss them.
    for (const member of withDescendants(pid)) signalProcess(member.pid, "SIGKILL");
    signalProcess(-pid, "SIGKILL");
  };
  const forget = atExit(killTree);
  const exited = new Promise<number | null>((resolve) =>
    child.on("close", (code) => {
      ended = true;
      forget();
      resolve(code);
    }),
  );
  const kill = async () => {
    killTree();
    await exited;
  };

  return {
    pid,
    exited,
    kill,
    output: () => output,
    tree: () => withDescendants(pid),
    waitForOutput: (pattern, timeoutMilliseconds = OUTPUT_WAIT_MILLISECONDS) =>
      waitUntil(
        () => {
          const match = output.match(pattern);
          if (!match && ended) throw new Error(`qwen ended without printing ${pattern}:\n${output}`);
          return match;
        },
        timeoutMilliseconds,
        () => `${pattern} in:\n${output}`,
      ),
    async stop() {
      child.kill("SIGTERM");
      await waitUntil(
        () => ended,
        STOP_WAIT_MILLISECONDS,
        () => `qwen to stop:\n${output}`,
      ).finally(kill);
    },
  };
}
