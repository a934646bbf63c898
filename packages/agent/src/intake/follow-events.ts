import type { FollowEvent } from "@mail/uid-cursor";
import type { Replies } from "../replies/replies.ts";
import { type Log, messageOf } from "../text.ts";

export function logFollowEvent(event: FollowEvent, folder: string, replies: Replies, log: Log): void {
  if (event.kind === "skipped") replies.logSkipped(event.uid, undefined, event.reason);
  else if (event.kind === "mail-failed") replies.logSkipped(event.uid, undefined, messageOf(event.error));
  else log(describe(event, folder));
}

function describe(event: Exclude<FollowEvent, { kind: "skipped" | "mail-failed" }>, folder: string): string {
  switch (event.kind) {
    case "connected":
      return `Following ${folder} by ${event.idle ? "IDLE" : "polling"}`;
    case "disconnected":
      return `${event.error.message}. Reconnecting in ${(event.retryInMs / 1000).toFixed(1)} s`;
    case "baseline":
      return describeBaseline(event);
    case "postponed":
      return `UID ${event.uid} cannot be fetched now, and will be tried again: ${messageOf(event.error)}`;
    case "queue-full":
      return `${event.queued} mails are queued. New mail stays unread until some have finished.`;
  }
}

function describeBaseline({ previous, lastUid, passedOver, unchecked }: FollowEvent & { kind: "baseline" }): string {
  const sentences = [`${previous ? "UIDVALIDITY changed" : "First start"}: mail up to UID ${lastUid} is skipped`];
  if (passedOver > 0) sentences.push(`${passedOver} of those were never read, and their proven senders are told`);
  if (unchecked > 0) sentences.push(`${unchecked} more may be unread, but nobody is told of them`);
  return sentences.join(". ");
}
