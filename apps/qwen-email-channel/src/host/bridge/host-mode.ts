import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { APPROVAL_MODES } from "../../settings/schema.ts";
import { type HostSettings, parseHostSettings, readHostSettings } from "../settings-file.ts";

/** The host's name for the mode that asks before each change. */
export const ASKING_MODE = "default";
const MODE_WITHOUT_SETTING = "auto";

const SYSTEM_SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/QwenCode/settings.json",
  win32: "C:\\ProgramData\\qwen-code\\settings.json",
};

const readIfPresent = (path: string): HostSettings[] =>
  existsSync(path) ? [parseHostSettings(readFileSync(path, "utf8"))] : [];

/** The mode that Qwen Code's own settings give a workspace. An administrator's files lie below and above the user's. */
export function hostModeIn(workspace: string): string {
  const { QWEN_CODE_SYSTEM_SETTINGS_PATH, QWEN_CODE_SYSTEM_DEFAULTS_PATH } = process.env;
  const system = QWEN_CODE_SYSTEM_SETTINGS_PATH || SYSTEM_SETTINGS[process.platform] || "/etc/qwen-code/settings.json";
  const defaults = QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(system), "system-defaults.json");
  const layers = [...readIfPresent(defaults), ...readHostSettings(workspace), ...readIfPresent(system)];
  const written = layers.map(({ tools }) => tools?.approvalMode).findLast(Boolean) ?? MODE_WITHOUT_SETTING;
  const tidied = written
    .trim()
    .toLowerCase()
    .replace(/^auto_?edit$/, "auto-edit");
  return APPROVAL_MODES.find((mode) => mode === tidied) ?? ASKING_MODE;
}
