import { providerIds } from "@mail/account";
import { messageOf } from "@mail/agent";
import type { ChannelConfigFieldDescriptor, ChannelManagementDescriptor } from "@qwen-code/channel-base";
import { parseSettings } from "../settings/parse.ts";
import { referencedVariable } from "../settings/references.ts";
import { SECRET_KEYS } from "../settings/schema.ts";

type Field = ChannelConfigFieldDescriptor;

const text = (key: string, label: string): Field => ({ key, label, kind: "string", envResolvable: true });
const secret = (key: string, label: string): Field => ({ key, label, kind: "secret", envResolvable: true });
const number = (key: string, label: string): Field => ({ key, label, kind: "number", exclusiveMinimum: 0 });
const list = (key: string, label: string): Field => ({ key, label, kind: "string-list" });
const choice = (key: string, label: string, values: readonly string[]): Field => ({
  key,
  label,
  kind: "enum",
  options: values.map((value) => ({ value, label: value })),
});

const serverFields = (protocol: "imap" | "smtp"): Field[] => {
  const name = protocol.toUpperCase();
  return [
    text(`${protocol}Host`, `${name} host`),
    number(`${protocol}Port`, `${name} port`),
    { key: `${protocol}Secure`, label: `${name} implicit TLS (otherwise STARTTLS)`, kind: "boolean" },
    text(`${protocol}User`, `${name} user`),
    secret(`${protocol}Password`, `${name} password`),
  ];
};

const oauthFields = ["clientId", "tenant", "flow"].map((key) => ({ key, label: key, kind: "string" as const }));

/** Our settings, as the host's management pages show them. */
export const management: ChannelManagementDescriptor = {
  fields: [
    { key: "address", label: "The agent's address", kind: "string", required: true, envResolvable: true },
    choice("provider", "Mail provider", providerIds),
    secret("password", "Password for IMAP and SMTP"),
    text("passwordFile", "File that holds the password"),
    text("passwordCommand", "Command that prints the password"),
    {
      key: "oauth",
      label: "OAuth",
      kind: "object",
      properties: [{ key: "provider", label: "microsoft or google", kind: "string" }, ...oauthFields],
    },
    ...serverFields("imap"),
    ...serverFields("smtp"),
    text("folder", "Folder"),
    choice("privatePolicy", "Who gets in", ["allowlist", "open", "disabled"]),
    list("allowedUsers", "Allowed senders"),
    list("operators", "Operators"),
    list("proactiveRecipients", "Recipients of mail that they did not ask for"),
    choice("senderAuth", "Proof of the sender", ["required", "reply", "off"]),
    list("trustedAuthServers", "Trusted authserv-ids"),
    choice("authResults", "Headers that hold the provider's verdict", ["topmost", "spread"]),
    choice("isolation", "A git worktree for each thread", ["none", "worktree"]),
    { key: "worktreeSetup", label: "Command to run in each new worktree", kind: "string" },
    { key: "workspaces", label: "Further folders, by name", kind: "record" },
    choice("sessionScope", "Sessions", ["chat_thread", "single"]),
    choice("dispatchMode", "Mail during a turn", ["followup", "steer"]),
    choice("onInterrupted", "After an interruption", ["halt", "notify"]),
    choice("replyFormat", "Reply format", ["text", "html"]),
    number("pollInterval", "Milliseconds between sweeps"),
    { key: "progressAfter", label: "Milliseconds until a long task reports (0 for never)", kind: "number" },
    number("maxMessageBytes", "Largest mail, in bytes"),
    number("maxAttachmentBytes", "Largest attachment, in bytes"),
    number("maxTextLength", "Characters of text in the prompt"),
    number("maxTasksPerHour", "Tasks per sender and hour"),
  ],
  validateConfig(config) {
    // A variable may be set only where the channel will run, so a reference stands for any valid value.
    const standIn = (key: string) => (key === "address" ? "agent@example.com" : "example.com");
    const keys = [...SECRET_KEYS, "address", "imapHost", "smtpHost"].filter((key) => referencedVariable(config[key]));
    try {
      parseSettings("this channel", { ...config, ...Object.fromEntries(keys.map((key) => [key, standIn(key)])) });
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  },
};
