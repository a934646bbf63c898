import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { getGlobalQwenDir } from "@qwen-code/channel-base";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod";
import { optional } from "./optional.ts";

/** The channel types that our extension declares. */
export const CHANNEL_TYPES = ["mail", "email"] as const;

export const BYTE_ORDER_MARK = /^\uFEFF/;

/** The parts of Qwen Code's settings that concern us. Checking the rest is the host's job. */
const hostSettingsSchema = z
  .looseObject({
    channels: optional(z.record(z.string(), z.record(z.string(), z.unknown()).catch({}))),
    env: optional(z.record(z.string(), z.string().catch(""))),
    tools: optional(z.looseObject({ approvalMode: z.string().optional() })),
  })
  .catch({});

const outlineSchema = z.looseObject({ channels: z.record(z.string(), z.unknown()).optional() });

export type HostSettings = z.infer<typeof hostSettingsSchema>;

export const userSettingsPath = () => join(getGlobalQwenDir(), "settings.json");

export const workspaceSettingsPath = (workspace: string) => join(workspace, ".qwen", "settings.json");

const SYSTEM_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/QwenCode",
  win32: "C:\\ProgramData\\qwen-code",
};

/** An administrator's files. `defaults` lies below the user's settings, and `system` above all others. */
export function systemSettingsPaths(): { defaults: string; system: string } {
  const { QWEN_CODE_SYSTEM_SETTINGS_PATH, QWEN_CODE_SYSTEM_DEFAULTS_PATH } = process.env;
  const system =
    QWEN_CODE_SYSTEM_SETTINGS_PATH || join(SYSTEM_FOLDERS[process.platform] ?? "/etc/qwen-code", "settings.json");
  return { system, defaults: QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(system), "system-defaults.json") };
}

/** Like the host, it takes comments and a byte order mark, and counts a trailing comma as a fault. */
function parseJsonc(text: string): { value: unknown; fault?: string } {
  const errors: ParseError[] = [];
  const body = text.replace(BYTE_ORDER_MARK, "");
  const value = parse(body, errors, { allowEmptyContent: true });
  if (!errors[0]) return { value: value === undefined ? {} : value };
  // The text itself is not quoted: it may be a password.
  const line = body.slice(0, errors[0].offset).split("\n").length;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  return { value, fault: `line ${line}: ${cause.toLowerCase()}` };
}

/** Takes what it can from a broken file, whose secrets must still be known. */
export const parseHostSettings = (text: string): HostSettings => hostSettingsSchema.parse(parseJsonc(text).value);

/** For a command, which can tell the person what is wrong with one of the host's files. */
export function parseOrExplain(text: string, path: string): HostSettings {
  const { value, fault } = parseJsonc(text);
  if (fault) throw new Error(`${path} is not valid JSON in UTF-8 (${fault}). Repair it by hand.`);
  if (!outlineSchema.safeParse(value).success) {
    throw new Error(`${path} must be a JSON object, and so must its "channels". Repair it by hand.`);
  }
  return hostSettingsSchema.parse(value);
}

/** Leaves out those that do not exist. */
export function readSettingsFiles(paths: readonly string[]): HostSettings[] {
  return paths.filter(existsSync).map((path) => parseHostSettings(readFileSync(path, "utf8")));
}

/** The user's settings, then the workspace's, with `$VAR` references as they were written. */
export function readHostSettings(workspace: string): HostSettings[] {
  return readSettingsFiles([...new Set([userSettingsPath(), workspaceSettingsPath(workspace)])]);
}

export function isMailEntry(entry: Readonly<Record<string, unknown>>): boolean {
  return CHANNEL_TYPES.some((type) => type === entry.type);
}

export function mailEntriesIn(settings: readonly HostSettings[]): Record<string, unknown>[] {
  return settings.flatMap(({ channels = {} }) => Object.values(channels).filter(isMailEntry));
}

/** Every string in a settings value, with the key that holds it. */
export function stringsIn(value: unknown, key = ""): { key: string; text: string }[] {
  if (typeof value === "string") return [{ key, text: value }];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => stringsIn(inner, name));
}
