import type { Opening } from "@mail/agent";
import * as z from "zod";

const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** The agent's errors are JSON-RPC's, as plain objects. The daemon's are HTTP's, with a code in the body. */
const faultSchema = z
  .object({
    message: optional(z.string()),
    code: optional(z.number()),
    data: optional(z.object({ details: z.string() })),
    status: optional(z.number()),
    body: optional(z.object({ code: z.string() })),
  })
  .catch({});

const RESOURCE_NOT_FOUND = -32002;

export function causeOf(error: unknown): string {
  const { message = String(error), data } = faultSchema.parse(error);
  return data ? `${message}: ${data.details}` : message;
}

export function isContextFull(cause: string): boolean {
  return /context.length/i.test(cause);
}

/** Whatever is not known to last may pass, so the task waits and its history is kept. */
export function failedOpening(error: unknown, workspace: string): Exclude<Opening, { kind: "open" }> {
  const { code, status, body } = faultSchema.parse(error);
  const reason = causeOf(error);
  if (code === RESOURCE_NOT_FOUND || status === 404) return { kind: "lost", reason };
  if (body?.code === "workspace_mismatch") {
    return { kind: "refused", reason: `qwen serve does not know this folder. Start it with --workspace ${workspace}` };
  }
  return { kind: "unavailable", reason };
}
