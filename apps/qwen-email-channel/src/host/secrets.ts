import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expandHome, Secrets, secretsInEnvironment } from "@mail/account";
import { getGlobalQwenDir } from "@qwen-code/channel-base";
import { parse } from "jsonc-parser";
import type { Settings } from "../settings/parse.ts";
import { referencedVariable, withdrawVariable } from "../settings/references.ts";
import { SECRET_KEYS } from "../settings/schema.ts";
import { homeEnvFiles, projectEnvFiles, readEnv } from "./env-files.ts";
import { isMailEntry, readHostSettings, stringsIn } from "./settings-file.ts";

const MAILBOX_SECRET_KEYS = new Set<string>([...SECRET_KEYS, "clientSecret"]);

/** A file that we cannot read is closed to the agent too. */
function ifReadable<Content>(path: string, read: (path: string) => Content): Content | undefined {
  try {
    return existsSync(path) ? read(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The model keys and the like that the agent holds: in its environment and `.env` files, or in the host's settings. */
function secretsAround(workspace: string): string[] {
  const envFiles = [...homeEnvFiles(), ...projectEnvFiles(workspace)];
  const environments = [process.env, ...envFiles.map((path) => ifReadable(path, readEnv) ?? {})];
  const named = stringsIn(readHostSettings(workspace)).flatMap<NodeJS.ProcessEnv>(({ key, text }) => {
    const [name, variable] = key === "envKey" ? ["apiKey", text] : [key, referencedVariable(text)];
    return variable ? environments.map((each) => ({ [name]: each[variable] })) : { [name]: text };
  });
  return [...environments, ...named].flatMap(secretsInEnvironment);
}

const foldersOf = ({ cwd, workspaces }: Settings) => [cwd, ...Object.values(workspaces)];

/** For a command that has not chosen a channel yet. */
export function folderSecrets(folder: string): Secrets {
  const secrets = new Secrets();
  for (const secret of secretsAround(folder)) secrets.add(secret);
  return secrets;
}

export function hostSecrets(settings: Settings): Secrets {
  const secrets = folderSecrets(process.cwd());
  for (const secret of foldersOf(settings).flatMap(secretsAround)) secrets.add(secret);
  return secrets;
}

export function refreshSecrets(secrets: Secrets, _settings: Settings): void {
  addSignInTokens(secrets);
}

/** The files and folders that are never mailed, and that guests may not read. */
export function privatePaths(settings: Settings): string[] {
  const hostFiles = foldersOf(settings).map((folder) => join(folder, ".qwen", "settings.json"));
  return [getGlobalQwenDir(), ...hostFiles, ...(settings.passwordFile ? [expandHome(settings.passwordFile)] : [])];
}

/** With Qwen's own sign-in, the model key is a token that the agent renews while it works. */
export function addSignInTokens(secrets: Secrets): void {
  const tokens = ifReadable(join(getGlobalQwenDir(), "oauth_creds.json"), (path) => parse(readFileSync(path, "utf8")));
  for (const { key, text } of stringsIn(tokens)) if (key.endsWith("_token")) secrets.add(text);
}

/**
 * Takes mailbox secrets out of the environment that the agent will inherit. `qwen channel start` reads its settings,
 * loads extensions and only then spawns the agent. `qwen serve` spawns us from its own environment, which must stay whole.
 */
export function withdrawMailboxSecrets(): void {
  if (!process.argv.join(" ").includes(" channel start")) return;
  const settings = readHostSettings(process.cwd());
  const entries = settings.flatMap(({ channels = {} }) => Object.values(channels).filter(isMailEntry));
  const ours = stringsIn(entries).filter(({ key }) => MAILBOX_SECRET_KEYS.has(key));
  for (const { text } of ours) {
    const name = referencedVariable(text);
    if (!name) continue;
    const usesIt = (each: { text: string }) => new RegExp(`\\$\\{?${name}\\b`).test(each.text);
    const isUsedElsewhere = stringsIn(settings).filter(usesIt).length > ours.filter(usesIt).length;
    if (!isUsedElsewhere) withdrawVariable(name);
  }
}
