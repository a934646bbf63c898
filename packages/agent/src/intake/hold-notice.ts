import { explainUnproven } from "@mail/sender-policy";
import { type ReadMail, typedInQuote } from "../read-mail.ts";
import { tokenLine } from "../replies/notices.ts";
import type { AgentSettings } from "../settings.ts";
import type { SeriesPart } from "../state/mail-state.ts";
import { lines, paragraphs, startOf, verbatim } from "../text.ts";
import type { WhyHeld } from "./admission.ts";

const EXCERPT_LENGTH = 4000;

export interface Held {
  readonly mail: ReadMail;
  readonly reason: WhyHeld;
  readonly token: string;
  readonly parts?: readonly SeriesPart[];
  /** The names of the workspaces that its address picks. */
  readonly plusTags: readonly string[];
  readonly hasDisplacedAnother: boolean;
}

function whyHeld(reason: WhyHeld, { ownerCommands }: Pick<AgentSettings, "ownerCommands">): string {
  if (reason === "reply-to-all") {
    return "It answers a conversation that the agent was not part of, and went to other people too.";
  }
  if (reason === "behind-interruption") {
    return "An earlier task in this thread was interrupted, and this one may depend on work that never finished.";
  }
  const doctor = ownerCommands?.doctor ? ` If yours does, the agent's owner can run \`${ownerCommands.doctor}\`.` : "";
  return (
    `Nothing proved that it came from you: ${explainUnproven(reason).why}. To stop needing confirmations, put the ` +
    `agent's address in To and send from a domain that signs its mail with DKIM.${doctor}`
  );
}

function excerpt(text: string): string {
  const unshown = text.length - EXCERPT_LENGTH;
  return paragraphs(
    verbatim(startOf(text, EXCERPT_LENGTH)),
    unshown > 0 && `It goes on for ${unshown} more characters, which would run too.`,
  );
}

/** Shows all that would run, or says that there is more. */
export function holdNotice(held: Held, settings: Pick<AgentSettings, "ownerCommands">): string {
  const { mail, reason, token, parts, plusTags } = held;
  const files = mail.attachments.map(({ name }) => name);
  return paragraphs(
    "This task is held and has not run. If you sent it, reply with this line within seven days:",
    "/confirm",
    "If you did not send it, do nothing. This would run:",
    excerpt(`Subject: ${mail.subject}\n\n${mail.text}`),
    mail.typed.length > 0 &&
      `These lines were typed into its quote, and would run too:\n${excerpt(typedInQuote(mail))}`,
    mail.partial && "The mail is large, and only its start was read. The rest of it, and any files, would run too.",
    parts && `It is a series of these mails:\n${verbatim(lines(...parts.map(({ subject }) => subject)))}`,
    files.length > 0 && `It comes with these files:\n${verbatim(lines(...files))}`,
    plusTags.length > 0 && `Its address picks this workspace:\n${verbatim(lines(...plusTags))}`,
    mail.history.trim() !== "" && "It quotes earlier mail, which the agent would see.",
    whyHeld(reason, settings),
    held.hasDisplacedAnother && "Your oldest held task was dropped to make room for this one.",
    tokenLine(token),
  );
}
