import { unlessAborted } from "@mail/waiting";
import type { Conversation } from "../conversations/conversation.ts";
import type { Conversations } from "../conversations/conversations.ts";
import type { Sessions } from "../conversations/sessions.ts";
import type { Transcripts } from "../conversations/transcripts.ts";
import type { Worktrees } from "../conversations/worktrees.ts";
import type { AgentSession, Prompt, TurnEnd } from "../host.ts";
import { sha256 } from "../mail-files.ts";
import { Refusal } from "../refusal.ts";
import * as notices from "../replies/notices.ts";
import { move } from "../state/mail-state.ts";
import { commitSoon, type Store } from "../state/schema.ts";
import { type Log, messageOf } from "../text.ts";
import type { Assignment, Briefing } from "./briefing.ts";
import { withinLimits } from "./earlier-files.ts";
import { type Openings, TURN } from "./openings.ts";
import { earlierTaskEnded } from "./prompt.ts";
import type { SessionEvents } from "./session-events.ts";
import type { Outcome, Turn } from "./turn.ts";
import * as wording from "./wording.ts";

interface Needs {
  readonly store: Store;
  readonly conversations: Conversations;
  readonly transcripts: Transcripts;
  readonly sessions: Sessions;
  readonly worktrees: Pick<Worktrees, "appliesTo">;
  readonly openings: Openings;
  readonly briefing: Briefing;
  readonly events: SessionEvents;
  readonly log: Log;
}

