import type { ReceivedMail } from "@mail/testkit";

export interface Expected {
  readonly messageId: string;
  readonly sender: string;
  /** The reply holds each of these. */
  readonly phrases: readonly string[];
}

export interface Verdict {
  readonly busy: number;
  readonly unanswered: number;
  readonly wrong: readonly string[];
}

/** Each task must have exactly one reply: to its sender alone, in its thread, with its own answer. */
export function checkReplies(expected: readonly Expected[], replies: readonly ReceivedMail[]): Verdict {
  const open = new Map(expected.map((task) => [task.messageId, task]));
  const wrong: string[] = [];
  let busy = 0;
  for (const { inReplyTo = "", recipients, headers, text } of replies) {
    const task = open.get(inReplyTo);
    open.delete(inReplyTo);
    if (!task) wrong.push(`a reply to "${inReplyTo}", which is no task or has had its reply`);
    else if (recipients.join() !== task.sender || headers.to !== task.sender) {
      wrong.push(`the reply for ${task.sender} went to ${recipients.join()} (To: ${headers.to})`);
    } else if (/\bbusy\b/i.test(text)) busy++;
    else if (!task.phrases.every((phrase) => text.includes(phrase))) {
      wrong.push(`expected ${JSON.stringify(task.phrases)} in ${JSON.stringify(text.slice(0, 200))}`);
    }
  }
  return { busy, unanswered: open.size, wrong };
}
