import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getGlobalQwenDir } from "@qwen-code/channel-base";
import { parse } from "jsonc-parser";
import * as z from "zod";

/** The channel types that our extension declares. */
export const CHANNEL_TYPES = ["mail", "email"] as const;

const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** The parts of Qwen Code's settings that concern us. Checking the rest is the host's job. */
const hostSettingsSchema = z
  .looseObject({
    channels: optional(z.record(z.string(), z.record(z.string(), z.unknown()).catch({}))),
    env: optional(z.record(z.string(), z.string().catch(""))),
    tools: optional(z.looseObject({ approvalMode: z.string().optional() })),
  })
  .catch({});

export type HostSettings = z.infer<typeof hostSettingsSchema>;

export const userSettingsPath = () => join(getGlobalQwenDir(), "settings.json");

export const workspaceSettingsPath = (workspace: string) => join(workspace, ".qwen", "settings.json");

export const parseHostSettings = (text: string): HostSettings => hostSettingsSchema.parse(parse(text));

/** The user's settings, then the workspace's, with `$VAR` references as they were written. */
export function readHostSettings(workspace: string): HostSettings[] {
  const paths = new Set([userSettingsPath(), workspaceSettingsPath(workspace)]);
  return [...paths].filter(existsSync).map((path) => parseHostSettings(readFileSync(path, "utf8")));
}

export function isMailEntry(entry: Readonly<Record<string, unknown>>): boolean {
  return CHANNEL_TYPES.some((type) => type === entry.type);
}

export function mailEntriesIn(settings: readonly HostSettings[]): Record<string, unknown>[] {
  return settings.flatMap(({ channels = {} }) => Object.values(channels).filter(isMailEntry));
}

/** The mode of a session for which the channel sets none. */
export function hostApprovalMode(workspace: string): string {
  return readHostSettings(workspace).findLast(({ tools }) => tools?.approvalMode)?.tools?.approvalMode ?? "auto";
}

/** Every string in a settings value, with the key that holds it. */
export function stringsIn(value: unknown, key = ""): { key: string; text: string }[] {
  if (typeof value === "string") return [{ key, text: value }];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => stringsIn(inner, name));
}