/** Takes one turn through its session, its claim and the agent. */
export class Runner {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Never rejects. */
  async run(turn: Turn): Promise<Outcome> {
    const { conversations, sessions, openings, events, log } = this.#needs;
    const key = conversations.keyOf(turn.thread);
    turn.enter("preparing");
    const outcome = await this.#converse(turn).then(
      (end) => outcomeOfEnd(turn, end),
      (error) => outcomeOfError(turn, error),
    );
    turn.enter("ending");
    events.detach(turn);
    if (turn.hasStarted) conversations.update(key, { cutShort: cutShortBy(outcome) });
    // A session that never had a prompt cannot be resumed, so no later turn will ask for it.
    if (sessions.get(key)?.id === conversations.get(key)?.session?.id) sessions.release(key, TURN);
    else openings.close(key).catch((error) => log(messageOf(error)));
    return outcome;
  }

  async #converse(turn: Turn): Promise<TurnEnd> {
    const { openings, briefing } = this.#needs;
    const session = await openings.open(turn);
    const assignment = await briefing.assignmentOf(turn, session);
    const wasFresh = !openings.conversationOf(turn).session;
    const end = await this.#runIn(session, turn, assignment);
    if (end.kind !== "failed" || !end.contextFull) return end;

    await openings.abandonSession(turn, "full");
    // A turn that has done nothing yet can begin again with no step run twice.
    if (wasFresh || turn.activity.steps.length > 0) return end;
    turn.activity.forgetMessages();
    return this.#runIn(await openings.open(turn), turn, assignment);
  }

  async #runIn(session: AgentSession, turn: Turn, assignment: Assignment): Promise<TurnEnd> {
    const { openings, briefing, sessions } = this.#needs;
    const conversation = openings.conversationOf(turn);
    const prompt = await unlessAborted(briefing.firstPrompt(turn, assignment, conversation), turn.signal);
    await this.#claim(turn, session, assignment);
    if (sessions.get(conversation.key) !== session) {
      // The agent died before it had the prompt.
      this.#takeBackClaim(conversation);
      if (turn.origin.kind === "mail" && !turn.hasStarted) move(turn.origin.ticket, { type: "unclaim" });
      commitSoon(this.#needs.store);
      return this.#runIn(await openings.open(turn), turn, assignment);
    }

    this.#begin(turn, session, assignment, conversation.chapter);
    const { lostSession } = conversation;
    if (lostSession && !assignment.isCommand) turn.activity.remarks.add(wording.FRESH_SESSION[lostSession]);
    if (assignment.isCommand && conversation.session && conversation.cutShort) {
      // Nothing may stand in front of a command, so the warning gets a prompt of its own.
      const warning = `${earlierTaskEnded(conversation.cutShort)}\n\nReply "OK", and do nothing else.`;
      const end = await this.#round(session, turn, { text: warning, images: [] });
      turn.activity.forgetMessages();
      if (end.kind !== "done") return end;
    }
    return this.#rounds(session, turn, prompt);
  }

  /** The UID is in `pending`, and the session in its conversation, on disk, before the agent sees the task. */
  async #claim(turn: Turn, session: AgentSession, { isCommand, fileSet }: Assignment): Promise<void> {
    const { store, conversations, openings, briefing, worktrees } = this.#needs;
    const { origin, signal } = turn;
    signal.throwIfAborted();
    if (origin.kind === "mail" && origin.ticket.status !== "claimed" && !move(origin.ticket, { type: "claim" })) {
      throw new Refusal("gone", notices.GONE);
    }
    const before = openings.conversationOf(turn);
    const otherSets = before.fileSets.filter(({ folder }) => folder !== fileSet?.folder);
    const instructions = isCommand ? before.session?.instructions : sha256(briefing.instructionsFor(turn));
    conversations.update(before.key, {
      session: { id: session.id, cwd: session.cwd, isolated: worktrees.appliesTo(turn), instructions },
      hasHistory: true,
      // A command cannot bring the history, which is then still owed.
      lostSession: isCommand ? before.lostSession : undefined,
      cutShort: "interrupted",
      fileSets: fileSet ? withinLimits([...otherSets, fileSet]) : otherSets,
    });
    try {
      await unlessAborted(Promise.all([store.commit(), conversations.commit()]), signal);
      signal.throwIfAborted();
    } catch (error) {
      this.#takeBackClaim(before);
      throw error;
    }
  }

  /** Each field is named, since a saved record lacks those that are unset. */
  #takeBackClaim({ key, chapter, session, hasHistory, lostSession, cutShort, fileSets }: Conversation): void {
    const { conversations } = this.#needs;
    if (conversations.get(key)?.chapter !== chapter) return;
    conversations.update(key, { session, hasHistory, lostSession, cutShort, fileSets });
  }

  #begin(turn: Turn, session: AgentSession, { text }: Assignment, chapter: string): void {
    const { events, transcripts, log } = this.#needs;
    if (!turn.hasStarted) {
      log(`${turn.name} is running`);
      transcripts.add(turn.thread.threadId, { from: "sender", text, chapter });
    }
    turn.enter("running");
    events.attach(turn, session);
  }

  /** The first prompt, and one more for each time that the sender cuts in. */
  async #rounds(session: AgentSession, turn: Turn, first: Prompt): Promise<TurnEnd> {
    const { briefing, transcripts, openings } = this.#needs;
    for (let prompt = first; ; ) {
      const filesKnown = turn.files.all.length;
      const end = await this.#round(session, turn, prompt);
      const interjection = turn.takeInterjection();
      if (!interjection || end.kind === "failed") {
        turn.enter("ending");
        return end;
      }
      const { chapter } = openings.conversationOf(turn);
      transcripts.add(turn.thread.threadId, { from: "sender", text: interjection.text, chapter });
      prompt = await briefing.interjectionPrompt(turn, interjection, filesKnown);
    }
  }

  /** A cancelled turn is given time to wind down, so that its session is free for the next. A stop cannot wait. */
  async #round(session: AgentSession, turn: Turn, prompt: Prompt): Promise<TurnEnd> {
    turn.signal.throwIfAborted();
    const running = session.run(prompt, turn.beginRound());
    return unlessAborted(running, turn.signal).catch((reason) => {
      if (reason === "stop" || reason === "pause") throw reason;
      return running;
    });
  }
}

function outcomeOfEnd({ stoppedBy, activity }: Turn, end: TurnEnd): Outcome {
  // An answer that beat its cancellation still counts.
  if (end.kind === "done" && (!stoppedBy || activity.hasLastWord)) return end;
  if (stoppedBy) return { kind: "stopped", by: stoppedBy };
  return end.kind === "failed" ? end : { kind: "stopped", by: "cancel" };
}

function outcomeOfError({ stoppedBy, hasStarted, rights }: Turn, error: unknown): Outcome {
  if (stoppedBy) return { kind: "stopped", by: stoppedBy };
  if (error instanceof Refusal && !hasStarted) return { kind: "refused", reason: error.message, notice: error.notice };
  const cause = messageOf(error);
  if (hasStarted) return { kind: "failed", cause };
  return { kind: "refused", reason: cause, notice: wording.didNotRun(rights === "operator" ? cause : undefined) };
}

function cutShortBy(outcome: Outcome) {
  if (outcome.kind === "failed") return "failed";
  if (outcome.kind !== "stopped" || outcome.by === "pause") return undefined;
  return outcome.by === "stop" ? "interrupted" : "cancelled";
}
