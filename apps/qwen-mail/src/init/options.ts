export interface InitOptions {
  readonly address?: string;
  readonly allow?: readonly string[];
  readonly cwd?: string;
  readonly isolation?: string;
  readonly unattended?: boolean;
  readonly skipTest?: boolean;
  readonly force?: boolean;
  readonly provider?: string;
  readonly user?: string;
  readonly imapHost?: string;
  readonly imapPort?: string;
  readonly imapStarttls?: boolean;
  readonly smtpHost?: string;
  readonly smtpPort?: string;
  readonly smtpStarttls?: boolean;
  readonly passwordStdin?: boolean;
  readonly passwordEnv?: string;
  readonly passwordFile?: string;
  readonly passwordCommand?: string;
  readonly oauthClientId?: string;
  readonly oauthFlow?: string;
  readonly oauthTenant?: string;
  readonly oauthSecretEnv?: string;
}
