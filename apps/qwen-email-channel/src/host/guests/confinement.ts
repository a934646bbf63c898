import type { CallAgent } from "@mail/acp";
import { messageOf } from "@mail/agent";
import * as z from "zod";

const READING_TOOLS = ["read_file", "grep_search", "glob", "list_directory"];
const GUEST_TOOLS = new Set([...READING_TOOLS, "ask_user_question"]);

/** The tools that Qwen Code registers even though its list of core tools leaves them out. */
const OTHER_TOOLS = [
  "agent",
  "enter_plan_mode",
  "enter_worktree",
  "exit_plan_mode",
  "exit_worktree",
  "get_context_remaining",
  "get_goal",
  "list_agents",
  "prune_tool_result",
  "report_findings",
  "send_message",
  "skill",
  "task_stop",
  "tool_call",
  "tool_search",
  "update_goal",
];

/** The settings of the guests' agent. No other settings file is read. */
export function confiningSettings(hookUrl: string) {
  const hook = [{ hooks: [{ type: "http", url: hookUrl }] }];
  return {
    // No folder is trusted, so no project's settings, `.env`, hooks or MCP servers are loaded.
    security: { folderTrust: { enabled: true } },
    // Some versions show the model the skills of a distrusted project all the same.
    skills: { disabledLevels: ["project", "user", "extension", "bundled"] },
    tools: { approvalMode: "default", core: READING_TOOLS, disabled: OTHER_TOOLS, listDirectory: { enabled: true } },
    permissions: { ask: READING_TOOLS },
    hooks: { SessionStart: hook, PermissionRequest: hook },
    // Guests share this home, so nothing of one session may reach another.
    memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
    model: { enableOpenAILogging: false },
    agents: { crossSessionMessaging: false },
    experimental: { cron: false, artifact: false },
    general: { enableAutoUpdate: false },
    ui: { enableFollowupSuggestions: false },
  };
}

const toolList = z.array(z.object({ name: z.string() }));
const usageSchema = z.object({ usage: z.object({ builtinTools: toolList.min(1), mcpTools: toolList }) });
const permissionsSchema = z.object({ isTrusted: z.boolean(), merged: z.object({ ask: z.array(z.string()) }) });

/** Asks the agent what is in force, since another version of Qwen Code may read the settings differently. */
export async function whyNotConfined(call: CallAgent, sessionId: string, cwd: string): Promise<string | undefined> {
  const fault = await findFault(call, sessionId, cwd).catch(
    (error) => `it did not say what is in force (${messageOf(error)})`,
  );
  return fault && `This version of Qwen Code cannot confine a guest: ${fault}`;
}

async function findFault(call: CallAgent, sessionId: string, cwd: string): Promise<string | undefined> {
  const { usage } = usageSchema.parse(await call("qwen/status/session/context_usage", { sessionId, detail: true }));
  const { tools } = z.object({ tools: toolList }).parse(await call("qwen/status/workspace/tools", {}));
  const offered = new Set([...usage.builtinTools, ...usage.mcpTools, ...tools].map(({ name }) => name));
  const others = [...offered].filter((name) => !GUEST_TOOLS.has(name));
  if (others.length > 0) return `it also offers ${others.join(", ")}`;

  const { isTrusted, merged } = permissionsSchema.parse(await call("qwen/permissions/getSettings", { sessionId, cwd }));
  if (isTrusted) return "it would load the project's own settings";
  return READING_TOOLS.every((tool) => merged.ask.includes(tool)) ? undefined : "it would read without asking";
}
