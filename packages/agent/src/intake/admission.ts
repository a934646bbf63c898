import { type HoldReason, type Judgement, plusTags, type SenderGate } from "@mail/sender-policy";
import type { ThreadRoutes } from "@mail/thread-routes";
import { mailIdentity, type UidLedger } from "@mail/uid-cursor";
import type { Conversations } from "../conversations/conversations.ts";
import { type Choice, chooseWorkspace } from "../conversations/workspaces.ts";
import type { AgentHost, Rights } from "../host.ts";
import * as notices from "../replies/notices.ts";
import type { AgentSettings } from "../settings.ts";
import { type Errand, errandOf, isCounted, isVouched, type MailState, move, stateOf } from "../state/mail-state.ts";
import type { Controls } from "../turns/controls.ts";
import { HARMLESS_COMMANDS } from "./intent.ts";
import { identityOf, type Letter } from "./letter.ts";
import type { ProofNeeded, Proofs } from "./proofs.ts";

/** "reply" means that it only names a mail of ours, which anyone who got a copy of that mail can do. */
export type Standing = "proven" | "reply" | "unproven";
export type WhyHeld = HoldReason | "behind-interruption";

export interface Admitted {
  readonly kind: "admit";
  readonly standing: Standing;
  readonly rights: Rights;
}

export type Verdict =
  | Admitted
  | { readonly kind: "postpone"; readonly milliseconds: number }
  | { readonly kind: "hold"; readonly reason: WhyHeld }
  /** Its sender may be forged, and is told only within their daily budget of notices. */
  | { readonly kind: "drop-unproven"; readonly reason: string; readonly notice: string }
  | { readonly kind: "drop"; readonly reason: string; readonly notice?: string };

interface Needs {
  readonly settings: AgentSettings;
  readonly host: AgentHost;
  readonly ledger: UidLedger<MailState>;
  readonly gate: SenderGate;
  readonly routes: ThreadRoutes;
  readonly conversations: Conversations;
  readonly controls: Controls;
  readonly proofs: Proofs;
}

function refusalOf({ intent, source, headers }: Letter, reason: string): Verdict {
  if (intent.kind !== "unusable") return { kind: "drop-unproven", reason, notice: notices.UNPROVEN_COMMAND };
  const why = `${intent.reason}, from an unproven sender`;
  // A signature cannot be checked without the body, and that of an oversized mail is never downloaded.
  const isUncheckable = !source && headers.some(({ name }) => name === "dkim-signature");
  return isUncheckable && intent.notice
    ? { kind: "drop-unproven", reason: why, notice: intent.notice }
    : { kind: "drop", reason: why };
}

/** Why a task must wait for `/confirm` although its own sender is admitted. */
function whyHeldAnyway({ ticket, thread }: Letter): WhyHeld | undefined {
  const state = stateOf(ticket);
  if (state.interruptedThreads?.includes(thread.threadId)) return "behind-interruption";
  return isVouched(state) ? undefined : errandOf(state).series?.holdReason;
}

/** Decides without I/O what the gate's judgement means for this letter. */
function verdictOf(letter: Letter, needed: ProofNeeded, judgement: Judgement): Verdict {
  if (judgement.kind === "retry") return { kind: "postpone", milliseconds: judgement.afterMilliseconds };
  if (judgement.kind === "hold") return { kind: "hold", reason: judgement.reason };
  if (judgement.kind === "drop") return refusalOf(letter, judgement.reason);
  const reason = needed === "task" ? whyHeldAnyway(letter) : undefined;
  if (reason) return { kind: "hold", reason };
  const rights = judgement.operator ? "operator" : "guest";
  if (needed === "harmless-command" && letter.repliesToUs) return { kind: "admit", standing: "reply", rights };
  return { kind: "admit", standing: judgement.proven ? "proven" : "unproven", rights };
}

