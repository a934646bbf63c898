import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { getGlobalQwenDir } from "@qwen-code/channel-base";
import { realPath } from "../real-path.ts";

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

/** Trimmed, because a byte-order mark would become part of the first name. */
export const parseEnvFile = (text: string) => parseEnv(text.trimStart());

export const readEnv = (path: string) => parseEnvFile(readFileSync(path, "utf8"));

/** Where Qwen Code looks in the home folder, whether or not a file is there. */
export const homeEnvPaths = () =>
  [getGlobalQwenDir(), join(homedir(), ".qwen"), homedir()].map((folder) => join(folder, ".env"));

/** Where it looks in the real folder and above it, nearest first. */
export function projectEnvPaths(path: string): string[] {
  const folder = realPath(path);
  if (folder === realPath(homedir())) return [];
  const paths = [join(folder, ".qwen", ".env"), join(folder, ".env")];
  return dirname(folder) === folder ? paths : [...paths, ...projectEnvPaths(dirname(folder))];
}

export const homeEnvFiles = () => homeEnvPaths().filter(isFile);

/** Qwen Code loads the first. */
export const projectEnvFiles = (path: string) => projectEnvPaths(path).filter(isFile);
