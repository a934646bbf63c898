import { dirname, sep } from "node:path";
import type { RequestPermissionRequest } from "@mail/acp";
import type { ToolCall } from "@mail/agent";
import { workspaceSettingsPath } from "../settings-file.ts";
import { DAEMON_WORKTREES, OUR_WORKTREES } from "./worktree-rules.ts";

/** Says what choosing "always" does. The agent does not send its rule, so this follows how it makes one. */
export function describeAlways(request: RequestPermissionRequest, call: ToolCall, cwd: string): string | undefined {
  const option = request.options.find(({ kind }) => kind === "allow_always");
  if (option?.optionId === "proceed_always_project") {
    return `saves ${ruleFor(call, option.name, request.toolCall.locations?.[0]?.path)} ${placeOfRules(cwd)}`;
  }
  if (option?.optionId === "proceed_always" && request.toolCall.kind === "edit") {
    return "allows all edits while this thread's session stays open, and saves no rule";
  }
  return option && `chooses the agent's option "${option.name}"`;
}

/** A command's option is named like "Always Allow in project: mkdir *, npm run *". */
function ruleFor({ tool, input }: ToolCall, optionName: string, path: string | undefined): string {
  const commands = /: (.+)/s.exec(optionName)?.[1];
  if (tool === "run_shell_command" && commands) {
    const rules = commands.split(", ").map((pattern) => `Bash(${pattern})`);
    return `the ${rules.length > 1 ? "rules" : "rule"} ${rules.join(", ")}`;
  }
  if (tool === "read_file" && path) return `the rule Read(/${dirname(path)}/**)`;
  if (tool === "agent" && typeof input.subagent_type === "string") return `the rule Agent(${input.subagent_type})`;
  return `a rule that allows such calls of ${tool}`;
}

function placeOfRules(cwd: string): string {
  const liesIn = (folder: string) => cwd.includes(`${sep}${folder}${sep}`);
  const copy = "this thread's copy of .qwen/settings.json, where it lasts until that copy is renewed";
  if (liesIn(OUR_WORKTREES)) return `in ${copy}`;
  // Qwen Code 0.24 writes to the checkout, and 0.35 to the worktree.
  if (liesIn(DAEMON_WORKTREES)) return `in the project's .qwen/settings.json or, with a newer Qwen Code, in ${copy}`;
  return `in ${workspaceSettingsPath(cwd)}`;
}
