// What a person is told of a turn.
import { withoutReplyPrefixes } from "@mail/mime-normalize";
import type { Step } from "../host.ts";
import type { CancelledBy } from "../state/mail-state.ts";
import { counted, duration, lines, oneLine, paragraphs, startOf, verbatim } from "../text.ts";

const MAX_LINE_LENGTH = 160;
const MAX_RECEIPT_FILES = 6;
const MAX_LISTED_EFFECTS = 12;

export type Redact = (text: string) => string;

export const NO_ANSWER = "The agent finished, and had nothing to say.";
export const INTERRUPTED =
  "This task was interrupted when the agent stopped, and was not rerun. It may be partly done. Check what it changed, " +
  "then send it again if you still want it.";

export const ANSWER_NOT_MADE =
  "The agent worked on this task, but a fault on its machine kept the answer from being put together. The task was " +
  "not rerun. Ask in this thread how it ended.";

export const FRESH_SESSION = {
  lost: "The agent's earlier session could not be loaded. It started a fresh one, with this thread's mail as a file.",
  full: "This conversation had outgrown the model's context. The agent started a fresh session, with this thread's mail as a file.",
  rights: "Your rights have changed, so this thread started afresh and remembers no earlier mail.",
};

export function cancelled(by: CancelledBy, hasStarted: boolean): string {
  const cause = { cancel: "", clear: " by /clear", steer: " because a newer mail replaced it" }[by];
  return `This task was cancelled${cause}. ${hasStarted ? "What it had already changed stays as it is." : "It did not run."}`;
}

export const failed = (cause?: string) =>
  paragraphs("The agent failed on this task, and it was not retried. It may be partly done.", cause && verbatim(cause));

export const didNotRun = (cause?: string) =>
  paragraphs(
    "This task did not run, because it could not be given to the agent. Nothing was changed, so you can send it again.",
    cause && verbatim(cause),
  );

/** Text that holds a secret stays whole, since a part of one would escape the redaction of the mail. */
export function shortened(text: string, redact: Redact, length = MAX_LINE_LENGTH): string {
  return redact(text) === text ? clipped(text, length) : text;
}

/** For text whose secrets are already taken out. */
export function clipped(text: string, length = MAX_LINE_LENGTH): string {
  const line = oneLine(text);
  return line.length > length ? `${startOf(line, length)}…` : line;
}

/** Names a thread in a mail of another one. */
export const threadTitle = (subject: string) => `"${withoutReplyPrefixes(subject) || "(no subject)"}"`;

const VERBS = { read: "Read", edit: "Changed", command: "Ran", other: "Used" };
const ONGOING_VERBS = { read: "Reading", edit: "Changing", command: "Running", other: "Using" };

export function describeStep({ action, subject, status }: Step, redact: Redact): string {
  const verb = status === "running" ? ONGOING_VERBS[action] : VERBS[action];
  return `${verb}: ${shortened(subject, redact)}${status === "failed" ? " (failed)" : ""}`;
}

/** The latest of a turn's changes and commands, one line each. */
export function listEffects(effects: readonly Step[], redact: Redact): string[] {
  const listed = effects.slice(-MAX_LISTED_EFFECTS).map((step) => describeStep(step, redact));
  const earlier = effects.length - listed.length;
  return earlier > 0 ? [`(${counted(earlier, "earlier step")})`, ...listed] : listed;
}

export const alreadyRan = (effects: readonly string[]) =>
  effects.length > 0 && paragraphs("As far as we know, it got this far:", verbatim(lines(...effects)));

/** Every line begins with a word or is indented, so none can be taken for a part of a diff above it. */
export function receipt(effects: readonly Step[], milliseconds: number, redact: Redact): string | false {
  if (effects.length === 0) return false;
  const files = [...new Set(effects.filter(({ action }) => action === "edit").map(({ subject }) => subject))];
  const commands = effects.filter(({ action }) => action === "command").length;
  const named = files.slice(0, MAX_RECEIPT_FILES).map((file) => shortened(file, redact));
  const more = files.length > named.length && `and ${files.length - named.length} more`;
  const ran = commands > 0 ? counted(commands, "command") : "no command";
  const summary = `This took ${duration(milliseconds)} and ran ${ran}.`;
  if (files.length === 0) return summary;
  return paragraphs(`${summary} It edited ${counted(files.length, "file")}:`, verbatim(lines(...named, more)));
}
