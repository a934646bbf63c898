// Why a patch series does not run: for the log, and for its sender.
import { type Completeness, INCOMPLETE_MINUTES, MAX_PARTS, MAX_SERIES_BYTES } from "./series-groups.ts";

export interface Stop {
  readonly reason: string;
  readonly notice: string;
}

const SEND_AGAIN = "Please send the whole series again.";

export const TOO_LARGE: Stop = {
  reason: "its series is too large",
  notice: `This series did not run. A series can have at most ${MAX_PARTS} patches and ${MAX_SERIES_BYTES / 2 ** 20} MiB.`,
};

export const CROWDED: Stop = {
  reason: "too many parts of incomplete series are waiting",
  notice: `This mail did not run, because too many parts of incomplete series are waiting. Please send the whole series again in ${INCOMPLETE_MINUTES} minutes.`,
};

export const COVER_CANCELLED: Stop = {
  reason: "its series was cancelled",
  notice:
    "These patches did not run, because you had cancelled their cover letter. To run them, please send the whole series again.",
};

export const PART_GONE: Stop = {
  reason: "a part of its series is gone",
  notice: `This series did not run, because one of its patches was no longer in the agent's mailbox. ${SEND_AGAIN}`,
};

function incomplete(numbers: readonly number[], total: number): string {
  // They may well have run: a cover letter that they do not reply to is not waited for.
  if (numbers.length === total) {
    return `This cover letter did not run, because none of its patches followed it within ${INCOMPLETE_MINUTES} minutes. Unless they have been answered without it, please send the whole series again.`;
  }
  return (
    `This series did not run, because it was still incomplete after ${INCOMPLETE_MINUTES} minutes. These parts were ` +
    `missing, or were not proven as the others were: ${numbers.join(", ")}. ${SEND_AGAIN}`
  );
}

export function whyStopped(completeness: Exclude<Completeness, { kind: "whole" }>): Stop {
  switch (completeness.kind) {
    case "too-large":
      return TOO_LARGE;
    case "conflict":
      return {
        reason: "its series has two different copies of a part",
        notice: `This series did not run, because two different mails came as its part ${completeness.number}. ${SEND_AGAIN}`,
      };
    case "missing":
      return { reason: "its series stayed incomplete", notice: incomplete(completeness.numbers, completeness.total) };
  }
}
