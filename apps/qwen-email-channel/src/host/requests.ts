import { type RequestPermissionRequest, type RequestPermissionResponse, toPermissionRequest } from "@mail/acp";
import type { AgentRequest } from "@mail/agent";
import * as z from "zod";
import { describeAlways } from "./bridge/always.ts";

/** Qwen Code takes the answers to its questions beside the outcome, by the index of each question. */
export type QwenResponse = RequestPermissionResponse & { readonly answers?: Record<string, string> };
type Respond = (response: QwenResponse) => Promise<boolean>;

const SUBAGENT_WARNING = "A subagent may edit files in the workspace without asking again.";

const questionsSchema = z
  .array(
    z.object({
      question: z.string(),
      options: z.array(z.object({ label: z.string(), description: z.string().default("") })).default([]),
      multiSelect: z.boolean().optional(),
    }),
  )
  .min(1);

/** Qwen Code asks for permission, for answers and for leave to follow a plan in one form. `cwd` is the session's. */
export function qwenRequest(
  id: string,
  request: RequestPermissionRequest,
  respond: Respond,
  cwd: string,
): AgentRequest {
  const tool = z.string().safeParse(request.toolCall._meta?.toolName).data;
  if (tool === "exit_plan_mode") return planRequest(id, request, respond);
  const permission = toPermissionRequest(id, request, respond, tool);
  const questions = tool === "ask_user_question" && questionsSchema.safeParse(permission.call.input.questions).data;
  if (!questions) {
    const details = tool === "agent" ? [...permission.details, SUBAGENT_WARNING] : permission.details;
    return { ...permission, details, always: describeAlways(request, permission.call, cwd) };
  }
  return {
    kind: "question",
    id,
    questions,
    respond(answers) {
      if (typeof answers === "string") return permission.respond(answers);
      const withAnswers: Respond = (response) =>
        respond({ ...response, answers: Object.fromEntries(answers.entries()) });
      return toPermissionRequest(id, request, withAnswers).respond("once");
    },
  };
}

/** Its other options go on in `auto-edit` or in the mode before planning, which may approve by itself. */
function planRequest(id: string, request: RequestPermissionRequest, respond: Respond): AgentRequest {
  const options = request.options.filter(({ optionId, kind }) => optionId === "proceed_once" || kind === "reject_once");
  const permission = toPermissionRequest(id, { ...request, options }, respond, "exit_plan_mode");
  return { ...permission, kind: "plan", title: "Follow the plan" };
}
