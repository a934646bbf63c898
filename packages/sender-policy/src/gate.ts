import { addressesIn, RECIPIENT_FIELDS, reachesMailbox } from "./address.ts";
import type { DnsResolver } from "./dkim-keys.ts";
import { Holds } from "./holds.ts";
import { isAllowed, isListed, isOperator, type SenderPolicy } from "./policy.ts";
import { type MailToProve, type Proof, proveSender, type UnprovenReason } from "./proof.ts";
import { TaskRate } from "./rate.ts";
import type { GateContext, SenderStore } from "./state.ts";
import { MINUTE, SECOND } from "./time.ts";
import { Tokens } from "./tokens.ts";

const DNS_PATIENCE_MILLISECONDS = MINUTE;
const MIN_RETRY_MILLISECONDS = SECOND;
const MAX_RETRY_MILLISECONDS = 15 * SECOND;

export interface MailToJudge extends MailToProve {
  /** As `screenSender` gave it. */
  readonly mayReply: boolean;
  /** A harmless command is one like cancel, status or help. */
  readonly intent: "task" | "harmless-command" | "command";
  /** It names a mail that we sent to this sender, in this thread. */
  readonly repliesToOurMail: boolean;
  /** It belongs to a thread of this sender that we know. */
  readonly knownThread: boolean;
  /** A token vouches for it: it is a released hold, or a reply with the live token of its request. */
  readonly confirmed?: boolean;
  /** When judging it began, in epoch milliseconds. Required from the first `retry` on. */
  readonly firstTriedAt?: number;
}

export type HoldReason = UnprovenReason | "dns-unavailable" | "reply-to-all";

export type Judgement =
  | { readonly kind: "admit"; readonly proven: boolean; readonly operator: boolean }
  | { readonly kind: "hold"; readonly reason: HoldReason }
  | {
      readonly kind: "drop";
      readonly reason: "not-allowed" | "unproven-command" | "unproven-no-reply" | "reply-to-all-no-reply";
    }
  | { readonly kind: "retry"; readonly afterMilliseconds: number };

export interface GateOptions {
  readonly resolver?: DnsResolver;
  /** The time in epoch milliseconds. */
  readonly now?: () => number;
}

/** Decides what becomes of a screened mail. Its parts change state synchronously, and the caller commits. */
export class SenderGate {
  readonly tokens: Tokens;
  readonly holds: Holds;
  readonly rate: TaskRate;
  readonly #context: GateContext;
  readonly #resolver: DnsResolver | undefined;

  constructor(store: SenderStore, policy: SenderPolicy, { resolver, now = () => Date.now() }: GateOptions = {}) {
    this.#context = { store, policy, now };
    this.#resolver = resolver;
    this.tokens = new Tokens(this.#context);
    this.holds = new Holds(this.#context, this.tokens);
    this.rate = new TaskRate(this.#context);
  }

  /** Changes no state, so a mail can be judged again. */
  async judge(mail: MailToJudge): Promise<Judgement> {
    const { policy, now } = this.#context;
    if (!isAllowed(mail.sender, policy)) return { kind: "drop", reason: "not-allowed" };
    const proof: Proof | { kind: "proven" } = needsNoSignature(mail, policy)
      ? { kind: "proven" }
      : await proveSender(mail, policy, { resolver: this.#resolver });

    // A stranger has no rights to gain, so nothing is worth a wait or a question.
    if (!isListed(mail.sender, policy)) return { kind: "admit", proven: proof.kind === "proven", operator: false };

    if (proof.kind === "retry") {
      // A start in the future means that the clock was set back, and must not be waited for.
      const waited = Math.abs(now() - (mail.firstTriedAt ?? now()));
      const afterMilliseconds = Math.min(Math.max(waited, MIN_RETRY_MILLISECONDS), MAX_RETRY_MILLISECONDS);
      if (waited < DNS_PATIENCE_MILLISECONDS) return { kind: "retry", afterMilliseconds };
    }
    if (proof.kind !== "proven") {
      if (mail.intent !== "task") return { kind: "drop", reason: "unproven-command" };
      return mail.mayReply ? { kind: "hold", reason: proof.reason } : { kind: "drop", reason: "unproven-no-reply" };
    }
    if (mail.intent === "task" && !mail.confirmed && answersOthers(mail, policy)) {
      return mail.mayReply
        ? { kind: "hold", reason: "reply-to-all" }
        : { kind: "drop", reason: "reply-to-all-no-reply" };
    }
    return { kind: "admit", proven: true, operator: isOperator(mail.sender, policy) };
  }
}

function needsNoSignature({ confirmed, repliesToOurMail, intent }: MailToJudge, { senderAuth }: SenderPolicy): boolean {
  if (confirmed || senderAuth === "off") return true;
  return repliesToOurMail && (intent === "harmless-command" || (intent === "task" && senderAuth === "reply"));
}

/** "OK, go ahead", sent to all, may be meant for someone else, and may quote a stranger's request. */
function answersOthers({ headers, sender, knownThread }: MailToJudge, policy: SenderPolicy): boolean {
  const isReply = headers.some(({ name, value }) => (name === "in-reply-to" || name === "references") && value.trim());
  if (knownThread || !isReply) return false;
  const recipients = RECIPIENT_FIELDS.flatMap((name) => addressesIn(headers, name));
  return recipients.some((address) => !reachesMailbox(address, sender) && !reachesMailbox(address, policy.address));
}
