interface Server {
  readonly host: string;
  readonly port: number;
  /** Implicit TLS. `false` means mandatory STARTTLS. */
  readonly secure: boolean;
}

/** A provider's servers. The user name for both is the whole address. */
export interface Provider {
  readonly id: string;
  readonly name: string;
  /** Callers key saved state on this host and port, so a released profile never changes them. */
  readonly imap: Server;
  readonly smtp: Server & { readonly maxConnections?: number };
  /** What to do before the first login, written for the user. */
  readonly passwordHelp: string;
  /** The `provider` to name in OAuth settings, where OAuth is supported. */
  readonly oauth?: "microsoft" | "google";
  /** It takes no password but an app password, which it shows in groups with spaces between them. */
  readonly groupsAppPasswords?: boolean;
  readonly oauthOnly?: boolean;
  /** The domains of the addresses that the provider hands out. */
  readonly domains: readonly string[];
  /** The domains that the MX records of a customer's own domain point into. */
  readonly mxDomains?: readonly string[];
}

const imap = (host: string): Server => ({ host, port: 993, secure: true });
const smtp = (host: string): Server => ({ host, port: 465, secure: true });
const smtpStartTls = (host: string): Server => ({ host, port: 587, secure: false });

const ZOHO_HELP =
  "Turn on IMAP Access under Settings > Mail Accounts. With two-factor sign-in, create an app password.";
const ALIYUN_HELP = "Use the mailbox's password, or its security password for third-party clients if one is set.";

const netEase = (id: string, domain: string): Provider => ({
  id,
  name: `NetEase ${domain}`,
  imap: imap(`imap.${domain}`),
  smtp: smtp(`smtp.${domain}`),
  passwordHelp:
    "In webmail, open Settings > POP3/SMTP/IMAP, turn on IMAP/SMTP and use the authorization code (授权码).",
  domains: [domain],
});

const microsoft = (smtpHost: string) =>
  ({
    imap: imap("outlook.office365.com"),
    smtp: { ...smtpStartTls(smtpHost), maxConnections: 3 },
    oauth: "microsoft",
    oauthOnly: true,
  }) as const;

export const PROVIDERS: readonly Provider[] = [
  {
    id: "gmail",
    name: "Gmail",
    imap: imap("imap.gmail.com"),
    smtp: smtp("smtp.gmail.com"),
    passwordHelp:
      "Turn on 2-Step Verification, then create an app password at https://myaccount.google.com/apppasswords",
    oauth: "google",
    groupsAppPasswords: true,
    domains: ["gmail.com", "googlemail.com"],
    mxDomains: ["aspmx.l.google.com", "smtp.google.com", "googlemail.com"],
  },
  {
    id: "fastmail",
    name: "Fastmail",
    imap: imap("imap.fastmail.com"),
    smtp: smtp("smtp.fastmail.com"),
    passwordHelp:
      "Create an app password with IMAP and SMTP access under Settings > Privacy & Security. The Basic plan has none.",
    groupsAppPasswords: true,
    domains: ["fastmail.com", "fastmail.fm"],
    mxDomains: ["messagingengine.com"],
  },
  {
    id: "icloud",
    name: "iCloud Mail",
    imap: imap("imap.mail.me.com"),
    smtp: smtpStartTls("smtp.mail.me.com"),
    passwordHelp: "Create an app-specific password under Sign-In and Security at https://account.apple.com",
    domains: ["icloud.com", "me.com", "mac.com"],
  },
  {
    id: "yahoo",
    name: "Yahoo Mail",
    imap: imap("imap.mail.yahoo.com"),
    smtp: smtp("smtp.mail.yahoo.com"),
    passwordHelp: "Create an app password at https://login.yahoo.com/account/security",
    groupsAppPasswords: true,
    domains: ["yahoo.com", "ymail.com", "rocketmail.com"],
  },
  {
    id: "zoho",
    name: "Zoho Mail",
    imap: imap("imap.zoho.com"),
    smtp: smtp("smtp.zoho.com"),
    passwordHelp: ZOHO_HELP,
    domains: ["zoho.com", "zohomail.com"],
  },
  {
    id: "zoho-pro",
    name: "Zoho Mail for organizations",
    imap: imap("imappro.zoho.com"),
    smtp: smtp("smtppro.zoho.com"),
    passwordHelp: ZOHO_HELP,
    domains: [],
    mxDomains: ["zoho.com"],
  },
  {
    id: "qq",
    name: "QQ Mail",
    imap: imap("imap.qq.com"),
    smtp: smtp("smtp.qq.com"),
    passwordHelp: "In webmail's account settings, turn on IMAP/SMTP and use the authorization code (授权码).",
    domains: ["qq.com", "foxmail.com", "vip.qq.com"],
  },
  netEase("163", "163.com"),
  netEase("126", "126.com"),
  netEase("yeah", "yeah.net"),
  {
    id: "aliyun",
    name: "Aliyun Mail",
    imap: imap("imap.aliyun.com"),
    smtp: smtp("smtp.aliyun.com"),
    passwordHelp: ALIYUN_HELP,
    domains: ["aliyun.com"],
  },
  {
    id: "aliyun-qiye",
    name: "Alibaba Mail for organizations",
    imap: imap("imap.qiye.aliyun.com"),
    smtp: smtp("smtp.qiye.aliyun.com"),
    passwordHelp: ALIYUN_HELP,
    domains: [],
    mxDomains: ["qiye.aliyun.com", "mxhichina.com"],
  },
  {
    id: "naver",
    name: "Naver Mail",
    imap: imap("imap.naver.com"),
    smtp: smtpStartTls("smtp.naver.com"),
    passwordHelp:
      "Turn on IMAP/SMTP in the mail settings and 2-step verification, then create an application password.",
    domains: ["naver.com"],
  },
  {
    id: "microsoft",
    name: "Microsoft 365",
    ...microsoft("smtp.office365.com"),
    passwordHelp: "Microsoft 365 takes no IMAP password: use OAuth. The mailbox needs IMAP and Authenticated SMTP on.",
    domains: [],
    mxDomains: ["mail.protection.outlook.com", "mx.microsoft"],
  },
  {
    id: "outlook",
    name: "Outlook.com",
    ...microsoft("smtp-mail.outlook.com"),
    passwordHelp: "Outlook.com takes no password: use OAuth. Turn on IMAP under Settings > Mail > Forwarding and IMAP.",
    domains: ["outlook.com", "hotmail.com", "live.com", "msn.com"],
    mxDomains: ["olc.protection.outlook.com"],
  },
];
