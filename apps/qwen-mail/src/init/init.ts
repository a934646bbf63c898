import { confirm, intro, outro, select } from "@clack/prompts";
import { messageOf } from "@mail/agent";
import { userSettingsPath } from "qwen-email-channel/host/settings-file";
import type { Settings } from "qwen-email-channel/settings/parse";
import { openAccounts, settingsOf, settingsWithoutSecrets } from "../channel.ts";
import { hasFailed, printChecks } from "../check.ts";
import { readHostView } from "../host/host-view.ts";
import { writeEntry, writePrivateFile } from "../host/write-entry.ts";
import { signIn } from "../login.ts";
import { print, printable } from "../output.ts";
import { answer, hasTerminal } from "../prompts.ts";
import { checkServers } from "../servers.ts";
import { askLogin, type LoginAnswers } from "./login.ts";
import { askMailbox } from "./mailbox.ts";
import type { InitOptions } from "./options.ts";

export async function init(name: string, options: InitOptions): Promise<void> {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u.test(name)) {
    throw new Error("A channel's name is up to 64 letters, digits, dots, hyphens and underscores, such as agent-mail.");
  }
  const { channels, expand } = readHostView();
  if (hasTerminal()) intro(`Set up the mail channel "${name}"`);
  if (Object.hasOwn(channels, name) && !options.force) await confirmReplacement(name);

  let mailbox = await askMailbox(options);
  // After a failure the flags are set aside, or the same wrong answer would be tried again.
  for (let flags = options; ; flags = {}) {
    const login = await askLogin(name, mailbox.provider, flags);
    const entry = { ...mailbox.entry, ...login.entry };
    const channel = { name, entry: expand(entry) };
    const { oauth } = settingsWithoutSecrets(channel);
    const needsPerson = oauth !== undefined && oauth.flow !== "client-credentials";
    const isTested = !options.skipTest && (!needsPerson || hasTerminal());
    const works = isTested && (await testLogin(() => settingsOf(channel), login));
    const next = works || !isTested ? "save" : await afterFailure();
    if (next === "mailbox") mailbox = await askMailbox({});
    if (next !== "save") continue;

    if (login.typed) await writePrivateFile(login.typed.file, `${login.typed.password}\n`);
    await writeEntry(userSettingsPath(), name, entry);
    const saved = `${works ? "Both logins work. " : ""}Channel "${name}" is saved in ${userSettingsPath()}`;
    if (hasTerminal()) outro(printable(saved));
    else print(saved);
    if (JSON.stringify(readHostView().channels[name]) !== JSON.stringify(entry)) {
      print("This folder's .qwen/settings.json has a channel of the same name, which wins here. Remove that one.");
    }
    const command = works ? "qwen channel start" : needsPerson ? "qwen-mail login" : "qwen-mail doctor";
    return print(`Next: ${command} ${name}`);
  }
}

async function confirmReplacement(name: string): Promise<void> {
  const exists = `There is a channel "${name}" already.`;
  if (hasTerminal() && (await answer(confirm({ message: `${exists} Replace it?`, initialValue: false })))) return;
  throw new Error(`${exists} Choose another name with \`qwen-mail init NAME\`, or replace it with --force.`);
}

/** A typed password is tested from memory, so that a wrong one never replaces a working file. */
async function testLogin(readSettings: () => Settings, { typed }: LoginAnswers): Promise<boolean> {
  try {
    const parsed = readSettings();
    const login = typed && { login: { password: typed.password } };
    const settings = { ...parsed, imap: { ...parsed.imap, ...login }, smtp: { ...parsed.smtp, ...login } };
    const accounts = openAccounts(settings);
    if (settings.oauth) await signIn(settings.address, settings.oauth);
    const failures = (await checkServers(settings, accounts)).checks.filter(hasFailed);
    printChecks(failures);
    return failures.length === 0;
  } catch (error) {
    print(...messageOf(error).split("\n"));
    return false;
  }
}

async function afterFailure(): Promise<"login" | "mailbox" | "save"> {
  if (!hasTerminal()) throw new Error("The login does not work, so nothing was saved. --skip-test saves it untested.");
  return answer(
    select({
      message: "The login does not work. What now? Ctrl+C leaves without saving.",
      options: [
        { value: "login", label: "Enter the login again" },
        { value: "mailbox", label: "Start again from the address" },
        { value: "save", label: "Save it as it is" },
      ],
    }),
  );
}
