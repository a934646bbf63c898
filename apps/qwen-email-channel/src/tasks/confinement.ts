import { rename } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { expandHome } from "@mail/account";
import { getGlobalQwenDir, type ToolCallEvent } from "@qwen-code/channel-base";
import type { Parts } from "../intake/parts.ts";
import { messageOf } from "../log.ts";
import { realPath } from "../real-path.ts";
import type { Settings } from "../settings/parse.ts";
import type { Turn } from "./task.ts";

// Even in its asking mode, the host runs read-only commands on any path and writes its memory files unasked. That would
// hand a non-operator the mailbox password and the operators' tokens. No hook can stop such a call, but its results
// have only one way out, which is our mail.

export const CONFINEMENT_RULE =
  "This sender may only have the workspace and their own attachments read. Run no shell command, not even ls, change " +
  "nothing and read nothing else, or the turn is ended and they get no answer.";

/** Those of the host's read_file, grep_search, glob and list_directory. */
const READING_ARGUMENTS = new Set(["file_path", "path", "pattern", "glob", "offset", "limit", "pages", "ignore"]);
const ESCAPING_GLOB = /(^|[{,])\s*([/~]|[a-z]:)|\.[\\{}]*\.[/\\},]/i;

/** Setting `approvalMode` is the owner's own decision on what everyone may do. */
export function isConfined({ operator }: Pick<Turn, "operator">, settings: Settings): boolean {
  return !operator && !settings.approvalMode;
}

/** Ends a non-operator's turn when a tool call goes past its confinement. */
export function confine({ settings, agent, log }: Parts, turn: Turn, call: ToolCallEvent): void {
  const step = isConfined(turn, settings) && oversteps(call, turn, settings);
  if (!step) return;
  const about = `UID ${turn.ticket.uid} from ${turn.thread.sender}`;
  log(`${about}: ${step === "breach" ? "the host ran" : "stopped"} a tool call (${call.kind}) that needs an operator`);
  const ending = agent.runCommand(
    turn.thread,
    step === "breach" && settings.sessionScope !== "single" ? "/clear confirm" : "/cancel",
  );
  ending.catch((error) => log(`${about}: ${messageOf(error)}`));
  const earlier = turn.withheld;
  turn.withheld = async () => {
    await Promise.allSettled([earlier?.(), ending]);
    const moved = await quarantine(call);
    if (moved) log(`${about} wrote to the agent's memory. The file is now ${moved}`);
  };
}

/** An `attempt` has not run yet. After a `breach`, the session knows what its sender must not. */
function oversteps(
  { kind, status, rawInput = {} }: ToolCallEvent,
  turn: Turn,
  settings: Settings,
): "attempt" | "breach" | undefined {
  if (kind === "edit" && status === "pending") return "attempt";
  if (status !== "in_progress") return undefined;
  if (kind === "think" || Object.keys(rawInput).join() === "questions") return undefined;
  return (kind === "read" || kind === "search") && readsOnlyWhatIsOpen(kind, rawInput, turn, settings)
    ? undefined
    : "breach";
}

/** Whatever is not known to be harmless is not. A tool ignores the arguments of another, so each path must pass. */
function readsOnlyWhatIsOpen(kind: string, input: Record<string, unknown>, turn: Turn, settings: Settings): boolean {
  const { file_path, path = kind === "search" ? "." : undefined, pattern = "" } = input;
  const paths = [file_path, path].filter((each) => each !== undefined).map(String);
  return (
    Object.keys(input).every((key) => READING_ARGUMENTS.has(key)) &&
    !(/[*?]/.test(String(pattern)) && ESCAPING_GLOB.test(String(pattern))) &&
    paths.length > 0 &&
    paths.every((each) => turn.files.holds(each) || isOpenToAll(each || ".", settings))
  );
}

/** Takes a file that such a turn wrote out of the agent's memory, where operators' sessions would read it. Gives its new path. */
async function quarantine({ kind, rawInput }: ToolCallEvent): Promise<string | undefined> {
  const path = realPath(expandHome(String(rawInput?.file_path)));
  if (kind !== "edit" || !path.startsWith(`${realPath(getGlobalQwenDir())}${sep}`)) return undefined;
  const moved = `${path}.quarantined`;
  return rename(path, moved).then(
    () => moved,
    () => undefined,
  );
}

function isOpenToAll(path: string, { cwd, passwordFile }: Settings): boolean {
  const folderOf = (each: string) => `${realPath(resolve(cwd, expandHome(each)))}${sep}`;
  const target = folderOf(path);
  const secrets = [getGlobalQwenDir(), passwordFile ?? []].flat().map(folderOf);
  // The host takes backslashes out of a path, and might then read another file than we checked.
  const isPlain = sep === "\\" || !path.includes("\\");
  return (
    isPlain &&
    target.startsWith(folderOf(cwd)) &&
    !secrets.some((each) => each.startsWith(target) || target.startsWith(each))
  );
}
