import type { Thread, ThreadRoutes } from "@mail/thread-routes";
import type { Conversations } from "../conversations/conversations.ts";
import { isKnownWorkspace } from "../conversations/workspaces.ts";
import { proactiveTarget } from "../replies/proactive.ts";
import { type Privacy, type Replies, unbegunThread } from "../replies/replies.ts";
import type { Asked } from "../requests/requests.ts";
import { type AgentSettings, rightsOf } from "../settings.ts";
import type { UnattendedWork } from "../state/schema.ts";
import { paragraphs, verbatim } from "../text.ts";
import type { Controls } from "./controls.ts";
import type { Endings } from "./endings.ts";
import type { Line } from "./line.ts";
import type { Runner } from "./runner.ts";
import { TaskFiles } from "./task-files.ts";
import { type Job, type JobOrigin, type Outcome, Turn } from "./turn.ts";
import type { Unattended } from "./unattended.ts";
import { alreadyRan, clipped, listEffects } from "./wording.ts";

interface Needs {
  readonly settings: AgentSettings;
  readonly stateDirectory: string;
  readonly routes: ThreadRoutes;
  readonly conversations: Conversations;
  readonly replies: Replies;
  readonly line: Line;
  readonly runner: Runner;
  readonly endings: Endings;
  readonly controls: Controls;
  readonly unattended: Unattended;
  readonly privacy: Privacy;
  readonly stopping: AbortSignal;
}

function whyFailed(outcome: Outcome, unanswered: Asked | undefined): string | undefined {
  if (unanswered) return "it waited in vain for your answer to its request";
  if (outcome.kind === "failed") return outcome.cause;
  if (outcome.kind === "refused") return outcome.reason;
  if (outcome.kind === "stopped" && outcome.by === "timeout") return "it did not finish in the time that a job has";
  return undefined;
}

/** Runs scheduled jobs as turns of their thread's conversation. The schedule itself is the host's. */
export class Jobs {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Gives the agent's answer, and rejects when the job failed. `timeout` ends it. */
  async run(job: Job, timeout: AbortSignal): Promise<string> {
    const { settings, routes, conversations, line, unattended, stateDirectory, stopping } = this.#needs;
    stopping.throwIfAborted();
    const target = proactiveTarget(job.thread.sender, job.thread.threadId, routes, settings);
    if (target.kind === "refused") {
      const work = {
        kind: "scheduled job",
        label: job.label,
        thread: unbegunThread(job.thread.sender, "", ""),
      } as const;
      unattended.record(work, `did not run: ${target.reason}`);
      throw new Error(`No mail to ${JSON.stringify(job.thread.sender)}: ${target.reason}`);
    }
    const { thread, tag } = target;
    const rights = rightsOf(thread.sender, settings);
    const origin: JobOrigin = { kind: "job", job, tag };
    const turn = new Turn(origin, thread, rights, new TaskFiles(stateDirectory));
    const refusal = job.refusal ?? this.#whyNoWorkspace(job, thread);
    if (!refusal) conversations.enter(thread, rights, { path: settings.cwd });
    if (timeout.aborted) turn.stop("timeout");
    timeout.addEventListener("abort", () => turn.stop("timeout"));
    return line.join(turn, () => this.#runTurn(turn, origin, refusal));
  }

  #whyNoWorkspace(job: Job, thread: Thread): string | undefined {
    const { settings, conversations } = this.#needs;
    const saved = conversations.of(thread);
    const mayBeElsewhere = job.thread.threadId !== undefined && Object.keys(settings.workspaces).length > 0;
    const isKnown = saved ? isKnownWorkspace(saved.workspace, settings) : !mayBeElsewhere;
    return isKnown ? undefined : "its thread's workspace is no longer known";
  }

  async #runTurn(turn: Turn, origin: JobOrigin, refusal: string | undefined): Promise<string> {
    const { runner, endings, controls, unattended, replies } = this.#needs;
    const work = unattended.begin("scheduled job", origin.job.label, turn.thread);
    const outcome: Outcome = refusal
      ? { kind: "failed", cause: refusal }
      : controls.inViewOfStop(turn, await runner.run(turn));
    const unanswered = await endings.tidyUp(turn, outcome);
    // The stop tells the thread, since the job is still on record.
    if (outcome.kind === "stopped" && outcome.by === "stop") throw new Error("The channel stopped");

    const failure = whyFailed(outcome, unanswered);
    if (failure !== undefined) {
      await this.#tellOfFailure(turn, origin, work, failure);
      throw new Error(this.#redact(failure));
    }
    const alongside = () => unattended.end(work);
    const { reports, effects } = turn.activity;
    if (outcome.kind === "done" && reports.length + effects.length > 0) {
      await endings.answer(turn, undefined, { tag: origin.tag, alongside });
    } else if (outcome.kind === "stopped" && outcome.by === "steer") {
      // A command that cancels a job has a reply of its own. A newer task's answer would not mention it.
      const text = `This run of the scheduled job "${work.label}" was cancelled because a newer mail replaced it.`;
      const ran = alreadyRan(listEffects(effects, this.#redact));
      await replies.notice(turn.thread, paragraphs(text, ran), { tag: origin.tag, alongside });
    } else {
      await endings.answerBackground({ thread: turn.thread, rights: turn.rights, text: "", work });
    }
    return this.#redact(paragraphs(...reports));
  }

  /** A job that fails again and again is worth a mail the first time, and when it is given up. */
  async #tellOfFailure(turn: Turn, { job, tag }: JobOrigin, work: UnattendedWork, failure: string): Promise<void> {
    const { unattended, replies } = this.#needs;
    const fate = job.isLastTry ? "failed, and is disabled" : "failed";
    unattended.record(work, `${fate}: ${clipped(this.#redact(failure))}`);
    if (job.failuresBefore > 0 && !job.isLastTry) return unattended.end(work);
    const text = paragraphs(
      `The scheduled job "${work.label}" failed.`,
      turn.rights === "operator" && verbatim(failure),
      alreadyRan(listEffects(turn.activity.effects, this.#redact)),
      job.isLastTry
        ? "It is now disabled. Schedule it again if you still want it."
        : "It stays scheduled. You get no further mail about its failures, unless it is disabled.",
    );
    await replies.notice(turn.thread, text, { tag, alongside: () => unattended.end(work) });
  }

  readonly #redact = (text: string) => this.#needs.privacy.secrets().redact(text);
}
