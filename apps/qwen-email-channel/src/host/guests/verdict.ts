import { resolve, sep } from "node:path";
import type { ToolCall } from "@mail/agent";
import { namesBelow } from "@mail/reply-content";
import * as z from "zod";
import { existingPath, type Reach } from "./reach.ts";
import type { Search } from "./search.ts";

export type Verdict =
  | { readonly kind: "allow" }
  /** Only the engine knows whose attachment a file is. */
  | { readonly kind: "attachment"; readonly path: string }
  | { readonly kind: "question" }
  | { readonly kind: "search"; readonly search: Search }
  | { readonly kind: "refuse"; readonly reason: string };

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text || undefined);

const callSchema = z.union([
  z.object({ tool: z.literal("ask_user_question") }),
  z.object({ tool: z.literal("read_file"), input: z.object({ file_path: z.string() }) }),
  z.object({ tool: z.literal("list_directory"), input: z.object({ path: z.string() }) }),
  z.object({
    tool: z.enum(["grep_search", "glob"]),
    input: z.object({ pattern: z.string(), path: optionalText, glob: optionalText }),
  }),
]);

const refuse = (reason: string): Verdict => ({ kind: "refuse", reason });

/** Decides on a guest's call before it runs. Whatever is not known to be harmless is refused. */
export function judgeCall(toolCall: ToolCall, reach: Reach, attachmentsFolder: string): Verdict {
  const call = callSchema.safeParse(toolCall).data;
  if (!call) return refuse("only files can be read");
  if (call.tool === "ask_user_question") return { kind: "question" };

  const written = call.tool === "read_file" ? call.input.file_path : (call.input.path ?? ".");
  if (!isPlain(written)) return refuse('give the plain, full path, without "..", "~" or a backslash');
  const path = resolve(reach.root, written);
  if (call.tool === "read_file" && isAttachment(path, attachmentsFolder)) return { kind: "attachment", path };

  const reason = reach.whyClosed(path);
  if (reason) return refuse(reason);
  if (call.tool === "read_file" || call.tool === "list_directory") return { kind: "allow" };
  const { pattern, glob } = call.input;
  return { kind: "search", search: { tool: call.tool, start: existingPath(path) ?? path, pattern, glob } };
}

/** Qwen Code trims a path, expands it and takes out escapes, and could then read another file than the one judged. */
function isPlain(path: string): boolean {
  const hasEscapes = sep === "/" && path.includes("\\");
  return path === path.trim() && !hasEscapes && !/^[~%]/.test(path) && !path.split(/[/\\]/).includes("..");
}

function isAttachment(path: string, attachmentsFolder: string): boolean {
  const [real, folder] = [existingPath(path), existingPath(attachmentsFolder)];
  // A task's folder, then its file.
  return real !== undefined && folder !== undefined && (namesBelow(folder, real)?.length ?? 0) >= 2;
}
