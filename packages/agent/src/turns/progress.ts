import type { ThreadRef } from "../host.ts";
import type { Privacy, Replies } from "../replies/replies.ts";
import type { Requests } from "../requests/requests.ts";
import type { AgentSettings } from "../settings.ts";
import { dateAndTime, duration, type Log, lines, messageOf, paragraphs, verbatim } from "../text.ts";
import type { Turn } from "./turn.ts";
import { describeStep, type Redact, threadTitle } from "./wording.ts";

interface Needs {
  readonly settings: Pick<AgentSettings, "progressAfter">;
  readonly replies: Replies;
  readonly requests: Requests;
  readonly privacy: Privacy;
  readonly log: Log;
}

/** What a turn with no step to show is doing. */
export function describePhase({ phase }: Turn): string {
  if (phase === "without-session") return "It waits until the agent can open a session.";
  return phase === "preparing" ? "Its session and its folder are being prepared." : "It waits for the model.";
}

function describeTurn(turn: Turn, redact: Redact): string {
  const step = turn.activity.steps.at(-1);
  return lines(
    `It began on ${dateAndTime(turn.since)}, ${duration(Date.now() - turn.since)} ago.`,
    step ? `Its latest step:\n${verbatim(describeStep(step, redact))}` : describePhase(turn),
  );
}

function progressMail(first: Turn, others: readonly Turn[], redact: Redact): string {
  const aboutOther = (turn: Turn) => lines(threadTitle(turn.thread.subject), describeTurn(turn, redact));
  return paragraphs(
    "The agent is still working on this task.",
    describeTurn(first, redact),
    others.length > 0 && paragraphs("It is also working on these tasks of yours:", ...others.map(aboutOther)),
    "You get no further progress mail. Reply /status to ask again, or /cancel in a task's own thread to stop it.",
  );
}

/** Gives one sign of life for a task that has been silent for long, and one mail for all such tasks of a sender. */
export class Progress {
  readonly #needs: Needs;
  /** The turns whose sender has not had their progress mail. */
  readonly #timers = new Map<Turn, NodeJS.Timeout>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Returns the function that ends the watch. */
  watch(turn: Turn): () => void {
    const { progressAfter } = this.#needs.settings;
    if (progressAfter > 0) this.#timers.set(turn, setTimeout(() => this.#onSilence(turn), progressAfter).unref());
    return () => this.#unwatch(turn);
  }

  /** The sender has just answered a mail of this turn, so its silence begins anew. */
  heardFrom(turn: Turn): void {
    this.#timers.get(turn)?.refresh();
  }

  /** The answer to `/status` is a sign of life too. */
  reportedOn({ threadId }: ThreadRef): void {
    for (const [turn, timer] of this.#timers) if (turn.thread.threadId === threadId) timer.refresh();
  }

  #unwatch(turn: Turn): void {
    clearTimeout(this.#timers.get(turn));
    this.#timers.delete(turn);
  }

  #onSilence(turn: Turn): void {
    const { replies, requests, privacy, log } = this.#needs;
    const isAtWork = (each: Turn) => !each.stoppedBy && requests.awaitedBy(each).length === 0;
    if (!isAtWork(turn)) return;
    const sendersTurns = [...this.#timers.keys()].filter(({ thread }) => thread.sender === turn.thread.sender);
    const others = sendersTurns.filter((each) => each !== turn && isAtWork(each));
    for (const each of [turn, ...others]) this.#unwatch(each);
    const secrets = privacy.secrets();
    const text = progressMail(turn, others, (line) => secrets.redact(line));
    replies.notice(turn.thread, text).catch((error) => log(messageOf(error)));
  }
}
