// The words of our own mail about mail: why one did not run, or did not arrive.
import type { AgentSettings } from "../settings.ts";
import { counted, lines, paragraphs, verbatim } from "../text.ts";

const SEND_AGAIN = "Please send it again if you still want it.";
const MAX_LISTED_SUBJECTS = 100;

export const tokenLine = (token: string) => `Reference (keep it private, and leave it in your reply):\n${token}`;

export const EMPTY = "Your mail had no new text and no file that could be used, so nothing ran.";
export const BUSY = "The agent is busy, so this task did not run. Please resend it once one of its tasks has finished.";
export const GONE = `This task did not run: its mail was no longer in the agent's mailbox when its turn came. ${SEND_AGAIN}`;
export const NOT_HANDLED = `This mail did not run, because of a fault on the agent's machine. ${SEND_AGAIN}`;
export const ALREADY_RAN = "Another copy of that mail has already been handled, so it did not run again.";
export const PERHAPS_UNDELIVERED =
  "The agent was interrupted while it sent the answer to this mail. The task was not rerun and the answer was not " +
  "sent again. If it did not reach you, ask for it in this thread.";
export const FIRST_LINE_ONLY =
  "Only the command was read. If the text that came with it was meant for the agent, send that in a mail of its own.";
export const UNDECODED =
  "Some characters in your mail could not be decoded, and reached the agent as \ufffd. If they matter, send them again " +
  "as UTF-8.";
export const OPERATORS_ONLY = "Only an operator of this agent may use that command.";
export const UNPROVEN_COMMAND = paragraphs(
  "A command came from your address, with no proof that you sent it, so it was ignored.",
  "/help, /status and /cancel work in a reply to any mail from the agent, this one included. For a fresh " +
    "conversation, start a new thread. If you meant a task, do not begin it with a slash.",
);
export const REDACTED = "A password or key was taken out of this mail.";

export const NOT_CONFIRMED = {
  late: `That task is no longer held, so nothing ran. ${SEND_AGAIN}`,
  spent: "That task was already confirmed, and does not run a second time.",
  none: "There is nothing to confirm here. Send /confirm as a reply to the mail that asked for it.",
};

export const tooLarge = (limit: number) =>
  `Your mail is too large, so it did not run. The limit is ${limit} bytes. Please send it again with less attached.`;

export const unreadable = (reason: string) => `Your mail was unreadable, so it did not run: ${reason}`;

export const overHourlyLimit = (limit: number) =>
  `You have reached the limit of ${limit} tasks an hour, so this mail did not run. For the next hour, further mail ` +
  "will not run and gets no notice; please resend it afterwards. /cancel and permission replies still work.";

export function undelivered({ ownerCommands }: Pick<AgentSettings, "ownerCommands">): string {
  const where = ownerCommands?.status ? `, where \`${ownerCommands.status}\` shows it` : "";
  return (
    `The answer to this mail could not be delivered. It is kept for a week on the agent's machine${where}. ` +
    "You can also ask for it again, in a shorter form or without files."
  );
}

export const filesRefused = (places: readonly string[]) =>
  paragraphs(
    "A mail server refused this answer with its files, so it comes without them. They are on the agent's machine:",
    verbatim(lines(...places)),
  );

export function passedOver(subjects: readonly string[]): string {
  const listed = subjects.slice(0, MAX_LISTED_SUBJECTS).map((subject) => subject || "(no subject)");
  const unlisted = subjects.length - listed.length;
  return paragraphs(
    `The agent has started over in its mailbox, and skipped ${counted(subjects.length, "task")} of yours that it had ` +
      "not read yet. What is listed here did not run, and will not run later. Please resend what you still want.",
    verbatim(lines(...listed, unlisted > 0 && `and ${unlisted} more`)),
  );
}
