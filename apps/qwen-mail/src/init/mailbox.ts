import { resolveMx } from "node:dns/promises";
import { existsSync, statSync } from "node:fs";
import { confirm, log } from "@clack/prompts";
import { discoverProvider, findProvider, type Provider } from "@mail/account";
import { resolvePath } from "@qwen-code/channel-base";
import { PORTS } from "qwen-email-channel/settings/parse";
import { entrySchema } from "qwen-email-channel/settings/schema";
import * as z from "zod";
import type { RawEntry } from "../host/host-view.ts";
import { answer, hasTerminal } from "../prompts.ts";
import { ask, checked } from "./ask.ts";
import type { InitOptions } from "./options.ts";

const { shape } = entrySchema;
const USUAL_PORTS = {
  imap: { tls: PORTS.imap.tls, startTls: [PORTS.imap.startTls] },
  smtp: { tls: PORTS.smtp.tls, startTls: [PORTS.smtp.startTls, 25] },
};

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

export interface MailboxAnswers {
  readonly cwd: string;
  readonly provider?: Provider;
  /** Only what the channel would not work out by itself. */
  readonly entry: RawEntry;
}

export async function askMailbox(options: InitOptions): Promise<MailboxAnswers> {
  const address = await ask(options.address, {
    flag: "--address",
    message: "What is the agent's address? It needs a mailbox of its own.",
    schema: shape.address,
  });
  const allowedUsers = await ask(options.allow?.join(), {
    flag: "--allow",
    message: "What is your address? Separate several with commas.",
    schema: z
      .preprocess((list) => String(list).match(/[^\s,;]+/g) ?? [""], shape.allowedUsers)
      .refine((list) => !list.includes(address), "must not be the agent's address, whose mail is ignored"),
  });
  const cwd = await ask(options.cwd, {
    flag: "--cwd",
    message: "In which folder should the agent work?",
    schema: z.string().trim().transform(resolvePath).refine(isFolder, "must be a folder that exists"),
    suggestion: process.cwd(),
  });
  const provider = await chooseProvider(address, options);
  const imap = await askServer("imap", provider, options);
  const smtp = await askServer("smtp", provider, options);
  const user = provider
    ? options.user
    : await ask(options.user, {
        flag: "--user",
        message: "What is the login name?",
        schema: shape.imapUser,
        suggestion: address,
      });
  const isImplied = provider === findProvider({ address, imapHost: imap.host });
  return {
    cwd,
    provider,
    entry: {
      type: "mail",
      address,
      ...(!isImplied && { provider: provider?.id }),
      ...{ imapHost: imap.host, imapPort: imap.port, imapSecure: imap.secure },
      ...{ smtpHost: smtp.host, smtpPort: smtp.port, smtpSecure: smtp.secure },
      ...(user !== address && { imapUser: user, smtpUser: user }),
      allowedUsers: [...new Set(allowedUsers)],
      cwd,
    },
  };
}

async function chooseProvider(address: string, options: InitOptions): Promise<Provider | undefined> {
  const id = checked("--provider", shape.provider, options.provider);
  const known = findProvider({ id, imapHost: options.imapHost, address });
  if (known || options.imapHost) return known;
  if (!hasTerminal()) {
    throw new Error(`The servers of ${address} are not known. Give --provider, or --imap-host and --smtp-host.`);
  }
  log.step("Looking up who hosts this address…");
  const found = await discoverProvider(address, resolveMx);
  // DNS is not authenticated, and the password goes to the provider that it names.
  if (found && (await answer(confirm({ message: `Is this mailbox at ${found.name}?` })))) return found;
  log.info("Your provider's help pages name its IMAP and SMTP servers.");
  return undefined;
}

async function askServer(protocol: "imap" | "smtp", provider: Provider | undefined, options: InitOptions) {
  const label = protocol.toUpperCase();
  const profile = provider?.[protocol];
  const usual = USUAL_PORTS[protocol];
  const givenHost = options[`${protocol}Host`] ?? profile?.host;
  const host = await ask(givenHost, {
    flag: `--${protocol}-host`,
    message: `What is the ${label} server's name?`,
    schema: shape[`${protocol}Host`],
  });
  const portFlag = `--${protocol}-port`;
  const givenPort = options[`${protocol}Port`];
  const port = givenHost
    ? checked(portFlag, shape[`${protocol}Port`], givenPort)
    : await ask(givenPort, {
        flag: portFlag,
        message: `And its port? ${usual.startTls[0]} means STARTTLS.`,
        schema: shape[`${protocol}Port`],
        suggestion: String(options[`${protocol}Starttls`] ? usual.startTls[0] : usual.tls),
      });
  const isKnownPort = port === undefined || port === usual.tls || port === profile?.port;
  const isStartTlsPort = usual.startTls.some((each) => each === port);
  let usesStartTls = options[`${protocol}Starttls`];
  if (isStartTlsPort) usesStartTls ??= true;
  if (!isKnownPort && hasTerminal()) usesStartTls ??= await askStartTls(label, port);
  const secure = usesStartTls === undefined ? undefined : !usesStartTls;
  return { host: host === profile?.host ? undefined : host, port, secure };
}

function askStartTls(label: string, port: number): Promise<boolean> {
  const message = `Does ${label} on port ${port} use STARTTLS? If not, it uses TLS from the start.`;
  return answer(confirm({ message, initialValue: false }));
}
