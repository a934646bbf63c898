// What senders are promised beyond "nothing twice, nothing lost". Each check yields its violations.
import type { Evidence, Reply } from "./evidence.ts";
import { OVER_QUOTA } from "./smtp-faults.ts";

export const WITHOUT_FILES = /^A mail server refused this answer with its files/;
const UNDELIVERED = /^The answer to this mail could not be delivered/;
const INTERRUPTED = /^This task was interrupted/;
const DID_NOT_RUN = /^(This task did not run|This series did not run|The agent is busy)/;
const PASSED_OVER = /^The agent has started over/;

/** Mail that arrived, or that the log shows to be past the channel's help. */
function sentOrBeyondHelp({ received, kept, log }: Evidence): Reply[] {
  const isBeyondHelp = ({ messageId = "" }: Reply) =>
    log.uncertainSends.has(messageId) || log.refusedSends.has(messageId);
  // A mail that arrived comes last, and so replaces its kept copy.
  const replies = [...kept.filter(isBeyondHelp), ...received];
  return [...new Map(replies.map((reply) => [reply.messageId, reply])).values()];
}

export function* checkPromises(evidence: Evidence): Generator<string> {
  const replies = sentOrBeyondHelp(evidence);
  const byParent = Map.groupBy(replies, ({ inReplyTo }) => inReplyTo);
  const count = (parent: string | undefined, pattern: RegExp) =>
    (byParent.get(parent) ?? []).filter(({ text }) => pattern.test(text)).length;
  yield* checkNotices(evidence, count);
  yield* checkRefusals(evidence, count);
  yield* checkPassedOver(evidence, replies);
  for (const uid of evidence.log.lostSessions) yield `the session of UID ${uid} was not resumed`;
}

type CountReplies = (parent: string | undefined, pattern: RegExp) => number;

function* checkNotices({ sent, uids, log, runs }: Evidence, count: CountReplies): Generator<string> {
  const ran = new Set(runs.map(({ id }) => id));
  for (const { id, messageId, wasWaiting } of sent) {
    const copies = uids.get(messageId) ?? [];
    const told = count(messageId, INTERRUPTED);
    const interruptions = copies.filter((uid) => log.uncertainUids.has(uid)).length;
    if (told !== interruptions) yield `task ${id} was interrupted ${interruptions} times, and got ${told} notices`;
    if (copies.length === 1 && ran.has(id) && count(messageId, DID_NOT_RUN) > 0)
      yield `task ${id} ran, but its sender was told that it did not`;
    if (wasWaiting && log.reasonsOf(Math.min(...copies)).includes("busy"))
      yield `task ${id} was waiting at a start, but was turned away as busy`;
  }
}

function* checkRefusals({ kept, received, log }: Evidence, count: CountReplies): Generator<string> {
  const arrived = new Set(received.map(({ messageId }) => messageId));
  for (const [messageId, reason] of log.refusedSends) {
    if (reason.includes(OVER_QUOTA)) yield `mail ${messageId} was given up for a fault of the account`;
    const refused = kept.find((reply) => reply.messageId === messageId);
    // A kill before the refusal was on disk leaves the send uncertain instead.
    if (!refused || !/^Done /m.test(refused.text) || log.uncertainSends.has(messageId)) continue;
    const { inReplyTo } = refused;
    const notices = /\b552\b/.test(reason) ? 0 : count(inReplyTo, UNDELIVERED);
    // When the notice is refused too, the answer itself is sent again.
    const followUps = notices + count(inReplyTo, WITHOUT_FILES) + Number(arrived.has(messageId));
    if (followUps === 0) yield `nothing followed the refused answer to ${inReplyTo}`;
  }
}

function* checkPassedOver({ sent }: Evidence, replies: readonly Reply[]): Generator<string> {
  const notices = replies.filter(({ text }) => PASSED_OVER.test(text));
  const listed = notices.flatMap(({ text }) => [...text.matchAll(/^ +Soak (m\d+)/gm)].map(([, id]) => id));
  for (const { id, kind } of sent) {
    const times = listed.filter((each) => each === id).length;
    if (times !== (kind === "unread" ? 1 : 0)) yield `${kind} mail ${id} was listed ${times} times as passed over`;
  }
}
