import { join } from "node:path";
import { text } from "node:stream/consumers";
import { log, password, select } from "@clack/prompts";
import { type Provider, readPassword } from "@mail/account";
import { resolvePath } from "@qwen-code/channel-base";
import { entrySchema } from "qwen-email-channel/settings/schema";
import { channelsDirectory } from "qwen-email-channel/state/location";
import * as z from "zod";
import type { RawEntry } from "../host/host-view.ts";
import { answer, hasTerminal } from "../prompts.ts";
import { ask, checked } from "./ask.ts";
import type { InitOptions } from "./options.ts";

export interface LoginAnswers {
  readonly entry: RawEntry;
  /** A password that is still to be written to its file. */
  readonly typed?: { readonly password: string; readonly file: string };
}

const filled = z.string().trim().min(1, "must not be empty");
const reference = z
  .string()
  .trim()
  .regex(/^\$?[A-Za-z_]\w*$/, "must be a variable's name, such as AGENT_MAIL_PASSWORD")
  .transform((name) => name.replace(/^\$?/, "$$"));

export async function askLogin(
  name: string,
  provider: Provider | undefined,
  options: InitOptions,
): Promise<LoginAnswers> {
  if (provider && hasTerminal()) log.info([provider.name, provider.passwordHelp].join("\n"));
  switch (await chooseWay(provider, options)) {
    case "passwordStdin": {
      const typed = hasTerminal()
        ? await answer(password({ message: "What is the password?", validate: notEmpty }))
        : await text(process.stdin);
      if (!typed.trim()) throw new Error("--password-stdin got no password on standard input");
      const file = join(channelsDirectory(), "mail-passwords", name);
      return { entry: { passwordFile: file }, typed: { password: await readPassword({ password: typed }), file } };
    }
    case "passwordEnv": {
      const question = { flag: "--password-env", message: "Which variable holds it?", schema: reference };
      return { entry: { password: await ask(options.passwordEnv, question) } };
    }
    case "passwordFile": {
      const question = {
        flag: "--password-file",
        message: "Which file holds it?",
        schema: filled.transform(resolvePath),
      };
      return { entry: { passwordFile: await ask(options.passwordFile, question) } };
    }
    case "passwordCommand": {
      const schema = entrySchema.shape.passwordCommand;
      const question = { flag: "--password-command", message: "Which command prints it?", schema };
      return { entry: { passwordCommand: await ask(options.passwordCommand, question) } };
    }
    case "oauthClientId":
      return { entry: { oauth: await askOAuth(provider, options) } };
  }
}

const notEmpty = (value?: string) => (value?.trim() ? undefined : "This must not be empty");

const WAYS = [
  { value: "passwordStdin", label: "I will type the password", hint: "kept in a private file" },
  { value: "passwordEnv", label: "It is in an environment variable" },
  { value: "passwordFile", label: "It is in a file" },
  { value: "passwordCommand", label: "A command prints it" },
  { value: "oauthClientId", label: "OAuth", hint: "needs an application of your own" },
] as const;

async function chooseWay(
  provider: Provider | undefined,
  options: InitOptions,
): Promise<(typeof WAYS)[number]["value"]> {
  const given = WAYS.find(({ value }) => options[value] !== undefined)?.value;
  if (provider?.oauthOnly || options.oauthTenant || options.oauthSecretEnv || options.oauthFlow) {
    if (!given || given === "oauthClientId") return "oauthClientId";
    const why = provider?.oauthOnly ? provider.passwordHelp : "The --oauth flags do not go with a password.";
    throw new Error(`${why} Give --oauth-client-id in place of the password.`);
  }
  if (given) return given;
  if (!hasTerminal()) {
    const flags = "--password-stdin, --password-env, --password-file, --password-command or --oauth-client-id";
    throw new Error(`Without a terminal, ${flags} is needed. ${provider?.passwordHelp ?? ""}`);
  }
  const ways = WAYS.filter(({ value }) => value !== "oauthClientId" || provider?.oauth);
  return answer(select({ message: "How should the channel log in?", options: ways }));
}

async function askOAuth(provider: Provider | undefined, options: InitOptions) {
  if (!provider?.oauth) throw new Error("OAuth needs a mailbox at Google or Microsoft. Name it with --provider.");
  const clientId = await ask(options.oauthClientId, {
    flag: "--oauth-client-id",
    message: `What is your ${provider.name} application's client id? docs/providers.md says how to register one.`,
    schema: filled,
  });
  const isMicrosoft = provider.oauth === "microsoft";
  const secret = { flag: "--oauth-secret-env", message: "Which variable holds its client secret?", schema: reference };
  const clientSecret = isMicrosoft && !options.oauthSecretEnv ? undefined : await ask(options.oauthSecretEnv, secret);
  const tenant = isMicrosoft
    ? await ask(options.oauthTenant, {
        flag: "--oauth-tenant",
        message: "What is its tenant? A single-tenant application needs yours.",
        schema: filled,
        suggestion: "common",
      })
    : options.oauthTenant;
  const flow = await chooseFlow(isMicrosoft, clientSecret !== undefined, options.oauthFlow);
  return { provider: provider.oauth, clientId, clientSecret, tenant, flow };
}

const SIGN_IN_FLOWS = [
  { value: "pkce", label: "In a browser on this machine", hint: "needs the redirect URI http://localhost" },
  { value: "device", label: "With a code, on any device", hint: "many organizations block this" },
];

/** Undefined leaves it to the provider's default. */
async function chooseFlow(isMicrosoft: boolean, hasSecret: boolean, given: string | undefined) {
  if (given !== undefined) {
    const flows = z.enum(["device", "pkce"], { error: 'must be "device" or "pkce"' });
    return checked("--oauth-flow", flows, given.trim().toLowerCase());
  }
  if (!isMicrosoft) return undefined;
  if (hasSecret) return "client-credentials";
  if (!hasTerminal()) return undefined;
  return answer(select({ message: "How will you sign in to Microsoft?", options: SIGN_IN_FLOWS }));
}
