import type { Conversation } from "../conversations/conversation.ts";
import type { Conversations } from "../conversations/conversations.ts";
import type { Sessions } from "../conversations/sessions.ts";
import type { Place, Worktrees } from "../conversations/worktrees.ts";
import type { AgentSession } from "../host.ts";
import { Refusal } from "../refusal.ts";
import type { Log } from "../text.ts";
import { retryUntil } from "./retry.ts";
import type { SessionEvents } from "./session-events.ts";
import type { Turn } from "./turn.ts";
import * as wording from "./wording.ts";

/** The name under which a turn uses its session. */
export const TURN = "turn";

interface Needs {
  readonly conversations: Conversations;
  readonly sessions: Sessions;
  readonly worktrees: Worktrees;
  readonly events: SessionEvents;
  /** Where every guest works, whichever workspace the thread had. */
  readonly guestFolder: string;
  readonly log: Log;
}

/** Gets a turn its conversation's session: the open one, the saved one, or a fresh one. */
export class Openings {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Waits for as long as no session can be had. Throws a `Refusal` when waiting would not help. */
  open(turn: Turn): Promise<AgentSession> {
    return retryUntil(() => this.#tryToOpen(turn), turn.signal);
  }

  conversationOf(turn: Turn): Conversation {
    const conversation = this.#needs.conversations.of(turn.thread);
    if (!conversation) throw new Error("its conversation is no longer saved");
    return conversation;
  }

  /** The next session starts with the thread's history as a file. */
  async abandonSession(turn: Turn, why: keyof typeof wording.FRESH_SESSION): Promise<void> {
    const { conversations } = this.#needs;
    const { key } = this.conversationOf(turn);
    conversations.update(key, { session: undefined, lostSession: why });
    await this.close(key);
  }

  /** Its background work ends with the session, and whoever waits for that is told. */
  async close(key: string): Promise<void> {
    const { sessions, events } = this.#needs;
    await sessions.close(key);
    await events.sessionEnded(key);
  }

  async #tryToOpen(turn: Turn): Promise<AgentSession | undefined> {
    const { sessions, log } = this.#needs;
    const { key, session: saved } = this.conversationOf(turn);
    if (sessions.get(key)?.id === saved?.id) sessions.use(key, TURN);
    else await this.close(key);
    const { worktree } = await this.#place(turn);
    const open = sessions.get(key);
    if (open && worktree !== "new") return open;
    await this.close(key);

    const conversation = this.conversationOf(turn);
    const workspace = conversation.rights === "operator" ? conversation.workspace.path : this.#needs.guestFolder;
    const resume = conversation.session?.id;
    // A host keeps a session's history with its folder.
    if (resume && conversation.session?.isolated !== (worktree !== undefined))
      return this.#startOver(turn, "its folder has changed");
    const { thread, rights, signal } = turn;
    const request = {
      thread,
      rights,
      workspace,
      worktree,
      resume,
      signal,
      onEvent: this.#needs.events.listenerFor(turn),
    };
    const opening = await sessions.open(key, TURN, request);
    switch (opening.kind) {
      case "open":
        if (worktree === "new") await this.#adopt(turn, opening.session);
        return opening.session;
      case "lost":
        if (resume) return this.#startOver(turn, opening.reason);
        throw new Error(opening.reason);
      case "refused":
        throw new Refusal(opening.reason, wording.didNotRun(rights === "operator" ? opening.reason : undefined));
      case "unavailable":
        if (turn.phase !== "without-session" && !signal.aborted)
          log(`${turn.name} waits for a session: ${opening.reason}`);
        turn.enter("without-session");
        await sessions.closeIdle();
        return undefined;
    }
  }

  async #startOver(turn: Turn, reason: string): Promise<AgentSession | undefined> {
    this.#needs.log(`${turn.name} gets a fresh session, as its own cannot be loaded: ${reason}`);
    await this.abandonSession(turn, "lost");
    return this.#tryToOpen(turn);
  }

  async #place(turn: Turn): Promise<Place> {
    const { worktrees } = this.#needs;
    if (!worktrees.appliesTo(turn)) return { worktree: undefined };
    const place = await worktrees.prepare(this.conversationOf(turn), turn.signal);
    if (place.remark) turn.activity.remarks.add(place.remark);
    return place;
  }

  async #adopt(turn: Turn, { worktree }: AgentSession): Promise<void> {
    if (!worktree) throw new Error("the host made no worktree");
    const remark = await this.#needs.worktrees.adopt(this.conversationOf(turn), worktree, turn.signal);
    if (remark) turn.activity.remarks.add(remark);
  }
}
