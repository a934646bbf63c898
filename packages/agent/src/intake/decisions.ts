import { isOperator, type SenderGate } from "@mail/sender-policy";
import type { QuestionRequest } from "../host.ts";
import { filesOf } from "../mail-files.ts";
import { type ReadMail, withoutFiles } from "../read-mail.ts";
import * as notices from "../replies/notices.ts";
import type { Replies } from "../replies/replies.ts";
import { answersFrom } from "../requests/answers.ts";
import { denialWords } from "../requests/decision-words.ts";
import { type Asked, PERMISSION, QUESTION, type Requests } from "../requests/requests.ts";
import { needsProof, type Ruling, rulingFor } from "../requests/ruling.ts";
import type { SavedCalls } from "../requests/saved-calls.ts";
import * as wording from "../requests/wording.ts";
import type { AgentSettings } from "../settings.ts";
import type { Errand } from "../state/mail-state.ts";
import type { Store } from "../state/schema.ts";
import { type Log, paragraphs } from "../text.ts";
import type { Progress } from "../turns/progress.ts";
import type { Admission } from "./admission.ts";
import type { DecisionIntent } from "./intent.ts";
import { type Letter, tokenCarriers } from "./letter.ts";
import type { Proofs } from "./proofs.ts";

type AskedQuestion = Asked & { readonly request: QuestionRequest };

interface Needs {
  readonly settings: AgentSettings;
  readonly store: Store;
  readonly gate: SenderGate;
  readonly replies: Replies;
  readonly requests: Requests;
  readonly savedCalls: SavedCalls;
  readonly progress: Progress;
  readonly admission: Admission;
  readonly proofs: Proofs;
  readonly log: Log;
}

/** Replies to the agent's permission requests and questions. Only the token of the mail that asked makes one. */
export class Decisions {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** A token can be pasted into any mail, which must not choose the thread or the workspace where its call runs. */
  async inThreadOfRequest(letter: Letter): Promise<Letter> {
    const { gate, savedCalls } = this.#needs;
    const found = gate.tokens.find(tokenCarriers(letter));
    const saved = found.kind === "live" ? await savedCalls.load(found.id) : undefined;
    return saved?.threadId ? { ...letter, thread: { ...letter.thread, threadId: saved.threadId } } : letter;
  }

  /** Acts on `/approve` or `/deny`. When no waiting turn can take it, it gives the errand for a turn of its own. */
  async decide(letter: Letter, intent: DecisionIntent): Promise<Errand | undefined> {
    const { gate, proofs, admission, replies, requests, settings, log } = this.#needs;
    const judgement = needsProof(intent) ? await proofs.judge(letter, "task") : undefined;
    if (judgement?.kind === "retry") return proofs.postpone(letter, judgement.afterMilliseconds);
    const ruling = rulingFor(intent, judgement?.kind === "admit" && judgement.proven);

    const found = gate.tokens.find(tokenCarriers(letter));
    const purposes = ruling.decision === "deny" ? [PERMISSION, QUESTION] : [PERMISSION];
    const token = found.kind !== "none" && purposes.includes(found.purpose) ? found : undefined;
    const command = `/${intent.decision}`;
    if (token?.kind !== "live") {
      return proofs.skipUnproven(letter, `${command} answers no open request`, wording.NOT_OPEN[token?.kind ?? "none"]);
    }
    admission.acceptToAnswer(letter, "proven");
    gate.holds.markAnswered(letter.sender);
    if (ruling.decision !== "deny" && !isOperator(letter.sender, settings)) {
      return replies.skip(letter, `${command} is for operators`, notices.OPERATORS_ONLY);
    }

    log(`UID ${letter.ticket.uid} from ${letter.sender}: ${command}`);
    const asked = requests.close(token.id);
    if (asked && (await this.#passOn(letter, intent.mail, asked, ruling))) return this.#finish(letter, token.id);
    if (ruling.decision !== "deny" || (ruling.passesWords && token.purpose === PERMISSION)) {
      return { grant: token.id, decision: ruling.decision, caveat: ruling.caveat };
    }
    const notice = paragraphs(wording.DENIED_LATE, ruling.caveat);
    await replies.notice(letter.thread, notice, { completes: letter.ticket });
    await this.#needs.savedCalls.remove(token.id);
    return undefined;
  }

  /**
   * Gives a reply to the waiting question whose token it carries. False leaves it a task, which needs a task's proof.
   * That is also so for a reply with files, or one too long for an answer, and the question is then withdrawn.
   */
  async answerQuestion(letter: Letter, mail: ReadMail): Promise<boolean> {
    const { requests, admission, store, progress, settings } = this.#needs;
    const asked = this.#questionAnsweredBy(letter);
    if (!asked) return false;
    const { request, tokenId, turn } = asked;
    requests.close(tokenId);
    const answers = answersFrom(request.questions, mail);
    const fits =
      mail.attachments.length === 0 &&
      answers.every((answer) => answer !== "" && answer.length <= settings.maxTextLength);
    if (!fits) {
      void request.respond("cancel");
      return false;
    }
    if (turn) progress.heardFrom(turn);
    const leftOut = mail.omitted
      .map(({ name, reason }) => ` [Left out of the reply: ${JSON.stringify(name)} (${reason}).]`)
      .join("");
    if (mail.undecoded) turn?.activity.remarks.add(notices.UNDECODED);
    await store.commit();
    if (!(await request.respond(answers.map((answer) => answer + leftOut)))) return false;
    admission.acceptToAnswer(letter, "proven");
    await this.#finish(letter, tokenId);
    return true;
  }

  #questionAnsweredBy(letter: Letter): AskedQuestion | undefined {
    const { gate, requests } = this.#needs;
    const found = gate.tokens.find(tokenCarriers(letter));
    const asked = found.kind === "live" ? requests.awaited(found.id) : undefined;
    return asked?.request.kind === "question" ? { ...asked, request: asked.request } : undefined;
  }

  /** The token is spent on disk before the agent goes on. False when the waiting turn could not take the whole ruling. */
  async #passOn({ source }: Letter, mail: ReadMail, asked: Asked, ruling: Ruling): Promise<boolean> {
    const { decision, passesWords, caveat } = ruling;
    const { store, requests, progress } = this.#needs;
    const { request, turn } = asked;
    if (turn) progress.heardFrom(turn);
    if (caveat) turn?.activity.remarks.add(caveat);
    const isFeedback = passesWords && request.kind !== "permission";
    if (decision === "deny" && !isFeedback) turn?.activity.remarks.add(wording.denied(request));
    await store.commit();
    if (decision !== "deny") return requests.approve(asked, decision);

    const denial = request.respond("deny");
    if (!passesWords) return denial;
    const what = request.kind === "permission" ? `call of ${request.call.tool}` : request.kind;
    const text = wording.deniedWithWords(what, denialWords(mail.text));
    const isTaken = turn?.interject({ mail: withoutFiles(mail), text }) ?? false;
    if (isTaken && source) for (const file of filesOf(mail, source)) turn?.files.add(file);
    await denial;
    return isTaken;
  }

  /** The turn's own answer follows, so this mail needs none. */
  async #finish({ ticket }: Letter, tokenId: string): Promise<undefined> {
    ticket.finish();
    await this.#needs.store.commit();
    await this.#needs.savedCalls.remove(tokenId);
  }
}
