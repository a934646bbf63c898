import { isNoReply, type SenderGate, tokenId } from "@mail/sender-policy";
import type { Thread } from "@mail/thread-routes";
import type { Conversations } from "../conversations/conversations.ts";
import type { Sessions } from "../conversations/sessions.ts";
import type { AgentRequest, Rights } from "../host.ts";
import { Refusal } from "../refusal.ts";
import type { Privacy, Replies } from "../replies/replies.ts";
import type { Decision } from "../state/mail-state.ts";
import { type Log, messageOf, paragraphs, startOf } from "../text.ts";
import type { Turn } from "../turns/turn.ts";
import { shortened } from "../turns/wording.ts";
import { Allowance } from "./allowance.ts";
import { denialWords } from "./decision-words.ts";
import type { SavedCalls } from "./saved-calls.ts";
import * as wording from "./wording.ts";

/** The purposes of our tokens. */
export const PERMISSION = "permission";
export const QUESTION = "question";
const MAX_SAVED_TASK_LENGTH = 32_000;

/** Who is asked. A request with no turn comes from background work. */
export interface Asker {
  readonly thread: Thread;
  readonly rights: Rights;
  readonly turn?: Turn;
  /** It may come from another thread's work in the same session, so no approval given ahead applies. */
  readonly isInDoubt?: boolean;
}

/** A request that was mailed and is not answered yet. */
export interface Asked extends Asker {
  readonly request: AgentRequest;
  readonly token: string;
  readonly tokenId: string;
  /** Resolves once its mail is spooled. */
  readonly mailed: Promise<void>;
  readonly expiry: NodeJS.Timeout;
  /** A lapsed request is one that the agent no longer waits for. */
  stage: "open" | "reminded" | "lapsed";
}

interface Needs {
  readonly tokens: SenderGate["tokens"];
  readonly replies: Replies;
  readonly sessions: Sessions;
  readonly conversations: Conversations;
  readonly savedCalls: SavedCalls;
  readonly privacy: Privacy;
  readonly log: Log;
}

/** The agent's permission requests and questions. Each is mailed with a token, and only that token answers it. */
export class Requests {
  readonly #needs: Needs;
  /** By token id. */
  readonly #asked = new Map<string, Asked>();
  readonly #allowances = new WeakMap<Turn, Allowance>();
  /** The text of the task that the turn of a late decision goes on with. */
  readonly #resumedTasks = new WeakMap<Turn, string>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** What we have to add to the turn's next mail. */
  takeRemarks(turn: Turn): string {
    const { covered, owesRule } = this.#allowanceOf(turn);
    const redact = (text: string) => this.#needs.privacy.secrets().redact(text);
    return paragraphs(
      ...turn.activity.takeRemarks(),
      owesRule && wording.NO_RULE_SAVED,
      wording.coveredByAll(covered.map((title) => shortened(title, redact))),
    );
  }

