import * as notices from "../replies/notices.ts";
import type { Decision } from "../state/mail-state.ts";
import * as wording from "./wording.ts";

export interface DecisionReply {
  readonly decision: Decision;
  /** It has words beside its command, below it or typed into its quote, or it brings a file. */
  readonly saysMore: boolean;
}

/** What a decision comes to, once its further words and its proof are weighed. */
export interface Ruling {
  readonly decision: Decision;
  /** It is a denial whose words go to the agent. */
  readonly passesWords?: boolean;
  /** Tells the sender what did not take effect. */
  readonly caveat?: string;
}

/** A token can be forwarded, so approving a whole task, or giving the agent new orders, needs the proof that a task needs. */
export function needsProof({ decision, saysMore }: DecisionReply): boolean {
  return decision === "deny" ? saysMore : decision === "approve-all" && !saysMore;
}

export function rulingFor({ decision, saysMore }: DecisionReply, isProven: boolean): Ruling {
  if (decision === "approve-all") {
    if (saysMore) return { decision: "approve", caveat: wording.ALL_VOIDED };
    return isProven ? { decision } : { decision: "approve", caveat: wording.ALL_UNPROVEN };
  }
  if (!saysMore) return { decision };
  if (decision !== "deny") return { decision, caveat: notices.FIRST_LINE_ONLY };
  return isProven ? { decision, passesWords: true } : { decision, caveat: wording.WORDS_UNPROVEN };
}
