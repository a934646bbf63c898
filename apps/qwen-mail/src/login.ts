import { type OAuthSettings, login as obtainTokens } from "@mail/account";
import { tokenFile } from "qwen-email-channel/state/location";
import { chooseChannel, openAccounts, settingsOf } from "./channel.ts";
import { hasFailed, printChecks } from "./check.ts";
import { print, remark } from "./output.ts";
import { checkServers } from "./servers.ts";

export async function login(name: string | undefined): Promise<void> {
  const channel = chooseChannel(name);
  const settings = channel.entry.oauth ? settingsOf(channel) : undefined;
  if (!settings?.oauth) {
    throw new Error(`Channel "${channel.name}" has no "oauth" setting. With a password, no sign-in is needed.`);
  }
  const accounts = openAccounts(settings);
  await signIn(settings.address, settings.oauth);
  const { checks } = await checkServers(settings, accounts);
  printChecks(checks.filter(hasFailed));
  if (checks.some(hasFailed)) throw new Error("The mailbox cannot be used with this sign-in yet.");
  print(`Both servers accept ${settings.address}. Unless the channel is running: qwen channel start ${channel.name}`);
}

export async function signIn(address: string, oauth: OAuthSettings): Promise<void> {
  await obtainTokens(oauth, {
    address,
    tokenFile: tokenFile({ address, oauth }),
    onPrompt({ url, userCode }) {
      print(`Open this page ${userCode ? "on any device" : "on this machine"}, and sign in as ${address}:`, `  ${url}`);
      if (userCode) print(`Enter the code ${userCode}`);
      remark("Waiting for the sign-in…");
    },
  });
}