  /** Answers a request at once where that is possible, and otherwise mails it. Never rejects. */
  async ask(request: AgentRequest, asker: Asker): Promise<void> {
    try {
      if (!(await this.#answerAtOnce(request, asker))) await this.#mail(request, asker);
    } catch (error) {
      this.#needs.log(`A request to ${asker.thread.sender} was cancelled: ${messageOf(error)}`);
      asker.turn?.activity.remarks.add(wording.NOT_ASKED);
      const asked = this.#asked.values().find((each) => each.request === request);
      if (asked) this.close(asked.tokenId);
      await request.respond("cancel");
    }
  }

  /** The host has ended a request: it expired, its turn was cancelled, or it was answered somewhere else. */
  ended(requestId: string, answeredElsewhere: boolean): void {
    const asked = this.#asked.values().find(({ request }) => request.id === requestId);
    if (asked && answeredElsewhere) this.close(asked.tokenId);
    else if (asked) this.#lapse(asked);
  }

  /** Spends a request's token. Gives the request if the agent still waits for it. */
  close(id: string): Asked | undefined {
    const asked = this.awaited(id);
    this.#forget(id);
    this.#needs.tokens.spend(id);
    return asked;
  }

  awaited(id: string): Asked | undefined {
    const asked = this.#asked.get(id);
    return asked?.stage === "lapsed" ? undefined : asked;
  }

  awaitedBy(turn: Turn): Asked[] {
    return [...this.#asked.values()].filter((asked) => asked.turn === turn && asked.stage !== "lapsed");
  }

  /** Passes an approval on. False when the agent no longer waits for it. */
  async approve({ request, turn }: Asked, decision: Exclude<Decision, "deny">): Promise<boolean> {
    if (request.kind === "question") return false;
    if (decision !== "approve-all" || !turn) return request.respond(decision === "approve-always" ? "always" : "once");
    const allowance = this.#allowanceOf(turn);
    allowance.coverAll();
    const reachedAgent = request.respond(allowance.decide(request) ?? "once");
    for (const other of this.awaitedBy(turn)) {
      if (other.request.kind === "question" || other.isInDoubt) continue;
      this.close(other.tokenId);
      await other.request.respond(allowance.decide(other.request) ?? "once");
    }
    return reachedAgent;
  }

  /** Tells the sender of a new task, once per request, why it has to wait. */
  remind(thread: Thread): void {
    const { replies, log } = this.#needs;
    const asked = this.#asked
      .values()
      .find((each) => each.thread.threadId === thread.threadId && each.stage !== "lapsed");
    if (asked?.stage !== "open") return;
    asked.stage = "reminded";
    const { request, token } = asked;
    const questions = request.kind === "question" ? request.questions : undefined;
    replies
      .notice(thread, wording.reminder(request, token), { token, questions })
      .catch((error) => log(messageOf(error)));
  }

  /** The words for the turn of a late decision. Throws a `Refusal` when its call is not on record. */
  async resume(turn: Turn, grant: string): Promise<string> {
    const { savedCalls } = this.#needs;
    const saved = turn.rights === "operator" ? await savedCalls.load(grant) : undefined;
    if (!saved || turn.origin.kind !== "mail")
      throw new Refusal("its request is no longer on record", wording.NOT_ON_RECORD);
    const { mail, errand } = turn.origin;
    this.#resumedTasks.set(turn, saved.task);
    turn.activity.inherit(saved);
    if (errand.decision === "deny") {
      return wording.deniedWithWords(`call of ${saved.call.tool}`, denialWords(mail.text), saved.task);
    }
    this.#allowanceOf(turn).approveLate(saved.call, errand.decision ?? "approve");
    return wording.approvedLate(saved.call, saved.task, await turn.files.takeOver(savedCalls.filesOf(grant)));
  }

  /** A cancelled turn's requests die with it. Otherwise they can be answered late, and the last is returned. */
  async endTurn(turn: Turn, isCancelled: boolean): Promise<Asked | undefined> {
    const unanswered = [...this.#asked.values()].filter((asked) => asked.turn === turn);
    for (const asked of unanswered) {
      // A late answer to a question is a task, and needs a task's proof.
      if (isCancelled || asked.request.kind === "question") this.close(asked.tokenId);
      else this.#forget(asked.tokenId);
    }
    await Promise.all(unanswered.map(({ mailed }) => mailed));
    return isCancelled ? undefined : unanswered.at(-1);
  }

  async #answerAtOnce(request: AgentRequest, { thread, rights, turn, isInDoubt }: Asker): Promise<boolean> {
    const { replies, log } = this.#needs;
    if (turn && request.kind !== "question") {
      // The task's own files lie outside the workspace, where the agent asks before it reads.
      const readsOwnFile = request.reads !== undefined && turn.files.holds(request.reads);
      const decision = readsOwnFile ? "once" : !isInDoubt && this.#allowanceOf(turn).decide(request);
      if (decision) {
        await request.respond(decision);
        return true;
      }
    }
    if (!isNoReply(thread.sender) && (rights === "operator" || request.kind === "question")) return false;
    const what = request.kind === "question" ? "a question" : request.call.tool;
    log(`Denied ${what} for ${thread.sender}: no operator can answer`);
    turn?.activity.remarks.add(wording.noOperator(request));
    await request.respond("deny");
    if (!turn) await replies.notice(thread, wording.noOperator(request));
    return true;
  }

  async #mail(request: AgentRequest, asker: Asker): Promise<void> {
    const { tokens, sessions, conversations } = this.#needs;
    const { sender } = asker.thread;
    const purpose = request.kind === "question" ? QUESTION : PERMISSION;
    const token = tokens.issue({ address: sender, purpose, lifetimeMilliseconds: wording.APPROVAL_MILLISECONDS });
    const id = tokenId(token, sender);
    // Some hosts would wait for ever, and the token that could end the wait does not last.
    const expiry = setTimeout(() => this.#giveUp(id), wording.APPROVAL_MILLISECONDS).unref();
    const mailed = this.#saveAndSend(request, asker, token);
    this.#asked.set(id, { ...asker, request, token, tokenId: id, mailed, expiry, stage: "open" });
    sessions.use(conversations.keyOf(asker.thread), id);
    await mailed;
  }

  async #saveAndSend(request: AgentRequest, { thread, turn }: Asker, token: string): Promise<void> {
    const { replies, savedCalls, conversations } = this.#needs;
    const said = turn?.activity.showBeforeRequest() ?? [];
    const text = wording.requestMail(request, token, said, turn && this.takeRemarks(turn));
    const chapter = conversations.of(thread)?.chapter;
    if (request.kind === "question") {
      return replies.notice(thread, text, { token, chapter, questions: request.questions });
    }
    const task = turn ? this.#taskOf(turn) : "";
    const saved = { call: request.call, task, threadId: thread.threadId, ...turn?.activity.soFar };
    await savedCalls.save(tokenId(token, thread.sender), saved);
    await replies.notice(thread, text, { token, chapter });
  }

  #allowanceOf(turn: Turn): Allowance {
    const allowance = this.#allowances.get(turn) ?? new Allowance();
    this.#allowances.set(turn, allowance);
    return allowance;
  }

  #taskOf(turn: Turn): string {
    const { origin } = turn;
    const text = this.#resumedTasks.get(turn) ?? (origin.kind === "mail" ? origin.mail.text : origin.job.prompt);
    return startOf(text, MAX_SAVED_TASK_LENGTH);
  }

  #giveUp(id: string): void {
    const asked = this.awaited(id);
    if (!asked) return;
    this.#lapse(asked);
    void asked.request.respond("cancel");
  }

  /** Its turn learns of it at its end. */
  #lapse(asked: Asked): void {
    asked.stage = "lapsed";
    if (!asked.turn) this.#forget(asked.tokenId);
  }

  #forget(id: string): void {
    const { sessions, conversations } = this.#needs;
    const asked = this.#asked.get(id);
    if (!asked) return;
    this.#asked.delete(id);
    clearTimeout(asked.expiry);
    sessions.release(conversations.keyOf(asked.thread), id);
  }
}
