import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { writeFileAtomically } from "@mail/state-file";
import { z } from "zod";
import { unlessMissing } from "./files.ts";

/** It lies in git's own folder for the worktree, so it is outside the agent's files and goes when the worktree does. */
const FILE_NAME = "mail-thread.json";

const recordShape = z.discriminatedUnion("stage", [
  /** Being made or removed. The folder holds no work. */
  z.object({
    stage: z.literal("unusable"),
    /** What an adopted worktree came with. */
    hostFiles: z.array(z.string()),
    hostRef: z.string().optional(),
  }),
  z.object({
    stage: z.literal("ready"),
    base: z.string(),
    /** Paths that were copied from the owner's checkout. */
    carried: z.array(z.string()),
    /** The path and fingerprint of each untracked file that was there before the first turn. */
    setupFiles: z.array(z.tuple([z.string(), z.string()])),
  }),
]);

export type WorktreeRecord = z.infer<typeof recordShape>;
export type ReadyRecord = Extract<WorktreeRecord, { stage: "ready" }>;
export type UnusableRecord = Extract<WorktreeRecord, { stage: "unusable" }>;

export async function readRecord(gitDir: string): Promise<WorktreeRecord | undefined> {
  const text = await unlessMissing(readFile(join(gitDir, FILE_NAME), "utf8"));
  return text === undefined ? undefined : recordShape.parse(JSON.parse(text));
}

export async function writeRecord(gitDir: string, record: WorktreeRecord): Promise<void> {
  const path = join(gitDir, FILE_NAME);
  await writeFileAtomically(path, JSON.stringify(record), { draft: `${path}.new` });
}
