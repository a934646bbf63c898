import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { createContext, Script } from "node:vm";
import { holdsPrivateKey, namesBelow } from "@mail/reply-content";
import picomatch from "picomatch";
import { openFiles } from "./open-files.ts";
import type { Reach } from "./reach.ts";

// Qwen Code's own grep_search reads key files, and `.env` if asked to, whatever its rules deny. Its glob follows links
// and `..` out of the workspace. So neither ever runs for a guest: these two answer in their place.

const MAX_LINES = 200;
const MAX_LINE_LENGTH = 300;
const MAX_FILE_BYTES = 4 * 2 ** 20;
const MATCH_MILLISECONDS = 1000;
const SEARCH_MILLISECONDS = 30_000;

export interface Search {
  readonly tool: "grep_search" | "glob";
  /** The file or folder to search, with its links followed. */
  readonly start: string;
  /** A regular expression for the lines, or for `glob` a pattern for the paths. */
  readonly pattern: string;
  /** Which files `grep_search` reads. */
  readonly glob?: string;
}

/** The results, as text for the model. */
export async function runSearch(reach: Reach, search: Search): Promise<string> {
  const isGrep = search.tool === "grep_search";
  const isChosen = isGrep ? grepFilter(search) : globFilter(search.start, search.pattern);
  const expression = isGrep ? new RegExp(search.pattern, "i") : undefined;
  const deadline = performance.now() + SEARCH_MILLISECONDS;
  const found: string[] = [];
  for await (const path of openFiles(reach, search.start)) {
    if (found.length > MAX_LINES || performance.now() > deadline) return report(found, false);
    if (!inTime(() => isChosen(path))) continue;
    found.push(...(expression ? await matchingLines(path, expression) : [path]));
  }
  return report(found, found.length <= MAX_LINES);
}

function globFilter(start: string, pattern: string): (path: string) => boolean {
  const matches = picomatch(pattern, { dot: true, nocase: true });
  return (path) => matches(pattern.startsWith("/") ? path : (namesBelow(start, path) ?? []).join("/"));
}

/** As in ripgrep, a pattern without a slash is for the file's name, at any depth. */
function grepFilter({ start, glob }: Search): (path: string) => boolean {
  if (!glob) return () => true;
  if (glob.includes("/")) return globFilter(start, glob);
  const matches = picomatch(glob, { dot: true });
  return (path) => matches(basename(path));
}

async function matchingLines(path: string, expression: RegExp): Promise<string[]> {
  const content = await readSmallFile(path).catch(() => undefined);
  if (!content || content.includes(0) || holdsPrivateKey(content)) return [];
  const lines = content.toString().split(/\r?\n/);
  const describe = (line: string, index: number) => `${path}:${index + 1}:${line.slice(0, MAX_LINE_LENGTH)}`;
  const matches = inTime(() => lines.flatMap((line, index) => (expression.test(line) ? describe(line, index) : [])));
  return matches.slice(0, MAX_LINES + 1);
}

async function readSmallFile(path: string): Promise<Buffer | undefined> {
  return (await stat(path)).size <= MAX_FILE_BYTES ? readFile(path) : undefined;
}

const timedCall = { script: new Script("work()"), context: createContext({}) };

/** A guest chooses the patterns, and one that backtracks without end would stop the whole channel. */
function inTime<Result>(work: () => Result): Result {
  timedCall.context.work = work;
  return timedCall.script.runInContext(timedCall.context, { timeout: MATCH_MILLISECONDS });
}

function report(found: readonly string[], isComplete: boolean): string {
  const lines = found.length > 0 ? found.slice(0, MAX_LINES) : ["No matches."];
  const rest = isComplete ? [] : ["The search stopped early. Narrow it to see more."];
  return ["The search ran, over the files that this sender may read. Its results:", ...lines, ...rest]
    .join("\n")
    .toWellFormed();
}
