// Mail to a running channel, and its checked replies.
import { setTimeout as sleep } from "node:timers/promises";
import {
  type ComposedMail,
  composeMail,
  type MailFields,
  parseReceived,
  type ReceivedMail,
  replyTo,
  waitUntil,
} from "@mail/testkit";
import { checkReplies, type Expected } from "./check.ts";
import { answerTo, ENDLESS } from "./child/protocol.ts";
import { taskFields } from "./mails.ts";
import type { Servers } from "./servers.ts";

const REST_MILLISECONDS = 700;
const REPLY_TIMEOUT_MILLISECONDS = 300_000;

/** A mail, and what its reply must hold. */
export type Question = ComposedMail & Expected;

/** Mails that arrive with the questions, and whose replies are not waited for. */
export interface OtherMails {
  readonly ahead?: readonly ComposedMail[];
  readonly behind?: readonly ComposedMail[];
}

export interface Exchange {
  /** From the arrival of the mails to the last reply. */
  readonly milliseconds: number;
  /** In the order of the questions. */
  readonly replies: readonly ReceivedMail[];
}

let tasksMade = 0;

/** The fields of a task whose answer is unlike that of any other. */
export const nextTask = () => taskFields(tasksMade++);

export async function ask(fields: MailFields, phrases: readonly string[]): Promise<Question> {
  return { ...(await composeMail(fields)), sender: fields.from, phrases };
}

/** A task in a new thread. Without `from`, the senders take turns. */
export function newTask(from?: string, remarks: readonly string[] = []): Promise<Question> {
  const task = nextTask();
  return ask({ ...task, from: from ?? task.from }, [answerTo(task.text), ...remarks]);
}

export const newTasks = (length: number) => Promise.all(Array.from({ length }, () => newTask()));

/** A task in reply to an answer. */
export function followUp(answer: ReceivedMail, remarks: readonly string[], attachmentBytes = 0): Promise<Question> {
  const { text, attachments } = taskFields(tasksMade++, attachmentBytes);
  return ask(replyTo(answer, { text, attachments }), [answerTo(text), ...remarks]);
}

/** Delivers a task that keeps the agent busy, and gives the mail that would cancel it. */
export async function beginEndlessTask({ imap }: Servers, from: string): Promise<Question> {
  const { raw, messageId } = await composeMail({ from, subject: "Endless", text: ENDLESS });
  await imap.deliver(raw);
  return ask({ from, subject: "Re: Endless", inReplyTo: messageId, text: "/cancel" }, ["Cancelled"]);
}

/** Waits for one reply to each question, among the mail from index `since` on. Rejects when one is wrong. */
export async function repliesTo({ smtp }: Servers, questions: readonly Expected[], since: number) {
  const ids = new Set(questions.map(({ messageId }) => messageId));
  const found: ReceivedMail[] = [];
  let next = since;
  function hasAll(): boolean {
    // Parsing would take the processor from the channel while it is timed.
    const isReply = ({ raw }: ReceivedMail) => ids.has(/^In-Reply-To:\s*(\S+)/im.exec(String(raw))?.[1] ?? "");
    found.push(...smtp.received.slice(next).filter(isReply));
    next = smtp.received.length;
    return found.length >= ids.size;
  }
  await waitUntil(hasAll, REPLY_TIMEOUT_MILLISECONDS, () => `${ids.size - found.length} of ${ids.size} replies`);
  const replies = await Promise.all(found.map(parseReceived));
  const { wrong, busy } = checkReplies(questions, replies);
  if (wrong.length + busy > 0) throw new Error(wrong[0] ?? `${busy} tasks were refused as busy`);
  const byQuestion = Map.groupBy(replies, ({ inReplyTo }) => inReplyTo);
  return questions.flatMap(({ messageId }) => byQuestion.get(messageId) ?? []);
}

/** Delivers the questions and the others, all together. */
export async function exchange(
  servers: Servers,
  questions: readonly Question[],
  { ahead = [], behind = [] }: OtherMails = {},
): Promise<Exchange> {
  const since = servers.smtp.received.length;
  await servers.imap.deliver([...ahead, ...questions, ...behind].map(({ raw }) => raw));
  const arrivedAt = Date.now();
  const replies = await repliesTo(servers, questions, since);
  return { milliseconds: Math.max(...replies.map(({ at }) => at)) - arrivedAt, replies };
}

export async function answerOf(servers: Servers, question: Question): Promise<ReceivedMail> {
  return (await exchange(servers, [question])).replies[0] as ReceivedMail;
}

/** Lets the agent finish what it does after a turn, and the channel fall back into IDLE, as when real mail arrives. */
export const comeToRest = () => sleep(REST_MILLISECONDS);

export async function timeAtRest(...what: Parameters<typeof exchange>): Promise<number> {
  await comeToRest();
  return (await exchange(...what)).milliseconds;
}
