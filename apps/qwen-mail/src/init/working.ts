// How the channel will work, apart from its mailbox.
import { confirm } from "@clack/prompts";
import { GitError, hasCommit, openRepository } from "@mail/git";
import { approvalModeIn, describeApprovalMode } from "qwen-email-channel/host/approval-mode";
import type { Settings } from "qwen-email-channel/settings/parse";
import { entrySchema } from "qwen-email-channel/settings/schema";
import type { RawEntry } from "../host/host-view.ts";
import { remark } from "../output.ts";
import { answer, hasTerminal } from "../prompts.ts";
import { checked } from "./ask.ts";
import type { InitOptions } from "./options.ts";

const MODE_MEANINGS: Readonly<Record<string, string>> = {
  plan: "The agent mails you a plan before it changes anything.",
  default: "The agent asks by mail before each edit and command.",
  "auto-edit": "The agent edits files unasked, and asks by mail before commands.",
  auto: "The agent edits files and runs what Qwen Code judges safe unasked, and asks by mail otherwise.",
  yolo: "The agent runs any command unasked.",
};

export async function askWorking(cwd: string, options: InitOptions): Promise<RawEntry> {
  const isIsolated = await chooseIsolation(cwd, options.isolation);
  const isUnattended = options.unattended ?? (hasTerminal() && (await askUnattended()));
  return { ...(isIsolated && { isolation: "worktree" }), ...(isUnattended && { onInterrupted: "notify" }) };
}

function askUnattended(): Promise<boolean> {
  const message =
    "Does this machine run unattended? After a crash the channel then starts again and tells the senders, " +
    "without waiting for you to check what was cut off.";
  return answer(confirm({ message, initialValue: false }));
}

async function chooseIsolation(cwd: string, given: string | undefined): Promise<boolean> {
  if (given !== undefined && checked("--isolation", entrySchema.shape.isolation, given) === "none") return false;
  try {
    const repository = await openRepository(cwd);
    if (!(await hasCommit(repository))) remark(`${repository.root} has no commit yet. Make one before the first task.`);
    return true;
  } catch (cause) {
    if (!(cause instanceof GitError)) throw cause;
    if (given !== undefined) throw new Error(`--isolation worktree cannot be used: ${cause.message}`, { cause });
    if (cause.code !== "no-repository") remark(`Threads will not get branches of their own: ${cause.message}`);
    return false;
  }
}

export function describeWorking(settings: Settings): string[] {
  const place =
    settings.isolation === "worktree"
      ? `Each thread works on a git branch of its own, from the last commit in ${settings.cwd}, and answers with a patch.`
      : `The agent works directly in ${settings.cwd}.`;
  const meaning = MODE_MEANINGS[approvalModeIn(settings.cwd, settings)];
  return [place, `Approval mode: ${describeApprovalMode(settings)}`, `${meaning} "approvalMode" changes that.`];
}
