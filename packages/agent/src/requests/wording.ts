import type { AgentRequest, PermissionRequest, Question, ToolCall } from "../host.ts";
import { tokenLine } from "../replies/notices.ts";
import { counted, dateAndTime, lines, paragraphs, verbatim } from "../text.ts";

const APPROVAL_HOURS = 72;
export const APPROVAL_MILLISECONDS = APPROVAL_HOURS * 3_600_000;
const MAX_COVERED_LISTED = 40;

export const NOT_OPEN = {
  spent: "That request was already answered or cancelled, so your reply changed nothing.",
  expired: `That request is more than ${APPROVAL_HOURS} hours old, so nothing ran. Please send the task again.`,
  none: "Your reply approved or denied nothing, because it answers no open request. Reply to the mail that asked.",
};
export const NOT_ON_RECORD = "That request is no longer on record, so nothing ran. Please send the task again.";
export const DENIED_LATE = "Denied. That call did not run, and its task has ended.";
export const ALL_VOIDED =
  'Your "/approve all" came with further words, so it approved that one call only. The agent did not see those words.';
export const ALL_UNPROVEN = 'We could not prove that "/approve all" came from you, so it approved that one call only.';
export const WORDS_UNPROVEN =
  "We could not prove that your /deny came from you, so it refused the call, but the agent did not get your words.";
export const NO_RULE_SAVED =
  "/approve-always has saved no rule, because the agent has not asked for that call in the same way again.";
export const NOT_ASKED = "The agent needed your answer, but its request could not be mailed, so that call did not run.";

/** A title may be no more than a file's name, so the tool is named too. */
export function titleOf({ kind, call, title }: PermissionRequest): string {
  if (kind === "plan") return title;
  return typeof call.input.command === "string" ? call.input.command : `${call.tool}: ${title}`;
}

function summary(request: AgentRequest): string {
  if (request.kind === "question") return verbatim(lines(...request.questions.map(({ question }) => question)));
  return verbatim(titleOf(request));
}

function numberedQuestion({ question, options, multiSelect }: Question): string {
  const numbered = options.map(({ label, description }, index) => {
    return `${index + 1}. ${label}${description && `: ${description}`}`;
  });
  return lines(
    `${question}${multiSelect ? " (you may choose several)" : ""}`,
    numbered.length > 0 && verbatim(lines(...numbered)),
  );
}

/** It opens the mail, which is all that a phone shows in its list. */
function headline(request: AgentRequest): string {
  if (request.kind !== "question") return "Permission required.";
  return request.questions.length === 1 ? "The agent has a question." : "The agent has questions.";
}

function whatIsAsked(request: AgentRequest): string {
  if (request.kind === "question") return paragraphs(...request.questions.map(numberedQuestion));
  const intro = request.kind === "plan" ? "The agent has a plan:" : `The agent wants to use ${request.call.tool}:`;
  return paragraphs(intro, ...request.details.map(verbatim));
}

function howToAnswer(request: AgentRequest): string {
  if (request.kind === "question") {
    const each = request.questions.length > 1 ? ", one line per question" : "";
    return `Reply to this mail with an option's number or in your own words${each}.`;
  }
  const isPlan = request.kind === "plan";
  return paragraphs(
    "Reply to this mail with one of these on the first line:",
    lines(
      isPlan ? "/approve - go ahead, and ask before each step that needs it" : "/approve - allow it this once",
      isPlan ? "/approve all - go ahead without asking again" : "/approve all - allow this and the rest of this task",
      request.always && `/approve-always - allow it and more like it: this ${request.always}`,
      isPlan ? "/deny - refuse it; you can add what to change" : "/deny - refuse it; you can add what to do instead",
    ),
  );
}

function opening(request: AgentRequest, said: readonly string[]): string {
  if (said.length > 0) {
    return paragraphs(
      `${headline(request)} ${request.kind === "question" ? "It" : "The agent"} wrote:`,
      ...said.map(verbatim),
      whatIsAsked(request),
    );
  }
  return `${headline(request)}${request.kind === "question" ? "\n\n" : " "}${whatIsAsked(request)}`;
}

/** `said` is what the agent wrote just before it, and `remarks` what we have to say of the turn so far. */
export function requestMail(request: AgentRequest, token: string, said: readonly string[], remarks?: string): string {
  const deadline = `Answer within ${APPROVAL_HOURS} hours, by ${dateAndTime(Date.now() + APPROVAL_MILLISECONDS)}.`;
  return paragraphs(
    opening(request, said),
    howToAnswer(request),
    `${request.kind === "question" ? "There is no deadline." : deadline} The task goes on when you answer.`,
    remarks,
    tokenLine(token),
  );
}

export const reminder = (request: AgentRequest, token: string) =>
  paragraphs(
    "Your mail is queued. First the agent needs an answer to this.",
    whatIsAsked(request),
    howToAnswer(request),
    tokenLine(token),
  );

/** For `/status`. */
export function awaited(request: AgentRequest): string {
  const what = {
    question: "your answer to its question",
    plan: "your decision on its plan",
    permission: "your approval",
  };
  return `It waits for ${what[request.kind]}:\n${summary(request)}\nTo give that, reply to the mail that asked.`;
}

export const denied = (request: AgentRequest) => `You denied this, so it did not run:\n\n${summary(request)}`;

export const noOperator = (request: AgentRequest) =>
  `This needs an operator's approval, which you cannot give, so it was denied:\n\n${summary(request)}`;

/** For a mail that the turn sends anyway. */
export function stillOpen(request: AgentRequest, token: string): string {
  if (request.kind === "question") return `Its question is still open, and a reply answers it:\n\n${summary(request)}`;
  return paragraphs(
    `This had no answer yet, so it has not run:\n\n${summary(request)}`,
    `Reply /approve within ${APPROVAL_HOURS} hours of the request, and the agent goes on from there.`,
    tokenLine(token),
  );
}

export function coveredByAll(titles: readonly string[]): string | false {
  const unlisted = titles.length - MAX_COVERED_LISTED;
  const listed = lines(...titles.slice(0, MAX_COVERED_LISTED), unlisted > 0 && `and ${unlisted} more`);
  return (
    titles.length > 0 && paragraphs(`Your "/approve all" covered ${counted(titles.length, "call")}:`, verbatim(listed))
  );
}

/** For the agent, whose session may be a new one by now. */
export const approvedLate = ({ tool, input }: ToolCall, task: string, folders: readonly string[]) =>
  paragraphs(
    `The sender has now approved a tool call that had expired. Call ${tool} again with exactly these arguments, then ` +
      "finish the task.",
    JSON.stringify(input),
    task && `The task was:\n${task}`,
    folders.length > 0 && `Its files are in:\n${folders.join("\n")}`,
  );

/** For the agent. */
export const deniedWithWords = (what: string, words: string, task?: string) =>
  paragraphs(
    `The sender has denied your ${what}, so it did not take effect. Go on with the task as they say here:`,
    words,
    task && `The task was:\n${task}`,
  );
