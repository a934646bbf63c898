import type { UidLedger } from "@mail/uid-cursor";
import { atMost } from "@mail/waiting";
import type { Conversations } from "../conversations/conversations.ts";
import type { Sessions } from "../conversations/sessions.ts";
import type { ThreadRef } from "../host.ts";
import type { Requests } from "../requests/requests.ts";
import type { AgentSettings } from "../settings.ts";
import { type CancelledBy, type MailState, type MailTicket, move, stateOf } from "../state/mail-state.ts";
import type { Line } from "./line.ts";
import type { SessionEvents } from "./session-events.ts";
import type { Outcome, Turn } from "./turn.ts";
import type { Unattended } from "./unattended.ts";

interface Needs {
  readonly settings: Pick<AgentSettings, "dispatchMode" | "sessionScope">;
  readonly ledger: UidLedger<MailState>;
  readonly conversations: Conversations;
  readonly sessions: Sessions;
  readonly requests: Requests;
  readonly events: SessionEvents;
  readonly unattended: Unattended;
  readonly line: Line;
  readonly stopping: AbortSignal;
}

/** Ends turns before their time: for `/cancel`, `/clear`, a newer mail or a stop. */
export class Controls {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Accepted tasks that have no slot yet, in order. */
  waitingTickets(): MailTicket[] {
    const { ledger, line } = this.#needs;
    const inSlots = new Set(line.turns.map(({ origin }) => origin.kind === "mail" && origin.ticket));
    return ledger.queued().filter((ticket) => stateOf(ticket).stage === "accepted" && !inSlots.has(ticket));
  }

  waitingIn(thread: ThreadRef): MailTicket[] {
    const { conversations } = this.#needs;
    const key = conversations.keyOf(thread);
    return this.waitingTickets().filter((ticket) => {
      const waiting = stateOf(ticket).thread;
      return waiting !== undefined && conversations.keyOf(waiting) === key;
    });
  }

  hasWork(thread: ThreadRef): boolean {
    return this.#needs.line.turnsOf(thread).length + this.waitingIn(thread).length > 0;
  }

  /** Cancels the conversation's first task. False when it has none. */
  cancel(thread: ThreadRef): boolean {
    const turn = this.#needs.line.turnsOf(thread).find(({ stoppedBy, phase }) => !stoppedBy && phase !== "ending");
    const [ticket] = this.waitingIn(thread);
    if (turn) cancelTurn(turn, "cancel");
    else if (ticket) move(ticket, { type: "cancel", by: "cancel" });
    return turn !== undefined || ticket !== undefined;
  }

  /** Cancels all of the conversation's work, and forgets what it knew. Its workspace and its branch stay. */
  async clear(thread: ThreadRef): Promise<void> {
    const { line, conversations, sessions, events, unattended } = this.#needs;
    const key = conversations.keyOf(thread);
    for (const ticket of this.waitingIn(thread)) move(ticket, { type: "cancel", by: "clear" });
    for (const turn of line.turnsOf(thread)) cancelTurn(turn, "clear");
    await line.between(thread, async () => {
      for (const work of events.dropBackground(key)) unattended.end(work);
      conversations.startAfresh(key);
      await Promise.all([sessions.close(key), conversations.commit()]);
    });
  }

  /** Under `steer`, a new turn replaces all before it. Otherwise its sender is reminded of what the running one waits for. */
  makeWayFor({ thread, rights }: Turn): void {
    const { settings, line, requests } = this.#needs;
    const earlier = line.turnsOf(thread);
    if (!earlier[0]?.hasStarted) return;
    const maySteer = settings.dispatchMode === "steer" && (settings.sessionScope !== "single" || rights === "operator");
    if (maySteer) for (const turn of earlier) cancelTurn(turn, "steer");
    else requests.remind(thread);
  }

  /** A stop also ends the agent, which can look like a failure or like an empty answer. */
  inViewOfStop({ activity, stoppedBy }: Turn, outcome: Outcome): Outcome {
    const isExplained = stoppedBy !== undefined || (outcome.kind === "done" && activity.hasLastWord);
    return this.#needs.stopping.aborted && !isExplained ? { kind: "stopped", by: "stop" } : outcome;
  }

  /** Queued turns stay queued. Running ones get the grace to finish, and the rest stay in `pending`. */
  async stopTurns(graceMilliseconds: number): Promise<void> {
    const { line } = this.#needs;
    const { turns } = line;
    for (const turn of turns) {
      if (!turn.hasStarted) turn.stop("stop");
      else if (this.#onlyWaitsForPerson(turn)) turn.stop("pause");
    }
    await atMost(graceMilliseconds, line.ended(turns));
    for (const turn of turns) turn.stop(this.#onlyWaitsForPerson(turn) ? "pause" : "stop");
    await atMost(graceMilliseconds / 4, line.ended(turns));
  }

  /** A step of another kind may be the subagent that asks. */
  #onlyWaitsForPerson(turn: Turn): boolean {
    const isBusy = turn.activity.effects.some(({ status }) => status === "running");
    return !isBusy && this.#needs.requests.awaitedBy(turn).length > 0;
  }
}

function cancelTurn(turn: Turn, by: CancelledBy): void {
  if (turn.origin.kind === "mail") move(turn.origin.ticket, { type: "cancel", by });
  turn.stop(by);
}
