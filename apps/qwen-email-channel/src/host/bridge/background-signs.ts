import type { SessionUpdate } from "@mail/acp";
import * as z from "zod";

export type BackgroundSign =
  | { readonly kind: "started"; readonly id: string; readonly callId: string }
  /** The agent ended it itself. For a monitor nothing else says so. */
  | { readonly kind: "stopped"; readonly id: string }
  | { readonly kind: "finished"; readonly id: string; readonly line: string };

/** The host announces no start. The result of each tool that starts such work opens with its id. */
const START_RESULTS = new Map<unknown, RegExp>([
  ["run_shell_command", /^Background shell started\.\nid: (\S+)/],
  ["monitor", /^Monitor started\.\nid: (\S+)/],
  ["agent", /^Background agent launched successfully\.\ntask_id: (\S+)/],
]);

const finishedSchema = z.object({ backgroundTask: z.object({ taskId: z.string() }) });

/** What an update says of background work, if anything. */
export function backgroundSign(update: SessionUpdate): BackgroundSign | undefined {
  if (update.sessionUpdate === "agent_message_chunk" && update._meta?.source === "background_task_completed") {
    const id = finishedSchema.safeParse(update._meta).data?.backgroundTask.taskId;
    return id && update.content.type === "text" ? { kind: "finished", id, line: update.content.text } : undefined;
  }
  if (update.sessionUpdate !== "tool_call_update" || update.status !== "completed") return undefined;
  const [first] = update.content ?? [];
  const result = first?.type === "content" && first.content.type === "text" ? first.content.text : "";
  const { toolName, parentToolCallId } = update._meta ?? {};
  if (toolName === "task_stop") {
    const id = /"([^"]+)"/.exec(result)?.[1];
    return id ? { kind: "stopped", id } : undefined;
  }
  // The session never hears of the end of a subagent's monitor.
  if (toolName === "monitor" && parentToolCallId) return undefined;
  const id = START_RESULTS.get(toolName)?.exec(result)?.[1];
  return id ? { kind: "started", id, callId: update.toolCallId } : undefined;
}
