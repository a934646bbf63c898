import type { Thread } from "@mail/thread-routes";
import type { Conversations } from "../conversations/conversations.ts";
import type { AgentHost } from "../host.ts";
import type { Privacy } from "../replies/replies.ts";
import type { Requests } from "../requests/requests.ts";
import { awaited } from "../requests/wording.ts";
import type { AgentSettings } from "../settings.ts";
import { stateOf } from "../state/mail-state.ts";
import type { Store } from "../state/schema.ts";
import { duration, lines, paragraphs, verbatim } from "../text.ts";
import type { Controls } from "../turns/controls.ts";
import type { Line } from "../turns/line.ts";
import { describePhase } from "../turns/progress.ts";
import type { Turn } from "../turns/turn.ts";
import { describeStep, shortened, threadTitle } from "../turns/wording.ts";
import type { Series } from "./series.ts";

const LATEST_STEPS = 5;
const MAX_LISTED = 50;

interface Needs {
  readonly settings: Pick<AgentSettings, "proactiveRecipients">;
  readonly host: AgentHost;
  readonly store: Store;
  readonly conversations: Conversations;
  readonly requests: Requests;
  readonly line: Line;
  readonly controls: Controls;
  readonly series: Pick<Series, "incompleteOf">;
  readonly privacy: Privacy;
}

function section(title: string, items: readonly string[]): string | false {
  const more = items.length > MAX_LISTED && `and ${items.length - MAX_LISTED} more`;
  return items.length > 0 && `${title}\n${verbatim(lines(...items.slice(0, MAX_LISTED), more))}`;
}

/** The answer to `/status`. */
export class Status {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  async ofThread(thread: Thread): Promise<string> {
    const { host, line, controls, series, conversations, store } = this.#needs;
    const conversation = conversations.of(thread);
    const turns = line.turnsOf(thread);
    const running = Math.min(turns.length, 1);
    const hostLines = await host.commands?.status?.run(thread, {
      text: "",
      hasConversation: Boolean(conversation?.session),
    });
    const [turn] = turns;
    const background = store.state.unattended.filter(
      (work) => work.thread.threadId === thread.threadId && work.kind === "background task",
    );
    const hasSeries = series.incompleteOf(thread.sender).some(({ threadId }) => threadId === thread.threadId);
    return paragraphs(
      lines(
        hostLines,
        `Tasks: ${running} running, ${turns.length - running + controls.waitingIn(thread).length} queued`,
        conversation?.rights === "operator" && conversation.branch && `Branch: ${conversation.branch.name}`,
      ),
      hasSeries && "A patch series is waiting for the rest of its parts.",
      // Under a shared session, the running turn may be someone else's.
      turn?.thread.threadId === thread.threadId && this.#aboutTurn(turn),
      section(
        "In the background:",
        background.map(({ label }) => label),
      ),
      section("Scheduled in this thread:", await this.#jobsIn(thread)),
    );
  }

  /** What else the thread's sender has under way. */
  async ofOtherThreads({ sender, threadId }: Thread): Promise<string> {
    const { line, controls, series, store } = this.#needs;
    const isOther = (thread: Thread | undefined): thread is Thread =>
      thread?.sender === sender && thread.threadId !== threadId;
    const turns = line.turns.filter(({ thread }) => isOther(thread));
    const waiting = controls
      .waitingTickets()
      .map((ticket) => stateOf(ticket).thread)
      .filter(isOther);
    const background = store.state.unattended.filter(
      ({ thread, kind }) => isOther(thread) && kind === "background task",
    );
    const incomplete = series.incompleteOf(sender).filter(isOther);
    const tasks = [
      ...turns.map((turn) => `${threadTitle(turn.thread.subject)}: ${this.#inBrief(turn)}`),
      ...waiting.map((thread) => `${threadTitle(thread.subject)}: queued`),
      ...incomplete.map((thread) => `${threadTitle(thread.subject)}: waiting for the rest of its series`),
      ...background.map(({ thread }) => `${threadTitle(thread.subject)}: working in the background`),
    ];
    const jobs: string[] = [];
    for (const route of store.state.routes.filter(isOther)) {
      jobs.push(...(await this.#jobsIn(route)).map((job) => `${threadTitle(route.subject)}: ${job}`));
    }
    return paragraphs(section("Your other tasks:", tasks), section("Your jobs in other threads:", jobs));
  }

  #aboutTurn(turn: Turn): string {
    const [asked] = this.#needs.requests.awaitedBy(turn);
    const steps = turn.activity.steps.slice(-LATEST_STEPS);
    const isInStep = steps.some(({ status }) => status === "running");
    return paragraphs(
      `This task has been running for ${duration(Date.now() - turn.since)}.`,
      section(
        "Its latest steps:",
        steps.map((step) => describeStep(step, this.#redact)),
      ),
      asked ? awaited(asked.request) : !isInStep && describePhase(turn),
    );
  }

  #inBrief(turn: Turn): string {
    if (turn.phase === "queued") return "queued";
    const isWaiting = this.#needs.requests.awaitedBy(turn).length > 0;
    return isWaiting ? "waiting for your answer" : `running for ${duration(Date.now() - turn.since)}`;
  }

  async #jobsIn(thread: Thread): Promise<string[]> {
    const { host, settings } = this.#needs;
    const jobs = settings.proactiveRecipients.includes(thread.sender) ? await host.scheduledJobs?.(thread) : [];
    return (jobs ?? []).map((job) => shortened(job, this.#redact));
  }

  readonly #redact = (text: string) => this.#needs.privacy.secrets().redact(text);
}
