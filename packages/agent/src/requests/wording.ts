import type { AgentRequest, PermissionRequest, Question, ToolCall } from "../host.ts";
import { tokenLine } from "../replies/notices.ts";
import { counted, dateAndTime, lines, paragraphs, verbatim } from "../text.ts";

export const APPROVAL_HOURS = 72;
export const APPROVAL_MILLISECONDS = APPROVAL_HOURS * 3_600_000;
const MAX_COVERED_LISTED = 40;

export const NOT_OPEN = {
  spent: "That request was already answered or cancelled, so your reply changed nothing.",
  expired: `That request is more than ${APPROVAL_HOURS} hours old, so nothing ran. Please send the task again.`,
  none: "Your reply approved or denied nothing, because it answers no open request. Reply to the mail that asked.",
};
export const DENIED_LATE = "Denied. Nothing ran.";
export const ALL_VOIDED =
  'Your "/approve all" came with further words, so it approved that one call only. The agent did not see those words.';
export const ALL_UNPROVEN =
  'Nothing but the reference proved that "/approve all" came from you, so it approved that one call only.';
export const WORDS_UNPROVEN =
  "Nothing but the reference proved that your /deny came from you, so the agent did not get the words that came with it.";
export const NO_RULE_SAVED =
  "/approve-always saved no rule, because the agent did not ask for that call in the same way again.";
export const NOT_ASKED = "The agent needed your answer, but its request could not be mailed, so that call did not run.";

function summary(request: AgentRequest): string {
  if (request.kind === "question") return verbatim(lines(...request.questions.map(({ question }) => question)));
  return verbatim(request.title);
}

function choices({ kind, always }: PermissionRequest): string {
  const isPlan = kind === "plan";
  return lines(
    isPlan ? "/approve - go ahead with the plan" : "/approve - allow it this once",
    "/approve all - allow this and all else that this task needs",
    always && `/approve-always - allow it; this ${always}`,
    `/deny - refuse it; ${isPlan ? "write what to change" : "you can write what to do instead"} after it`,
  );
}

function permissionBody(request: PermissionRequest): string {
  const { kind, call, details } = request;
  return paragraphs(
    kind === "plan"
      ? "Permission required. The agent has a plan:"
      : `Permission required. The agent wants to use ${call.tool}:`,
    ...details.map(verbatim),
    "Reply to this mail with one of these on the first line:",
    choices(request),
  );
}

function questionBody(questions: readonly Question[]): string {
  const ask = ({ question, options, multiSelect }: Question) => {
    const numbered = options.map(
      ({ label, description }, index) => `${index + 1}. ${label}${description && `: ${description}`}`,
    );
    return lines(
      `${question}${multiSelect ? " (you may choose several)" : ""}`,
      numbered.length > 0 && verbatim(lines(...numbered)),
    );
  };
  const isOne = questions.length === 1;
  return paragraphs(
    isOne ? "The agent has a question." : "The agent has questions.",
    ...questions.map(ask),
    `Reply to this mail with an option's number or in your own words${isOne ? "" : ", one line per question"}.`,
  );
}

const bodyOf = (request: AgentRequest) =>
  request.kind === "question" ? questionBody(request.questions) : permissionBody(request);

/** `said` is what the agent wrote just before it, and `news` what we have to say of the sender's last reply. */
export function requestMail(request: AgentRequest, token: string, said: readonly string[], news: readonly string[]) {
  const deadline = `Answer within ${APPROVAL_HOURS} hours, by ${dateAndTime(Date.now() + APPROVAL_MILLISECONDS)}.`;
  return paragraphs(
    ...news,
    said.length > 0 && paragraphs("The agent wrote:", ...said.map(verbatim)),
    bodyOf(request),
    `${request.kind === "question" ? "There is no deadline." : deadline} You get no further mail until you do answer.`,
    tokenLine(token),
  );
}

export const reminder = (request: AgentRequest, token: string) =>
  paragraphs("Your mail is queued. First the agent needs an answer to this.", bodyOf(request), tokenLine(token));

/** For `/status`. */
export function awaited(request: AgentRequest): string {
  const what = {
    question: "your answer to its question",
    plan: "your decision on its plan",
    permission: "your approval",
  };
  return `It waits for ${what[request.kind]}:\n${summary(request)}`;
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
