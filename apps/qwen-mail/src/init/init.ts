import { confirm, intro, outro, select } from "@clack/prompts";
import { userSettingsPath } from "qwen-email-channel/host/settings-file";
import type { Settings } from "qwen-email-channel/settings/parse";
import { rivalsOf, settingsWithoutSecrets } from "../channel.ts";
import { type RawEntry, readHostView } from "../host/host-view.ts";
import { writeEntry, writePrivateFile } from "../host/write-entry.ts";
import { print, printable } from "../output.ts";
import { answer, hasTerminal } from "../prompts.ts";
import { askLogin } from "./login.ts";
import { askMailbox, type MailboxAnswers } from "./mailbox.ts";
import type { InitOptions } from "./options.ts";
import { type LoginTest, testLogin } from "./test-login.ts";
import { askWorking, describeWorking } from "./working.ts";

export async function init(name: string, options: InitOptions): Promise<void> {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u.test(name)) {
    throw new Error("A channel's name is up to 64 letters, digits, dots, hyphens and underscores, such as agent-mail.");
  }
  const { channels, expand } = readHostView();
  if (hasTerminal()) intro(`Set up the mail channel "${name}"`);
  if (Object.hasOwn(channels, name) && !options.force) await confirmReplacement(name);

  let mailbox = await askChannel(name, options);
  // After a failure the flags are set aside, or the same wrong answer would be tried again.
  for (let flags = options; ; flags = {}) {
    const { entry: loginEntry, typed } = await askLogin(name, mailbox.provider, flags);
    const entry = { ...mailbox.entry, ...loginEntry };
    const channel = { name, entry: expand(entry) };
    const settings = settingsWithoutSecrets(channel);
    const isTested = !options.skipTest && (!needsSignIn(settings) || hasTerminal());
    const { works, accepted }: LoginTest = isTested ? await testLogin(channel, typed?.password) : { works: false };
    const next = works || !isTested ? "save" : await afterFailure();
    if (next === "mailbox")
      mailbox = await askChannel(name, { isolation: options.isolation, unattended: options.unattended });
    if (next !== "save") continue;

    if (typed) await writePrivateFile(typed.file, `${accepted ?? typed.password}\n`);
    await writeEntry(userSettingsPath(), name, entry);
    return reportSaved(settings, entry, works);
  }
}

const needsSignIn = ({ oauth }: Settings) => oauth !== undefined && oauth.flow !== "client-credentials";

async function confirmReplacement(name: string): Promise<void> {
  const exists = `There is a channel "${name}" already.`;
  if (hasTerminal() && (await answer(confirm({ message: `${exists} Replace it?`, initialValue: false })))) return;
  throw new Error(`${exists} Choose another name with \`qwen-mail init NAME\`, or replace it with --force.`);
}

/** Everything but the login. */
async function askChannel(name: string, options: InitOptions): Promise<MailboxAnswers> {
  const mailbox = await askMailbox(options);
  refuseTakenMailbox(name, mailbox.entry);
  return { ...mailbox, entry: { ...mailbox.entry, ...(await askWorking(mailbox.cwd, options)) } };
}

function refuseTakenMailbox(name: string, written: RawEntry): void {
  const entry = readHostView().expand({ ...written, password: "not asked yet" });
  const [rival] = rivalsOf(settingsWithoutSecrets({ name, entry }));
  if (rival === undefined) return;
  throw new Error(
    `The channel "${rival}" reads this mailbox already, and both would run each task. Use another mailbox, ` +
      `replace that channel with \`qwen-mail init ${rival} --force\`, or add this folder to its "workspaces".`,
  );
}

function reportSaved(settings: Settings, entry: RawEntry, works: boolean): void {
  const { name } = settings;
  const saved = `${works ? "Both logins work. " : ""}Channel "${name}" is saved in ${userSettingsPath()}`;
  if (hasTerminal()) outro(printable(saved));
  else print(saved);
  print(...describeWorking(settings));
  if (JSON.stringify(readHostView().channels[name]) !== JSON.stringify(entry)) {
    print("This folder's .qwen/settings.json has a channel of the same name, which wins here. Remove that one.");
  }
  const untestedStep = needsSignIn(settings) ? "qwen-mail login" : "qwen-mail doctor";
  print(`Next: ${works ? "qwen channel start" : untestedStep} ${name}`);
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
