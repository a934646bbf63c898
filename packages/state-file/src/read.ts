import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { hasCode, StateFileError } from "./errors.ts";

const MAX_ISSUES_SHOWN = 5;

export function statePath(directory: string): string {
  return resolve(directory, "state.json");
}

/** Reads the last committed state without the lock. Undefined when there is no state file. */
export async function readStateFile<State>(directory: string, schema: z.ZodType<State>): Promise<State | undefined> {
  const path = statePath(directory);
  const bytes = await readStateBytes(path);
  return bytes && parseState(bytes, path, schema);
}

export async function readStateBytes(path: string): Promise<Buffer | undefined> {
  try {
    return await readFile(path);
  } catch (cause) {
    if (hasCode(cause, "ENOENT")) return undefined;
    throw new StateFileError("STATE_UNREADABLE", path, "cannot be read", cause);
  }
}

export function parseState<State>(bytes: Buffer, path: string, schema: z.ZodType<State>): State {
  let json: unknown;
  try {
    // TextDecoder drops the byte order mark that some editors add.
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new StateFileError("STATE_CORRUPT", path, "is not valid JSON in UTF-8, and was left untouched", cause);
  }

  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map((issue) => `${toDotPath(issue.path) || "top level"}: ${issue.message}`);
  const cause = new Error(issues.join("; "), { cause: parsed.error });
  throw new StateFileError("STATE_INVALID", path, "is not valid state, and was left untouched", cause);
}
