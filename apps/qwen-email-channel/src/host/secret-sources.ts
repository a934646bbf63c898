import { join, resolve } from "node:path";
import { expandHome, isStandIn, secretsInEnvironment } from "@mail/account";
import { getGlobalQwenDir } from "@qwen-code/channel-base";
import { parse } from "jsonc-parser";
import { allVariables } from "../settings/references.ts";
import { SECRET_KEYS } from "../settings/schema.ts";
import { channelsDirectory } from "../state/location.ts";
import { homeEnvPaths, parseEnvFile, projectEnvPaths } from "./env-files.ts";
import {
  type HostSettings,
  mailEntriesIn,
  parseHostSettings,
  stringsIn,
  userSettingsPath,
  workspaceSettingsPath,
} from "./settings-file.ts";
import { WatchedFiles } from "./watched-files.ts";

export const MAILBOX_SECRET_KEYS = new Set<string>([...SECRET_KEYS, "clientSecret"]);

/** The model keys that Qwen Code reads, besides the well-known ones and those that its settings name. */
const MODEL_KEY_VARIABLE = /^(?:QWEN|BAILIAN|GOOGLE)_(?:\w+_)?API_KEY(?:_|$)/;
const REFERENCES = /\$(?:(\w+)|\{(\w+)\})/g;

export interface FoundSecrets {
  /** Passwords and keys. */
  readonly lasting: readonly string[];
  /** OAuth tokens, which rotate. */
  readonly tokens: readonly string[];
  /** Of every mail channel. */
  readonly passwordFiles: readonly string[];
  /** All that was looked at. */
  readonly files: WatchedFiles;
}

/** The secrets that an agent in one of `folders` could come upon. No command is run to find them. */
export function findSecrets(folders: readonly string[], ownPasswordFile?: string): FoundSecrets {
  const files = new WatchedFiles();
  const settingsPaths = new Set([userSettingsPath(), ...folders.map(workspaceSettingsPath)]);
  const settings = [...settingsPaths].map((path) => parseHostSettings(files.read(path)));
  const envPaths = new Set([...homeEnvPaths(), ...folders.flatMap(projectEnvPaths)]);
  const envFiles = [...envPaths].map((path) => parseEnvFile(files.read(path)));
  const environments = [allVariables(), ...envFiles, ...settings.map(({ env = {} }) => env)];

  const ofChannels = stringsIn(mailEntriesIn(settings));
  const channelValues = (isWanted: (key: string) => boolean) =>
    ofChannels.filter(({ key }) => isWanted(key)).flatMap(({ text }) => expansionsOf(text, environments));
  const namedFiles = [ownPasswordFile ?? [], channelValues((key) => key === "passwordFile")].flat();
  const passwordFiles = [...new Set(namedFiles.map((path) => resolve(expandHome(path.trim()))))];
  const mailboxSecrets = [
    ...channelValues((key) => MAILBOX_SECRET_KEYS.has(key)),
    ...passwordFiles.map((path) => files.read(path)),
  ].map(firstLine);

  const whateverTheyLookLike = [...mailboxSecrets, ...modelKeys(settings, environments)];
  const lasting = [
    ...whateverTheyLookLike.filter((secret) => !isStandIn(secret)),
    ...otherCredentials(settings, environments),
  ];
  const tokenFiles = [signInFile(), ...files.list(join(channelsDirectory(), "mail-tokens"))];
  return { lasting, tokens: tokenFiles.flatMap((path) => tokensIn(files.read(path))), passwordFiles, files };
}

/** With Qwen's own sign-in, the model key is a token that the agent renews while it works. */
export const signInFile = () => join(getGlobalQwenDir(), "oauth_creds.json");

function tokensIn(json: string): string[] {
  const tokens = stringsIn(parse(json)).filter(({ key }) => /token$/i.test(key));
  return tokens.map(({ text }) => text);
}

const firstLine = (text: string) => text.split(/[\r\n]/, 1).join("");

/** What a settings value can come to. Which environment wins depends on where the host was started, so all count. */
function expansionsOf(text: string, environments: readonly NodeJS.ProcessEnv[]): string[] {
  if (!text.includes("$")) return [text];
  const expanded = environments.map((variables) =>
    text.replace(REFERENCES, (reference, bare, braced) => variables[bare ?? braced] ?? reference),
  );
  const changed = expanded.filter((each) => each !== text);
  if (text.startsWith("$$")) return [text.slice(1), ...changed];
  return changed.length > 0 ? changed : [text];
}

function modelKeys(settings: readonly HostSettings[], environments: readonly NodeJS.ProcessEnv[]): string[] {
  const strings = stringsIn(settings);
  const written = strings.filter(({ key }) => key === "apiKey").flatMap(({ text }) => expansionsOf(text, environments));
  const names = new Set(strings.filter(({ key }) => key === "envKey").map(({ text }) => text));
  const variables = environments.flatMap((each) => Object.entries(each));
  const named = variables.filter(([name]) => names.has(name) || MODEL_KEY_VARIABLE.test(name));
  return [...written, ...named.map(([, value = ""]) => value)];
}

function otherCredentials(settings: readonly HostSettings[], environments: readonly NodeJS.ProcessEnv[]): string[] {
  const inSettings = stringsIn(settings).flatMap(({ key, text }) => {
    // So that "clientSecret" reads as a variable's name would.
    const name = key.replace(/(?<=[a-z])(?=[A-Z])/g, "_");
    return expansionsOf(text, environments).map((value) => ({ [name]: value }));
  });
  return [...environments, ...inSettings].flatMap(secretsInEnvironment);
}
