import { createCredentials, type Secrets } from "@mail/account";
import type { SmtpAccount } from "@mail/durable-outbox";
import type { ImapAccount } from "@mail/uid-cursor";
import { tokenFile } from "../state/location.ts";
import type { Server, Settings } from "./parse.ts";

export interface Accounts {
  readonly imap: ImapAccount;
  readonly smtp: SmtpAccount;
}

/** Every password and token that these accounts use is added to `secrets`. */
export function accountsOf(settings: Settings, secrets: Secrets): Accounts {
  const { address, oauth, folder, provider } = settings;
  const credentialsFor = ({ login }: Server) =>
    createCredentials({
      ...login,
      oauth,
      address,
      provider,
      loginHelp: `Run \`qwen-mail login ${settings.name}\` to sign in.`,
      tokenFile: tokenFile(settings),
      onSecret: (secret) => secrets.add(secret),
    });
  const imapCredentials = credentialsFor(settings.imap);
  // Shared, so that a command runs once and a refresh token is rotated once.
  const isShared = JSON.stringify(settings.imap.login) === JSON.stringify(settings.smtp.login);
  const endpoint = ({ host, port, secure, user }: Server) => ({ host, port, secure, user });
  return {
    imap: { ...endpoint(settings.imap), folder, credentials: imapCredentials },
    smtp: {
      ...endpoint(settings.smtp),
      credentials: isShared ? imapCredentials : credentialsFor(settings.smtp),
      maxConnections: provider?.smtp.maxConnections,
    },
  };
}
