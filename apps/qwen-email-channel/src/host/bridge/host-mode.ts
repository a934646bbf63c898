import { APPROVAL_MODES } from "../../settings/schema.ts";
import { readHostSettings, readSettingsFiles, systemSettingsPaths } from "../settings-file.ts";

/** The host's name for the mode that asks before each change. */
export const ASKING_MODE = "default";
const MODE_WITHOUT_SETTING = "auto";

/** The mode that Qwen Code's own settings give a workspace. An administrator's files lie below and above the user's. */
export function hostModeIn(workspace: string): string {
  const { defaults, system } = systemSettingsPaths();
  const layers = [...readSettingsFiles([defaults]), ...readHostSettings(workspace), ...readSettingsFiles([system])];
  const written = layers.map(({ tools }) => tools?.approvalMode).findLast(Boolean) ?? MODE_WITHOUT_SETTING;
  const tidied = written
    .trim()
    .toLowerCase()
    .replace(/^auto_?edit$/, "auto-edit");
  return APPROVAL_MODES.find((mode) => mode === tidied) ?? ASKING_MODE;
}
