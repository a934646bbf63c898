import { isOperator, type SenderGate } from "@mail/sender-policy";
import type { ReadMail } from "../read-mail.ts";
import * as notices from "../replies/notices.ts";
import type { Replies } from "../replies/replies.ts";
import { answersFrom } from "../requests/answers.ts";
import { denialWords, hasUnreadWords } from "../requests/decision-words.ts";
import { type Asked, PERMISSION, QUESTION, type Requests } from "../requests/requests.ts";
import type { SavedCalls } from "../requests/saved-calls.ts";
import * as wording from "../requests/wording.ts";
import type { AgentSettings } from "../settings.ts";
import type { Decision, Errand } from "../state/mail-state.ts";
import type { Store } from "../state/schema.ts";
import { type Log, paragraphs } from "../text.ts";
import type { Progress } from "../turns/progress.ts";
import type { Admission } from "./admission.ts";
import type { DecisionIntent } from "./intent.ts";
import { type Letter, tokenCarriers } from "./letter.ts";
import type { Proofs } from "./proofs.ts";

/** A reply that no waiting turn can take. It runs as a task of its own, on the strength of its token. */
export interface FollowUp {
  readonly errand?: Errand;
}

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

/** What a decision comes to, once its further words and its proof are weighed. */
interface Ruling {
  readonly decision: Decision;
  /** It is a denial whose words go to the agent. */
  readonly passesWords: boolean;
  /** Tells the sender what did not take effect. */
  readonly caveat?: string;
}

function rulingFor({ decision, mail, command }: DecisionIntent, isProven: boolean): Ruling {
  const hasTyped = mail.typed.length > 0;
  if (decision === "deny") {
    const hasWords = hasTyped || denialWords(mail.text) !== "";
    return {
      decision,
      passesWords: hasWords && isProven,
      caveat: hasWords && !isProven ? wording.WORDS_UNPROVEN : undefined,
    };
  }
  const saysMore = hasTyped || hasUnreadWords(decision, command);
  if (decision !== "approve-all")
    return { decision, passesWords: false, caveat: saysMore ? notices.FIRST_LINE_ONLY : undefined };
  if (saysMore) return { decision: "approve", passesWords: false, caveat: wording.ALL_VOIDED };
  return isProven
    ? { decision, passesWords: false }
    : { decision: "approve", passesWords: false, caveat: wording.ALL_UNPROVEN };
}

/** Replies to the agent's permission requests and questions. Only the token of the mail that asked makes one. */
export class Decisions {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Acts on `/approve` or `/deny`. */
  async decide(letter: Letter, intent: DecisionIntent): Promise<FollowUp | undefined> {
    const { gate, proofs, admission, replies, requests, settings, log } = this.#needs;
    // A token can be forwarded, so what goes beyond one yes or no needs the proof that a task needs.
    const needsProof = rulingFor(intent, false).caveat !== rulingFor(intent, true).caveat;
    const judgement = needsProof ? await proofs.judge(letter, "task") : undefined;
    if (judgement?.kind === "retry") return proofs.postpone(letter, judgement.afterMilliseconds);
    const ruling = rulingFor(intent, judgement?.kind === "admit");

    const found = gate.tokens.find(tokenCarriers(letter));
    const purposes = ruling.decision === "deny" ? [PERMISSION, QUESTION] : [PERMISSION];
    const token = found.kind !== "none" && purposes.includes(found.purpose) ? found : undefined;
    const command = `/${intent.command.name}`;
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
    if (asked && (await this.#passOn(intent.mail, asked, ruling))) return this.#finish(letter, token.id);
    if (ruling.decision !== "deny" || (ruling.passesWords && token.purpose === PERMISSION)) {
      return { errand: { grant: token.id, decision: ruling.decision, caveat: ruling.caveat } };
    }
    const notice = paragraphs(wording.DENIED_LATE, ruling.caveat);
    await replies.notice(letter.thread, notice, { completes: letter.ticket });
    await this.#needs.savedCalls.remove(token.id);
    return undefined;
  }

  /** The question, if the agent waits for one, whose token a reply carries. */
  questionAnsweredBy(letter: Letter): Asked | undefined {
    const { gate, requests } = this.#needs;
    const found = gate.tokens.find(tokenCarriers(letter));
    const asked = found.kind === "live" ? requests.awaited(found.id) : undefined;
    return asked?.request.kind === "question" ? asked : undefined;
  }

  async answerQuestion(
    letter: Letter,
    mail: ReadMail,
    { request, tokenId, turn }: Asked,
  ): Promise<FollowUp | undefined> {
    const { requests, admission, store, progress, settings } = this.#needs;
    if (request.kind !== "question") return {};
    requests.close(tokenId);
    const answers = answersFrom(request.questions, mail);
    const fits =
      mail.attachments.length === 0 &&
      answers.every((answer) => answer !== "" && answer.length <= settings.maxTextLength);
    if (!fits) {
      void request.respond("cancel");
      return {};
    }
    admission.acceptToAnswer(letter, "proven");
    if (turn) progress.heardFrom(turn);
    const leftOut = mail.omitted
      .map(({ name, reason }) => ` [Left out of the reply: ${JSON.stringify(name)} (${reason}).]`)
      .join("");
    if (mail.undecoded) turn?.activity.addNews(notices.UNDECODED);
    await store.commit();
    return (await request.respond(answers.map((answer) => answer + leftOut))) ? this.#finish(letter, tokenId) : {};
  }

  /** The token is spent on disk before the agent goes on. False when the waiting turn could not take the whole ruling. */
  async #passOn(mail: ReadMail, asked: Asked, { decision, passesWords, caveat }: Ruling): Promise<boolean> {
    const { store, requests, progress } = this.#needs;
    const { request, turn } = asked;
    if (turn) progress.heardFrom(turn);
    if (caveat) turn?.activity.addNews(caveat);
    if (decision === "deny") turn?.activity.remarks.add(wording.denied(request));
    await store.commit();
    if (decision !== "deny") return requests.approve(asked, decision);

    const denial = request.respond("deny");
    if (!passesWords) return denial;
    const what = request.kind === "permission" ? `call of ${request.call.tool}` : request.kind;
    const { attachments, verbatim: _verbatim, ...words } = mail;
    const isTaken =
      turn?.interject({ mail: words, text: wording.deniedWithWords(what, denialWords(mail.text)) }) ?? false;
    if (isTaken) for (const attachment of attachments) turn?.files.add(attachment);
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
