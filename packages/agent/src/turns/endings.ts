import type { Conversations } from "../conversations/conversations.ts";
import type { Worktrees } from "../conversations/worktrees.ts";
import type { Rights, ThreadRef } from "../host.ts";
import type { Answer, Privacy, Replies, SendOptions } from "../replies/replies.ts";
import type { Asked, Requests } from "../requests/requests.ts";
import * as requestWording from "../requests/wording.ts";
import { move } from "../state/mail-state.ts";
import { commitSoon, type Store } from "../state/schema.ts";
import { type Log, messageOf, paragraphs } from "../text.ts";
import type { BackgroundResult, Owner } from "./session-events.ts";
import type { MailOrigin, Outcome, Turn } from "./turn.ts";
import type { Unattended } from "./unattended.ts";
import * as wording from "./wording.ts";

const MAX_CAUSE_LENGTH = 500;

interface Needs {
  readonly store: Store;
  readonly conversations: Conversations;
  readonly worktrees: Worktrees;
  readonly replies: Replies;
  readonly requests: Requests;
  readonly unattended: Unattended;
  readonly privacy: Privacy;
  readonly log: Log;
}

/** Makes the one mail that ends a turn. */
export class Endings {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Clears the turn away, and gives the request that it left unanswered. */
  async tidyUp(turn: Turn, outcome: Outcome): Promise<Asked | undefined> {
    const { requests, conversations, log } = this.#needs;
    const isCancelled = outcome.kind === "stopped" && ["cancel", "clear", "steer"].includes(outcome.by);
    commitSoon(conversations);
    await turn.files.remove().catch((error) => log(`${turn.name}: ${messageOf(error)}`));
    return requests.endTurn(turn, isCancelled);
  }

  async endTask(turn: Turn, { ticket }: MailOrigin, outcome: Outcome): Promise<void> {
    const { replies, store, log } = this.#needs;
    const { thread, activity, hasStarted } = turn;
    const unanswered = await this.tidyUp(turn, outcome);
    const completes = { completes: ticket };
    if (outcome.kind === "refused") return replies.skip({ ticket, thread }, outcome.reason, outcome.notice);
    if (outcome.kind === "failed") {
      const cause = wording.shortened(outcome.cause, this.#redact, MAX_CAUSE_LENGTH);
      log(`${turn.name} failed: ${cause}`);
      return this.#report(turn, wording.failed(turn.rights === "operator" ? cause : undefined), unanswered, completes);
    }
    const stoppedBy = outcome.kind === "stopped" ? outcome.by : undefined;
    switch (stoppedBy) {
      case "stop":
      case "timeout":
        if (hasStarted) return this.#tellOfInterruption(turn, ticket);
        move(ticket, { type: "unclaim" });
        return store.commit();
      case "cancel":
      case "clear":
      case "steer":
        if (!hasStarted) return replies.skip({ ticket, thread }, "cancelled", wording.cancelled(stoppedBy, false));
        return this.#report(turn, wording.cancelled(stoppedBy, true), undefined, completes);
      case "pause":
      case undefined:
        // Its request was answered just as the stop came, so there is none left to go on from.
        if (stoppedBy && !unanswered) return this.#tellOfInterruption(turn, ticket);
        if (!unanswered || activity.hasUnsentReports) return this.answer(turn, unanswered, completes);
        // The request was this turn's mail, and already says that a later answer works.
        log(`${turn.name} has ended, and its request can still be answered`);
        ticket.finish();
        return store.commit();
    }
  }

  /** The agent's words, with what we have to add below them. */
  answer(turn: Turn, unanswered: Asked | undefined, options: SendOptions): Promise<void> {
    const { activity, rights, since } = turn;
    const remarks = this.#remarksOf(turn, unanswered);
    const text = paragraphs(...activity.reports) || (remarks ? "" : wording.NO_ANSWER);
    const receipt = rights === "operator" && wording.receipt(activity.effects, Date.now() - since, this.#redact);
    return this.#send(turn, { text, footer: remarks }, receipt, { ...options, token: tokenOf(unanswered) });
  }

  async answerBackground({ text, work, ...owner }: BackgroundResult): Promise<void> {
    const { unattended, store } = this.#needs;
    const alongside = () => work && unattended.end(work);
    if (text.trim() !== "") return this.#send(owner, { text }, false, { alongside });
    alongside();
    commitSoon(store);
  }

  /** For a turn that was cut short: why, what it had done, and what it had written. */
  #report(turn: Turn, why: string, unanswered: Asked | undefined, options: SendOptions): Promise<void> {
    const { effects, reports } = turn.activity;
    const ran = wording.alreadyRan(wording.listEffects(effects, this.#redact));
    const written = reports.length > 0 && paragraphs("The agent had written this:", ...reports);
    const answer = { text: paragraphs(why, ran, written), footer: this.#remarksOf(turn, unanswered) };
    return this.#send(turn, answer, false, { ...options, token: tokenOf(unanswered) });
  }

  /** The ticket is not completed: its UID stays in `pending`. */
  #tellOfInterruption({ name, thread, activity }: Turn, ticket: MailOrigin["ticket"]): Promise<void> {
    const { replies, log } = this.#needs;
    log(`${name} was interrupted by the stop, and stays in "pending"`);
    const text = paragraphs(
      wording.INTERRUPTED,
      wording.alreadyRan(wording.listEffects(activity.effects, this.#redact)),
    );
    return replies.notice(thread, text, { alongside: () => move(ticket, { type: "tell-of-interruption" }) });
  }

  #remarksOf(turn: Turn, unanswered: Asked | undefined): string {
    return paragraphs(
      this.#needs.requests.takeRemarks(turn),
      unanswered && requestWording.stillOpen(unanswered.request, unanswered.token),
    );
  }

  async #send(to: Owner, words: Answer, receipt: string | false, options: SendOptions) {
    const { conversations, worktrees, replies } = this.#needs;
    const conversation = conversations.of(to.thread);
    const work = await worktrees.report(conversation);
    const answer = {
      text: words.text,
      footer: paragraphs(words.footer, work?.text, receipt),
      patch: work?.patch,
      privateCopies: work?.privateCopies,
      filesFrom: this.#folderOf(to.thread, to.rights),
    };
    await replies.answer(to.thread, answer, { ...options, chapter: conversation?.chapter });
    if (!work?.onReported) return;
    work.onReported();
    await conversations.commit();
  }

  #folderOf(thread: ThreadRef, rights: Rights): string | undefined {
    const conversation = this.#needs.conversations.of(thread);
    if (!conversation || rights !== "operator") return undefined;
    // A session that has outgrown its context is gone by now, but its files are not those of the owner's checkout.
    const { session, branch, workspace } = conversation;
    return session?.cwd ?? (branch?.hasWorktree ? branch.worktree : workspace.path);
  }

  readonly #redact = (text: string) => this.#needs.privacy.secrets().redact(text);
}

const tokenOf = (asked: Asked | undefined) => (asked?.request.kind === "question" ? undefined : asked?.token);
