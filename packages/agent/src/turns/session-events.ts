import { isAbsolute, relative } from "node:path";
import type { Thread, ThreadRoutes } from "@mail/thread-routes";
import type { Conversations } from "../conversations/conversations.ts";
import type { Sessions } from "../conversations/sessions.ts";
import type { AgentSession, Rights, SessionEvent, Step } from "../host.ts";
import type { Privacy } from "../replies/replies.ts";
import type { Asker, Requests } from "../requests/requests.ts";
import { move } from "../state/mail-state.ts";
import { commitSoon, type Store, type UnattendedWork } from "../state/schema.ts";
import { type Log, messageOf } from "../text.ts";
import type { Turn } from "./turn.ts";
import type { Unattended } from "./unattended.ts";
import { listEffects } from "./wording.ts";

/** Who began a piece of work. A shared session serves many threads, and a result belongs to the one that asked. */
export interface Owner {
  readonly thread: Thread;
  readonly rights: Rights;
}

export interface BackgroundResult extends Owner {
  readonly text: string;
  readonly work?: UnattendedWork;
}

interface BackgroundWork extends Owner {
  readonly work: UnattendedWork;
}

interface Needs {
  readonly store: Store;
  readonly routes: ThreadRoutes;
  readonly conversations: Conversations;
  readonly sessions: Sessions;
  readonly requests: Requests;
  readonly unattended: Unattended;
  readonly privacy: Privacy;
  readonly onBackgroundResult: (result: BackgroundResult) => Promise<void>;
  readonly log: Log;
}

function relativeTo(cwd: string, step: Step): Step {
  const path = step.action !== "command" && isAbsolute(step.subject) ? relative(cwd, step.subject) : "";
  return path && !path.startsWith("..") ? { ...step, subject: path } : step;
}

/** Hands each event of a session to the turn that runs in it, or to the thread that began its background work. */
export class SessionEvents {
  readonly #needs: Needs;
  /** These two are by conversation key. */
  readonly #running = new Map<string, { readonly turn: Turn; readonly cwd: string }>();
  readonly #background = new Map<string, Map<string, BackgroundWork>>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** For the session that a turn opens. It outlives the turn, so it keeps only whose that was. */
  listenerFor({ thread, rights }: Owner): (event: SessionEvent) => void {
    const key = this.#needs.conversations.keyOf(thread);
    return (event) => this.#handle(key, { thread, rights }, event)?.catch((error) => this.#needs.log(messageOf(error)));
  }

  attach(turn: Turn, { cwd }: AgentSession): void {
    this.#running.set(this.#needs.conversations.keyOf(turn.thread), { turn, cwd });
  }

  detach(turn: Turn): void {
    this.#running.delete(this.#needs.conversations.keyOf(turn.thread));
  }

  /** For a session that has ended. Gives the background work that ended with it. */
  dropBackground(key: string): UnattendedWork[] {
    const work = this.#backgroundIn(key).map((each) => each.work);
    this.#background.delete(key);
    return work;
  }

  /** Tells each thread of the background work that has ended with this conversation's session. */
  sessionEnded(key: string): Promise<void> {
    return this.#needs.unattended.tellOfCut(this.dropBackground(key));
  }

  #backgroundIn(key: string): BackgroundWork[] {
    return [...(this.#background.get(key)?.values() ?? [])];
  }

  #handle(key: string, opener: Owner, event: SessionEvent): Promise<void> | void {
    const { requests } = this.#needs;
    const running = this.#running.get(key);
    switch (event.kind) {
      case "text":
        return running?.turn.activity.said(event.text);
      case "step":
        return running && this.#step(running.turn, relativeTo(running.cwd, event.step));
      case "request":
        return requests.ask(event.request, this.#askerIn(key, opener));
      case "request-ended":
        return requests.ended(event.id, event.answeredElsewhere);
      case "background-started":
        return this.#backgroundStarted(key, running?.turn ?? opener, event.id, event.label);
      case "background-ended":
        return this.#backgroundEnded(key, opener, event.id, event.text);
      case "died":
        return this.sessionEnded(key);
    }
  }

  #step({ activity, origin }: Turn, step: Step): void {
    const { store, privacy } = this.#needs;
    activity.stepped(step);
    if (origin.kind !== "mail" || (step.action !== "edit" && step.action !== "command")) return;
    const secrets = privacy.secrets();
    const effects = activity.effects.map((each) => ({ ...each, subject: secrets.redact(each.subject) }));
    move(origin.ticket, { type: "step", ran: listEffects(effects, (text) => text) });
    commitSoon(store);
  }

  #askerIn(key: string, opener: Owner): Asker {
    const turn = this.#running.get(key)?.turn;
    const background = this.#backgroundIn(key);
    if (!turn) return this.#latest(background.at(-1) ?? opener);
    const isInDoubt = background.some(({ thread }) => thread.threadId !== turn.thread.threadId);
    return { thread: turn.thread, rights: turn.rights, turn, isInDoubt };
  }

  #backgroundStarted(key: string, { thread, rights }: Owner, id: string, label: string): void {
    const { sessions, unattended } = this.#needs;
    const background = this.#background.get(key) ?? new Map<string, BackgroundWork>();
    if (background.has(id)) return;
    background.set(id, { thread, rights, work: unattended.begin("background task", label, thread) });
    this.#background.set(key, background);
    sessions.use(key, id);
  }

  async #backgroundEnded(key: string, opener: Owner, id: string, text: string): Promise<void> {
    const { sessions, onBackgroundResult } = this.#needs;
    const background = this.#background.get(key);
    const begun = background?.get(id);
    background?.delete(id);
    if (background?.size === 0) this.#background.delete(key);
    try {
      await onBackgroundResult({ ...this.#latest(begun ?? opener), text, work: begun?.work });
    } finally {
      sessions.release(key, id);
    }
  }

  /** Later mail of ours answers the thread's latest mail. */
  #latest({ thread, rights }: Owner): Owner {
    return { thread: this.#needs.routes.find(thread.sender, thread.threadId) ?? thread, rights };
  }
}
