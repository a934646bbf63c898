import { needsSignIn, saysContextIsFull } from "@mail/acp";
import { messageOf, type Opening } from "@mail/agent";
import * as z from "zod";
import { optional } from "../optional.ts";

export type FailedOpening = Exclude<Opening, { kind: "open" }>;

/** The agent's errors are JSON-RPC's, at times as plain objects. The daemon's are HTTP's, with a code in the body. */
const faultSchema = z
  .object({
    code: optional(z.number()),
    body: optional(z.object({ code: z.string() })),
  })
  .catch({});

/** The agent's code for a resource that is not found, and the daemon's for sessions that will never load. */
const LOST_CODES: readonly unknown[] = [
  -32002,
  "session_not_found",
  "session_archived",
  "session_transcript_corrupt",
  "worktree_marker_missing",
  "worktree_session_superseded",
];
const REFUSED_CODES: readonly unknown[] = ["untrusted_workspace", "worktree_not_git_repo"];

/** The host has words of its own for a history that it cannot compress. */
export function isContextFull(cause: string): boolean {
  return /context is too large/i.test(cause) || saysContextIsFull(cause);
}

/** With folder trust on, a mode that approves by itself is refused outside the trusted folders. */
export function isModeRefused(error: unknown): boolean {
  return /approval modes in an untrusted folder/.test(messageOf(error));
}

/** Whatever is not known to last may pass, so the task waits and its history is kept. */
export function failedOpening(error: unknown, workspace: string): FailedOpening {
  const fault = faultSchema.parse(error);
  const code = fault.body?.code ?? fault.code;
  const reason = messageOf(error);
  if (LOST_CODES.includes(code)) return { kind: "lost", reason };
  if (code === "workspace_mismatch") {
    return { kind: "refused", reason: `qwen serve does not know this folder. Start it with --workspace ${workspace}` };
  }
  const lasts = REFUSED_CODES.includes(code) || isModeRefused(error) || needsSignIn(error);
  return { kind: lasts ? "refused" : "unavailable", reason };
}