/** Who gets in: the duplicate list, the proof and the hourly limit. */
export class Admission {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  isDuplicate(letter: Letter): boolean {
    return !isCounted(stateOf(letter.ticket)) && this.#needs.ledger.hasSeen(identityOf(letter));
  }

  /** An admitted mail is counted against its sender's hourly limit. */
  async judge(letter: Letter): Promise<Verdict> {
    const { proofs, gate, settings } = this.#needs;
    const needed = this.#proofNeededBy(letter);
    const verdict = verdictOf(letter, needed, await proofs.judge(letter, needed));
    if (verdict.kind !== "admit" || this.#isFreeOfCharge(letter, verdict)) return verdict;
    const proven = verdict.standing === "proven";
    const rate = gate.rate.admit(letter.sender, { proven });
    if (rate === "ok") return verdict;
    const notice = rate === "notify" && proven ? notices.overHourlyLimit(settings.maxTasksPerHour) : undefined;
    return { kind: "drop", reason: "over the hourly limit", notice };
  }

  /** From here on a mail that we answer ourselves is real: it is not proven or counted again. */
  acceptToAnswer(letter: Letter, standing: Standing): void {
    this.#remember(letter, standing);
    move(letter.ticket, { type: "answer", thread: letter.thread, proven: standing !== "unproven" });
  }

  /** The same for a task. It is also given its conversation, unless no workspace can be chosen for it. */
  acceptTask(letter: Letter, { standing, rights }: Omit<Admitted, "kind">, errand?: Errand): Choice {
    const { conversations, ledger } = this.#needs;
    const { ticket, thread, sender, answeredIds } = letter;
    this.#remember(letter, standing);
    move(ticket, { type: "accept", thread, proven: standing !== "unproven", errand });
    const choice = this.placeInWorkspace(letter, rights);
    const partIds = errandOf(stateOf(ticket)).series?.parts.map(({ messageId }) => messageId) ?? [];
    for (const id of partIds) ledger.remember(mailIdentity(sender, id));
    conversations.noteIds(thread, [...partIds, ...answeredIds.slice(-1), thread.parent]);
    return choice;
  }

  /** A thread's first mail picks its workspace, and the conversation keeps it. */
  placeInWorkspace({ thread, headers, known, repliesToUs, answeredIds }: Letter, rights: Rights): Choice {
    const { conversations, settings } = this.#needs;
    const choice = chooseWorkspace(
      {
        rights,
        plusTags: plusTags(headers, settings.address),
        subject: thread.subject,
        isReply: answeredIds.length > 0 && (known || repliesToUs),
        saved: conversations.of(thread)?.workspace,
      },
      settings,
    );
    if (choice.kind === "chosen") conversations.enter(thread, rights, choice.workspace);
    return choice;
  }

  #remember(letter: Letter, standing: Standing): void {
    const { ledger, routes, gate } = this.#needs;
    ledger.remember(identityOf(letter));
    // Whoever got a copy of our mail can reply to it, so that must not move the real person's route. But someone is
    // reading, so forged mail must not have used up their notices.
    if (standing === "reply") gate.holds.markAnswered(letter.sender);
    else routes.save(letter.thread);
  }

  #proofNeededBy({ intent }: Letter): ProofNeeded {
    if (intent.kind === "command" && HARMLESS_COMMANDS.includes(intent.command.name)) return "harmless-command";
    if (intent.kind !== "task") return "command";
    const names = this.#needs.host.commandNames?.();
    if (!intent.command || !names || intent.mail.partial) return "task";
    // Until the agent has listed its commands, whatever looks like one counts as one.
    return names.length === 0 || names.includes(intent.command.name) ? "command" : "task";
  }

  #isFreeOfCharge({ ticket, intent, thread }: Letter, { standing }: Admitted): boolean {
    if (isCounted(stateOf(ticket))) return true;
    const isCancel = intent.kind === "command" && intent.command.name === "cancel";
    return isCancel && (standing === "proven" || this.#needs.controls.hasWork(thread));
  }
}
