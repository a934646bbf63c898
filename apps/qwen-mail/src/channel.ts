import { folderSecrets, hostSecrets } from "qwen-email-channel/host/secrets";
import { isMailEntry, userSettingsPath } from "qwen-email-channel/host/settings-file";
import { type Accounts, accountsOf } from "qwen-email-channel/settings/accounts";
import { parseSettings, type Settings } from "qwen-email-channel/settings/parse";
import { SettingsError } from "qwen-email-channel/settings/problems";
import { referencedVariable } from "qwen-email-channel/settings/references";
import { SECRET_KEYS } from "qwen-email-channel/settings/schema";
import { mailboxId } from "qwen-email-channel/state/location";
import { type RawEntry, readHostView } from "./host/host-view.ts";
import { conceal } from "./output.ts";

/** If one of these were taken as written, we would look into another state folder than the channel's. */
const LOCATING_KEYS = ["address", "imapHost", "imapUser", "cwd"];

export interface Channel {
  readonly name: string;
  /** As it stands in settings.json. */
  readonly written: RawEntry;
  /** As the host hands it to the channel. */
  readonly entry: RawEntry;
}

export function listChannels(): Channel[] {
  const { channels, expand } = readHostView();
  conceal(folderSecrets(process.cwd()));
  return Object.entries(channels)
    .map(([name, written]) => ({ name, written, entry: expand(written) }))
    .filter(({ entry }) => isMailEntry(entry));
}

export function chooseChannel(name: string | undefined): Channel {
  const channels = listChannels();
  const [chosen, another] = channels.filter((channel) => name === undefined || channel.name === name);
  if (chosen && !another) return chosen;
  if (channels.length === 0) {
    throw new Error(`${userSettingsPath()} has no channel of type "mail". Run \`qwen-mail init\` to add one.`);
  }
  const problem = name === undefined ? "There are several mail channels" : `No mail channel is called "${name}"`;
  throw new Error(`${problem}. Name one of: ${channels.map((channel) => channel.name).join(", ")}`);
}

export function settingsOf({ name, entry }: Pick<Channel, "name" | "entry">): Settings {
  const unset = LOCATING_KEYS.filter((key) => referencedVariable(entry[key]));
  const problems = unset.map((key) => `"${key}" names ${entry[key]}, which is not set here. Export it`);
  if (problems.length > 0) throw new SettingsError(name, problems);
  return parseSettings(name, entry);
}

/** For work that logs in nowhere, in a shell that may lack the secrets. Never connect with the result. */
export function settingsWithoutSecrets({ name, entry }: Pick<Channel, "name" | "entry">): Settings {
  const blank = (from: object, keys: readonly string[]) =>
    Object.fromEntries(Object.entries(from).map(([key, value]) => [key, keys.includes(key) ? "unused" : value]));
  const oauth = entry.oauth instanceof Object ? blank(entry.oauth, ["clientSecret"]) : entry.oauth;
  return settingsOf({ name, entry: { ...blank(entry, SECRET_KEYS), oauth } });
}

/** The names of the other channels that read the same mailbox. */
export function rivalsOf(settings: Settings): string[] {
  const rivals = listChannels().filter((other) => other.name !== settings.name && follows(other, settings));
  return rivals.map(({ name }) => name);
}

function follows(other: Channel, settings: Settings): boolean {
  try {
    return mailboxId(settingsWithoutSecrets(other)) === mailboxId(settings);
  } catch {
    // A channel with bad settings cannot start.
    return false;
  }
}

/** Whatever they log in with is kept out of the output. */
export function openAccounts(settings: Settings): Accounts {
  const secrets = hostSecrets(settings);
  conceal(secrets);
  return accountsOf(settings, secrets);
}
