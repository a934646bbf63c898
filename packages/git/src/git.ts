import { spawn } from "node:child_process";
import { once } from "node:events";
import { devNull } from "node:os";
import { delimiter, isAbsolute } from "node:path";
import { buffer } from "node:stream/consumers";
import { GitError } from "./errors.ts";

export type Settings = Readonly<Record<string, string>>;

/** Where and how git runs. */
export interface Git {
  readonly folder: string;
  /** Named outright for a thread's worktree, whose own `.git` file the agent can replace. */
  readonly gitDir?: string;
  readonly settings?: Settings;
}

interface RunOptions {
  readonly input?: string;
  readonly maxBytes?: number;
}

const FIXED_SETTINGS: Settings = {
  // Each of these could start a program.
  "core.hooksPath": devNull,
  "core.fsmonitor": "",
  "submodule.recurse": "false",
  "maintenance.auto": "false",
  "gc.auto": "0",
  // A commit must be on disk before the files that it holds are deleted.
  "core.fsync": "committed,reference",
  // These could hide a change, refuse a file, or alter what we read.
  "core.ignoreStat": "false",
  "core.safecrlf": "false",
  "core.quotePath": "false",
  "color.ui": "false",
  "diff.suppressBlankEmpty": "false",
  "i18n.commitEncoding": "UTF-8",
  "i18n.logOutputEncoding": "UTF-8",
};

/** These only say where the owner's configuration is. Any other GIT_* variable could redirect a command. */
const INHERITED = new Set(["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"]);

function environmentFor(git: Git): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_") || INHERITED.has(name));
  const settings = Object.entries({ ...git.settings, ...FIXED_SETTINGS });
  const environment: NodeJS.ProcessEnv = {
    ...Object.fromEntries(inherited),
    // A relative entry would find programs in the worktree.
    PATH: process.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter) || undefined,
    LC_ALL: "C",
    GIT_TERMINAL_PROMPT: "0",
    // `git status` must not rewrite the owner's index. In a thread's, that spares later commands reading files again.
    GIT_OPTIONAL_LOCKS: git.gitDir ? "1" : "0",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_CONFIG_COUNT: String(settings.length),
    ...(git.gitDir && { GIT_DIR: git.gitDir, GIT_WORK_TREE: git.folder }),
  };
  for (const [index, [key, value]] of settings.entries()) {
    environment[`GIT_CONFIG_KEY_${index}`] = key;
    environment[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return environment;
}

async function readUpTo(stream: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    if (bytes > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function execute(git: Git, args: readonly string[], { input, maxBytes = Infinity }: RunOptions = {}) {
  const child = spawn("git", ["-C", git.folder, ...args], { env: environmentFor(git) });
  await once(child, "spawn").catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "ENOENT") throw new GitError("no-git", "git is not installed, or not on the PATH", { cause });
    throw new GitError("failed", `git could not be started: ${cause.message}`, { cause });
  });
  // When git stops reading early, its exit status says why.
  child.stdin.on("error", () => {}).end(input);
  const [output, complaint, [status]] = await Promise.all([
    readUpTo(child.stdout, maxBytes),
    buffer(child.stderr),
    once(child, "close"),
  ]);
  if (!output) throw new GitError("output-too-large", `git ${args[0]} wrote more than ${maxBytes} bytes`);
  const failure = () => new GitError("failed", `git ${args[0]} failed: ${complaint.toString().trim()}`);
  return { status, output, failure };
}

export async function runForBytes(git: Git, args: readonly string[], options?: RunOptions): Promise<Buffer> {
  const { status, output, failure } = await execute(git, args, options);
  if (status !== 0) throw failure();
  return output;
}

function toText(output: Buffer): string {
  return output.toString().replace(/\n$/, "");
}

export async function run(git: Git, args: readonly string[], options?: RunOptions): Promise<string> {
  return toText(await runForBytes(git, args, options));
}

/** For the commands that say "no" or "none" with exit status 1. */
export async function ask(git: Git, args: readonly string[]): Promise<string | undefined> {
  const { status, output, failure } = await execute(git, args);
  if (status === 1) return undefined;
  if (status !== 0) throw failure();
  return toText(output);
}

/** Reads the output of `-z`. */
export function splitAtNul(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

/** Writes the input for `-z`. */
export function joinWithNul(items: readonly string[]): string {
  return items.map((item) => `${item}\0`).join("");
}
