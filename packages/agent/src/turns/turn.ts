import type { Command } from "@mail/mime-normalize";
import type { Thread } from "@mail/thread-routes";
import type { FileSet } from "../conversations/conversation.ts";
import type { Rights } from "../host.ts";
import type { MailWords } from "../read-mail.ts";
import type { CancelledBy, Errand, MailTicket } from "../state/mail-state.ts";
import { Activity } from "./activity.ts";
import type { TaskFiles } from "./task-files.ts";

export interface MailOrigin {
  readonly kind: "mail";
  readonly ticket: MailTicket;
  readonly mail: MailWords;
  /** The mail opens like a command that is not the engine's. That may be one of the agent's, or just a word. */
  readonly command?: Command;
  readonly errand: Errand;
  /** The files that it brought, if any. */
  readonly fileSet?: FileSet;
}

export interface Job {
  /** `threadId` is absent for a job whose results open threads of their own. */
  readonly thread: { readonly sender: string; readonly threadId?: string };
  readonly label: string;
  readonly prompt: string;
  /** How many of its latest runs failed in a row. */
  readonly failuresBefore: number;
  /** The scheduler disables it if this run fails. */
  readonly isLastTry: boolean;
  /** Why the host will not have it run. It then only fails. */
  readonly refusal?: string;
}

export interface JobOrigin {
  readonly kind: "job";
  readonly job: Job;
  readonly tag: "proactive" | "proactive-in-thread";
}

/** "stop" cuts the turn off, "pause" ends one that only waits for a person at a stop, and "timeout" is a job's. */
export type StopReason = CancelledBy | "stop" | "pause" | "timeout";

/** How a turn ended. */
export type Outcome =
  | { readonly kind: "done" }
  | { readonly kind: "failed"; readonly cause: string }
  | { readonly kind: "stopped"; readonly by: StopReason }
  | { readonly kind: "refused"; readonly reason: string; readonly notice: string };

/** Words of the sender's that the agent gets in the middle of a turn. */
export interface Interjection {
  readonly mail: MailWords;
  readonly text: string;
}

export type Phase = "queued" | "preparing" | "without-session" | "running" | "ending";

/** One task or scheduled job, from its place in the queue to its last mail. */
export class Turn {
  readonly origin: MailOrigin | JobOrigin;
  readonly thread: Thread;
  readonly rights: Rights;
  readonly files: TaskFiles;
  readonly activity = new Activity();
  #phase: Phase = "queued";
  #since = Date.now();
  #hasStarted = false;
  readonly #stop = new AbortController();
  /** Ends the agent's present prompt, and not the turn. */
  #round = new AbortController();
  readonly #interjections: Interjection[] = [];

  constructor(origin: MailOrigin | JobOrigin, thread: Thread, rights: Rights, files: TaskFiles) {
    this.origin = origin;
    this.thread = thread;
    this.rights = rights;
    this.files = files;
  }

  get phase(): Phase {
    return this.#phase;
  }

  /** When it left the queue, in epoch milliseconds. */
  get since(): number {
    return this.#since;
  }

  /** The agent has had its prompt. */
  get hasStarted(): boolean {
    return this.#hasStarted;
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  get stoppedBy(): StopReason | undefined {
    return this.#stop.signal.reason;
  }

  /** For log lines. */
  get name(): string {
    const { origin, thread } = this;
    return origin.kind === "mail" ? `UID ${origin.ticket.uid} from ${thread.sender}` : `A job of ${thread.sender}`;
  }

  enter(phase: Phase): void {
    if (this.#phase === "queued") this.#since = Date.now();
    if (phase === "running") this.#hasStarted = true;
    this.#phase = phase;
  }

  /** The first reason counts. */
  stop(reason: StopReason): void {
    this.#stop.abort(reason);
    this.#round.abort();
  }

  /** The signal for the agent's next prompt. */
  beginRound(): AbortSignal {
    this.#round = new AbortController();
    return this.#round.signal;
  }

  /** Ends the present prompt in favour of these words. False when the turn is past that. */
  interject(interjection: Interjection): boolean {
    if (this.#phase !== "running" || this.stoppedBy) return false;
    this.#interjections.push(interjection);
    this.#round.abort();
    return true;
  }

  takeInterjection(): Interjection | undefined {
    return this.#interjections.shift();
  }
}
