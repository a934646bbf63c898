import { CredentialError } from "./credential-error.ts";
import { createTokenSource } from "./oauth/access-token.ts";
import type { OAuthSettings } from "./oauth/settings.ts";
import { type PasswordSource, readPassword, withoutGroupSpaces } from "./password.ts";
import type { Provider } from "./providers.ts";

export type Credentials = { readonly password: string } | { readonly accessToken: string };

export interface CredentialsOptions extends PasswordSource {
  /** Wins over any password. */
  readonly oauth?: OAuthSettings;
  readonly address: string;
  /** The file that `login` wrote. */
  readonly tokenFile: string;
  /** Where it takes only app passwords, the spaces between their groups are dropped. */
  readonly provider?: Provider;
  /** Ends the message of a `login-needed` error: how a person signs in with your program. */
  readonly loginHelp?: string;
  /** Hears of every password, client secret and token before it is used. */
  readonly onSecret: (secret: string) => void;
}

/** A command may ask a person to unlock a vault, so a burst of logins shares one run. */
const COMMAND_REUSE_MS = 60_000;

/** Returns the function to call at each IMAP or SMTP login. Calls that overlap share one result. */
export function createCredentials(options: CredentialsOptions): () => Promise<Credentials> {
  const { oauth, password, onSecret } = options;
  for (const secret of [password, oauth?.clientSecret]) if (secret) onSecret(secret);
  const obtain = oauth ? createTokenSource(oauth, options) : createPasswordSource(options);
  let underway: Promise<Credentials> | undefined;
  return () => {
    underway ??= obtain()
      .catch((error) => {
        throw withLoginHelp(error, options.loginHelp);
      })
      .finally(() => {
        underway = undefined;
      });
    return underway;
  };
}

function withLoginHelp(error: unknown, help = "Sign in again."): unknown {
  const needsLogin = error instanceof CredentialError && error.code === "login-needed";
  return needsLogin ? new CredentialError("login-needed", `${error.message}. ${help}`) : error;
}

function createPasswordSource(options: CredentialsOptions): () => Promise<Credentials> {
  const reuseMs = options.passwordCommand ? COMMAND_REUSE_MS : 0;
  let last: { password: string; reuseUntil: number } | undefined;
  return async () => {
    if (!last || performance.now() >= last.reuseUntil) {
      const written = await readPassword(options);
      const password = options.provider?.groupsAppPasswords ? withoutGroupSpaces(written) : written;
      last = { password, reuseUntil: performance.now() + reuseMs };
    }
    options.onSecret(last.password);
    return { password: last.password };
  };
}
