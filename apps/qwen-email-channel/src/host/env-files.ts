import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { getGlobalQwenDir } from "@qwen-code/channel-base";
import { realPath } from "../real-path.ts";

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

/** Trimmed, because a byte-order mark would become part of the first name. */
export const readEnv = (path: string) => parseEnv(readFileSync(path, "utf8").trimStart());

export const homeEnvFiles = () =>
  [getGlobalQwenDir(), join(homedir(), ".qwen"), homedir()].map((folder) => join(folder, ".env")).filter(isFile);

/** In the real folder and above it, nearest first. Qwen Code loads the first. */
export function projectEnvFiles(path: string): string[] {
  const folder = realPath(path);
  if (folder === realPath(homedir())) return [];
  const files = [join(folder, ".qwen", ".env"), join(folder, ".env")].filter(isFile);
  return dirname(folder) === folder ? files : [...files, ...projectEnvFiles(dirname(folder))];
}
