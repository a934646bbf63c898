import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";
import { getGlobalQwenDir } from "@qwen-code/channel-base";
import { homeEnvFiles, projectEnvFiles, readEnv } from "qwen-email-channel/host/env-files";
import {
  type HostSettings,
  parseOrExplain,
  userSettingsPath,
  workspaceSettingsPath,
} from "qwen-email-channel/host/settings-file";
import { realPath } from "qwen-email-channel/real-path";
import * as z from "zod";

export type RawEntry = Readonly<Record<string, unknown>>;

/** What `qwen channel start` would see if it ran in this folder. */
export interface HostView {
  readonly channels: Readonly<Record<string, RawEntry>>;
  /** Replaces `$VAR` and `${VAR}` in every string. An unknown variable stays as it was written. */
  expand(entry: RawEntry): RawEntry;
}

const folderTrustOn = z.object({ security: z.object({ folderTrust: z.object({ enabled: z.literal(true) }) }) });

function readHostFile(path: string): HostSettings {
  return existsSync(path) ? parseOrExplain(readFileSync(path, "utf8"), path) : {};
}

export function readHostView(): HostView {
  const movedHome = homeEnvFiles()
    .map(readEnv)
    .find(({ QWEN_HOME }) => QWEN_HOME)?.QWEN_HOME;
  if (movedHome) process.env.QWEN_HOME ||= movedHome;
  const user = readHostFile(userSettingsPath());
  const workspace = process.cwd();
  const readsWorkspace =
    workspace !== realPath(homedir()) && (!folderTrustOn.safeParse(user).success || isTrusted(workspace));
  const local = readsWorkspace ? readHostFile(workspaceSettingsPath(workspace)) : undefined;
  const envFiles = [...(readsWorkspace ? projectEnvFiles(workspace).slice(0, 1) : []), ...homeEnvFiles()];
  const sources = [process.env, ...envFiles.map(readEnv)];
  sources.push(expandIn({ ...user.env, ...local?.env }, sources));
  return { channels: { ...user.channels, ...local?.channels }, expand: (entry) => expandIn(entry, sources) };
}

/** The first source in which a variable is not empty decides. */
function expandIn<Value>(value: Value, sources: readonly NodeJS.ProcessEnv[]): Value {
  const substitute = (reference: string, bare?: string, braced?: string) => {
    const name = bare ?? braced ?? "";
    const values = sources.map((source) => source[name]).filter((each) => typeof each === "string");
    const found = values.find(Boolean) ?? values[0];
    // The channel tells a password that starts with "$" from a reference by finding it in the environment.
    if (found?.startsWith("$")) process.env[name] = found;
    return found ?? reference;
  };
  return JSON.parse(JSON.stringify(value), (_key, inner) =>
    typeof inner === "string" ? inner.replace(/\$(?:(\w+)|\{([^}]+)\})/g, substitute) : inner,
  );
}

/** A folder's own settings can name a `passwordCommand`, so they count only where the host would trust them. */
function isTrusted(workspace: string): boolean {
  const path = process.env.QWEN_CODE_TRUSTED_FOLDERS_PATH || join(getGlobalQwenDir(), "trustedFolders.json");
  const rules = Object.entries(readHostFile(path))
    .map(([folder, level]) => ({
      prefix: join(realPath(level === "TRUST_PARENT" ? resolve(folder, "..") : folder), sep),
      trusts: level === "TRUST_FOLDER" || level === "TRUST_PARENT",
    }))
    .filter(({ prefix }) => join(workspace, sep).startsWith(prefix))
    .sort((a, b) => b.prefix.length - a.prefix.length || +a.trusts - +b.trusts);
  return rules[0]?.trusts ?? false;
}
