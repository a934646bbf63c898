import { setTimeout as sleep } from "node:timers/promises";
import type { Judgement, MailToJudge, SenderGate } from "@mail/sender-policy";
import type { Parking } from "@mail/uid-cursor";
import type { Replies } from "../replies/replies.ts";
import { isVouched, type MailState, stateOf } from "../state/mail-state.ts";
import { type Letter, tokenCarriers } from "./letter.ts";

export type ProofNeeded = MailToJudge["intent"];

interface Needs {
  readonly gate: SenderGate;
  readonly parking: Parking<MailState>;
  readonly replies: Replies;
}

/** Asks the gate about a letter's sender, and deals with letters that cannot be proven, or not yet. */
export class Proofs {
  readonly #needs: Needs;
  /** By a mail's parsed headers, which its skimmed and its full letter share. A signature is checked only once. */
  readonly #asTask = new WeakMap<object, Promise<Judgement>>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Changes no state. */
  judge(letter: Letter, needed: ProofNeeded): Promise<Judgement> {
    const confirmed = isVouched(stateOf(letter.ticket));
    if (needed !== "task") return this.#ask(letter, needed, confirmed);
    const judgement = this.#asTask.get(letter.headers) ?? this.#ask(letter, needed, confirmed);
    this.#asTask.set(letter.headers, judgement);
    return judgement;
  }

  /** By the mail alone, whatever was accepted of it before. */
  judgeAfresh(letter: Letter, needed: ProofNeeded): Promise<Judgement> {
    return this.#ask(letter, needed, false);
  }

  /** Whether more of a skimmed mail may be used than a notice shows. */
  async deservesFullRead(letter: Letter): Promise<boolean> {
    if (this.#needs.gate.tokens.find(tokenCarriers(letter)).kind === "live") return true;
    const judgement = await this.judge(letter, "task");
    return judgement.kind === "admit" || (judgement.kind === "hold" && judgement.reason === "reply-to-all");
  }

  /** The mail is fetched and judged again later. */
  postpone({ ticket, sender }: Letter, milliseconds: number): undefined {
    this.#needs.parking.park(ticket, sender, sleep(milliseconds, undefined, { ref: false }));
  }

  /** Ends a mail that may be forged. Its claimed sender is told only within their daily budget of notices. */
  skipUnproven(letter: Letter, reason: string, notice: string): Promise<undefined> {
    const { gate, replies } = this.#needs;
    const mayTell = letter.mayReply && gate.holds.mayNotify(letter.sender);
    return replies.skip(letter, reason, mayTell ? notice : undefined, { unproven: true });
  }

  #ask(letter: Letter, intent: ProofNeeded, confirmed: boolean): Promise<Judgement> {
    const { gate, parking } = this.#needs;
    const { ticket, sender, mayReply, headers, source, arrivedAt, repliesToUs, known } = letter;
    const facts = { repliesToOurMail: repliesToUs, knownThread: known, firstTriedAt: parking.since(ticket) };
    return gate.judge({ sender, mayReply, headers, source, arrivedAt, intent, confirmed, ...facts });
  }
}
