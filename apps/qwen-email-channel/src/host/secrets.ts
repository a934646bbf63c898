import { Secrets } from "@mail/account";
import { getGlobalQwenDir } from "@qwen-code/channel-base";
import type { Settings } from "../settings/parse.ts";
import { referencedVariable, withdrawVariable } from "../settings/references.ts";
import { type FoundSecrets, findSecrets, MAILBOX_SECRET_KEYS } from "./secret-sources.ts";
import { mailEntriesIn, readHostSettings, stringsIn, workspaceSettingsPath } from "./settings-file.ts";

const lastFound = new WeakMap<Settings, FoundSecrets>();
const lastLearned = new WeakMap<Secrets, FoundSecrets>();

/** The host also reads settings and a `.env` in the folder where it was started. */
const foldersOf = ({ cwd, workspaces }: Settings) => [...new Set([cwd, ...Object.values(workspaces), process.cwd()])];

/** Costs one `stat` for each file, as long as none has changed. */
function currentSecrets(settings: Settings): FoundSecrets {
  const last = lastFound.get(settings);
  if (last && !last.files.hasChanged()) return last;
  const found = findSecrets(foldersOf(settings), settings.passwordFile);
  lastFound.set(settings, found);
  return found;
}

function learn(secrets: Secrets, found: FoundSecrets): void {
  if (lastLearned.get(secrets) === found) return;
  for (const secret of found.lasting) secrets.keep(secret);
  for (const token of found.tokens) secrets.add(token);
  lastLearned.set(secrets, found);
}

/** The model keys, every mail channel's secrets, and the credentials around `cwd` and each workspace. */
export function hostSecrets(settings: Settings): Secrets {
  const secrets = new Secrets();
  refreshSecrets(secrets, settings);
  return secrets;
}

/** Picks up rotated tokens and changed files. Call it before each outgoing mail. */
export function refreshSecrets(secrets: Secrets, settings: Settings): void {
  learn(secrets, currentSecrets(settings));
}

/** Gives the secrets as they are now. No new text can come in while code runs, so one look at the files serves a run. */
export function freshSecrets(secrets: Secrets, settings: Settings): () => Secrets {
  let isFresh = false;
  return () => {
    if (isFresh) return secrets;
    refreshSecrets(secrets, settings);
    isFresh = true;
    queueMicrotask(() => {
      isFresh = false;
    });
    return secrets;
  };
}

/** For a command that has not chosen a channel yet. */
export function folderSecrets(folder: string): Secrets {
  const secrets = new Secrets();
  learn(secrets, findSecrets([folder]));
  return secrets;
}

/** The files and folders that are never mailed, and that guests may not read. */
export function privatePaths(settings: Settings): string[] {
  const { passwordFiles } = currentSecrets(settings);
  return [getGlobalQwenDir(), ...foldersOf(settings).map(workspaceSettingsPath), ...passwordFiles];
}

/**
 * Takes mailbox secrets out of the environment that the agent will inherit. `qwen channel start` reads its settings,
 * loads extensions and only then spawns the agent. `qwen serve` spawns us from its own environment, which must stay whole.
 */
export function withdrawMailboxSecrets(): void {
  if (!process.argv.join(" ").includes(" channel start")) return;
  const settings = readHostSettings(process.cwd());
  const ours = stringsIn(mailEntriesIn(settings)).filter(({ key }) => MAILBOX_SECRET_KEYS.has(key));
  for (const { text } of ours) {
    const name = referencedVariable(text);
    if (!name) continue;
    const usesIt = (each: { text: string }) => new RegExp(`\\$\\{?${name}\\b`).test(each.text);
    const isUsedElsewhere = stringsIn(settings).filter(usesIt).length > ours.filter(usesIt).length;
    if (!isUsedElsewhere) withdrawVariable(name);
  }
}
