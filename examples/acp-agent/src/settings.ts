import { resolve } from "node:path";
import { type AgentSettings, defaultSettings } from "@mail/agent";

function setting(name: string, fallback?: string): string {
  const value = process.env[name]?.trim() || fallback;
  if (value === undefined) throw new Error(`Set ${name} in the environment`);
  return value;
}

const list = (value: string) => value.toLowerCase().match(/[^\s,]+/g) ?? [];

export const address = setting("AGENT_ADDRESS").toLowerCase();
export const password = setting("MAIL_PASSWORD");
export const stateDirectory = resolve(setting("STATE_DIRECTORY"));
/** The agent's own name for the mode in which it asks before it acts. */
export const mode = process.env.AGENT_MODE;

const login = { secure: true, user: setting("MAIL_USER", address), credentials: async () => ({ password }) };
export const imap = {
  ...login,
  host: setting("IMAP_HOST"),
  port: Number(setting("IMAP_PORT", "993")),
  folder: "INBOX",
};
export const smtp = { ...login, host: setting("SMTP_HOST"), port: Number(setting("SMTP_PORT", "465")) };

export const settings: AgentSettings = {
  ...defaultSettings,
  name: "acp-agent",
  address,
  cwd: process.cwd(),
  allowedUsers: list(setting("ALLOWED_USERS")),
  trustedAuthServers: list(setting("TRUSTED_AUTH_SERVERS", "")),
  onInterrupted: "notify",
};
