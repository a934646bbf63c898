import type { channelEntry } from "@mail/testkit";

export const CONTESTANTS = ["ours", "built-in", "wire"] as const;
export type ContestantName = (typeof CONTESTANTS)[number];

export type Entry = ReturnType<typeof channelEntry> & { readonly cwd: string };

/** The built-in channel has no push, and its default interval would only add waiting. */
export const ownSettings = (name: ContestantName, pollInterval = 1) =>
  name === "built-in" ? { type: "email", pollInterval } : {};

export interface Channel {
  connect(): Promise<void>;
  disconnect(): void | Promise<void>;
  waitForDisconnect?(): Promise<void>;
}

export type Command =
  | { readonly call: "start"; readonly entry: Entry; readonly profile?: boolean }
  | { readonly call: "usage"; readonly profilePath?: string }
  | { readonly call: "stop" };

/** The answer to each command. Times and counts run from the latest `connect()`; memory covers the whole process. */
export interface Usage {
  /** `Date.now()` just before `connect()`. */
  readonly startedAt: number;
  readonly elapsedMilliseconds: number;
  /** The time that importing the contestant took. */
  readonly loadMilliseconds: number;
  readonly cpuMilliseconds: number;
  readonly syncs: number;
  readonly prompts: number;
  readonly peakBytes: number;
}

/** A task with this line keeps the agent busy until it is cancelled. */
export const ENDLESS = "Work until cancelled.";

/** The agent's answer names the task, and so shows that the right text reached it. */
export const answerTo = (text: string) => `Done: ${/\btask-\d+\b/.exec(text)?.[0]}.`;
export const fileRemark = (bytes: number) => `Its file has ${bytes} bytes.`;
export const patchesRemark = (patches: number) => `Its series has ${patches} patches.`;
export const earlierFilesRemark = (bytes: number) => `Its earlier files have ${bytes} bytes.`;
export const turnsRemark = (turns: number) => `It follows ${turns} turns.`;
export const TYPED_REMARK = "It has words in a quote.";
export const NO_SHELL_REMARK = "It has no shell.";

/** A task with this line gets an answer of that many numbered lines. */
export const askForLines = (lines: number) => `Answer in ${lines} lines.`;
export const linesAskedFor = (text: string) => Number(/Answer in (\d+) lines\./.exec(text)?.[1] ?? 0);
/** 64 bytes with its line end, and unlike every other. */
export const numberedLine = (number: number) => `Check ${number} of the build has passed `.padEnd(63, ".");
