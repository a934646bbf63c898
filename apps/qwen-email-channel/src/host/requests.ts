import { type RequestPermissionRequest, type RequestPermissionResponse, toPermissionRequest } from "@mail/acp";
import type { AgentRequest } from "@mail/agent";
import * as z from "zod";

/** Qwen Code takes the answers to its questions beside the outcome, by the index of each question. */
export type QwenResponse = RequestPermissionResponse & { readonly answers?: Record<string, string> };
type Respond = (response: QwenResponse) => Promise<boolean>;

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
  _cwd: string,
): AgentRequest {
  const tool = z.string().safeParse(request.toolCall._meta?.toolName).data;
  const permission = toPermissionRequest(id, request, respond, tool);
  const questions = tool === "ask_user_question" && questionsSchema.safeParse(permission.call.input.questions).data;
  if (!questions) return permission;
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
