import { parsePatchSubject } from "@mail/git";
import { type Command, findCommand, type Mail } from "@mail/mime-normalize";
import { withoutTokens } from "@mail/sender-policy";
import type { HostCommand } from "../host.ts";
import type { ReadMail } from "../read-mail.ts";
import { decisionOf, hasFurtherWords, saysMoreThanDecision } from "../requests/decision-words.ts";
import type { DecisionReply } from "../requests/ruling.ts";
import type { Errand } from "../state/mail-state.ts";

/** A mail with nothing in it to run. */
export interface Unusable {
  readonly kind: "unusable";
  readonly reason: string;
  /** Absent for automatic mail, which is never answered. */
  readonly notice?: string;
}

export interface TaskIntent {
  readonly kind: "task";
  readonly mail: ReadMail;
  /** It opens like a command that is not the engine's. That may be one of the agent's, or just a word. */
  readonly command?: Command;
}

export interface DecisionIntent extends DecisionReply {
  readonly kind: "decision";
  readonly mail: ReadMail;
}

export interface CommandIntent {
  readonly kind: "command";
  readonly command: Command;
  /** It came with words that the command does not take. */
  readonly hasUnreadText: boolean;
}

export type Intent =
  | TaskIntent
  | DecisionIntent
  | CommandIntent
  | Unusable
  | { readonly kind: "confirm"; readonly hasUnreadText: boolean };

export interface Vocabulary {
  readonly hostCommands: Readonly<Record<string, HostCommand>>;
  /** The thread has an open session that takes side questions. Without one, `/btw` is an ordinary task. */
  readonly canAskAside: boolean;
}

export const CLEAR_COMMANDS = ["clear", "reset", "new"];
/** For these, a reply to any of our mails in the thread is proof enough. */
export const HARMLESS_COMMANDS = ["cancel", "status", "help"];

export function takesText(name: string, { hostCommands }: Pick<Vocabulary, "hostCommands">): boolean {
  return name === "btw" || (Object.hasOwn(hostCommands, name) && hostCommands[name]?.takesText === true);
}

function isOurs({ name, args }: Command, vocabulary: Vocabulary): boolean {
  if (name === "btw") return vocabulary.canAskAside;
  if (name === "cancel" || takesText(name, vocabulary)) return true;
  const isKnown = ["help", "status", ...CLEAR_COMMANDS].includes(name) || Object.hasOwn(vocabulary.hostCommands, name);
  // These are words too: "/status returns a 500" is a task.
  return isKnown && /^(confirm|please)?$/i.test(args.trim());
}

/** A late approval starts a turn on its token alone, so nothing else in that mail may reach the agent. */
function withoutContent(mail: ReadMail): ReadMail {
  const noWords = { subject: "", text: "", typed: [], history: "", signature: "", undecoded: false };
  return { ...mail, ...noWords, attachments: [], omitted: [], verbatim: undefined };
}

/** What a mail asks for, going by its own text. Lines typed into its quote are never commands. */
export function intentOf(
  mail: ReadMail,
  asSent: Pick<Mail, "text" | "quoted">,
  errand: Errand,
  vocabulary: Vocabulary,
): Intent {
  if (errand.grant) return { kind: "task", mail: errand.decision === "deny" ? mail : withoutContent(mail) };
  if (errand.series || parsePatchSubject(mail.subject)) return { kind: "task", mail };
  if (/^confirm[.!]?$/i.test(mail.text.trim()) && asSent.quoted.includes("/confirm")) {
    return { kind: "confirm", hasUnreadText: mail.typed.length > 0 };
  }
  // The quoted lines around a command show whether it is the sender's or a part of a badly quoted mail.
  const command = findCommand(withoutTokens(asSent.text));
  if (!command) return { kind: "task", mail };
  const decision = decisionOf(command);
  if (decision) {
    // A picture may be a part of the signature.
    const hasFiles = mail.attachments.some(({ image }) => !image);
    const saysMore = hasFiles || mail.typed.length > 0 || saysMoreThanDecision(command);
    return { kind: "decision", decision, saysMore, mail: decision === "deny" ? mail : withoutContent(mail) };
  }
  // The agent has commands of these names too, and must not be handed them as such.
  const isJustText = command.name.startsWith("approve") || (command.name === "btw" && !vocabulary.canAskAside);
  if (isJustText) return { kind: "task", mail };

  const hasUnreadText = mail.typed.length > 0 || (!takesText(command.name, vocabulary) && hasFurtherWords(command));
  if (command.name === "confirm") return { kind: "confirm", hasUnreadText };
  return isOurs(command, vocabulary) ? { kind: "command", command, hasUnreadText } : { kind: "task", mail, command };
}

/** An urgent mail may end or free a turn, so it does not wait for its sender's mail in other threads. */
export function isUrgent(text: string): boolean {
  const command = findCommand(text);
  return command !== undefined && (command.name === "cancel" || decisionOf(command) !== undefined);
}
