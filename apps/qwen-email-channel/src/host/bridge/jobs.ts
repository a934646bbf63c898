import type { Job } from "@mail/agent";
import type { ChannelLoop } from "@qwen-code/channel-base";

/** The host's scheduler disables a job after this many failures in a row, and a one-time job after any run. */
const MAX_FAILURES = 5;

export function jobOf({ id, label, prompt, recurring, consecutiveFailures, target }: ChannelLoop): Job {
  return {
    thread: { sender: target.chatId, threadId: target.threadId },
    label: label || id,
    prompt,
    failuresBefore: consecutiveFailures,
    isLastTry: !recurring || consecutiveFailures + 1 >= MAX_FAILURES,
  };
}

export function describeJob({ id, label, cron, consecutiveFailures }: ChannelLoop): string {
  const failing = consecutiveFailures > 0 ? ", its last run failed" : "";
  return `${label || id} (loop ${id}, "${cron}"${failing})`;
}
