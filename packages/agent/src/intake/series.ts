import { type PatchSubject, parsePatchSubject } from "@mail/git";
import type { SenderGate } from "@mail/sender-policy";
import { isAgentMessageId, type Thread, withoutLabel } from "@mail/thread-routes";
import { mailIdentity, type UidLedger } from "@mail/uid-cursor";
import type { Conversations } from "../conversations/conversations.ts";
import type { Inbox } from "../inbox.ts";
import { sha256 } from "../mail-files.ts";
import type { Replies } from "../replies/replies.ts";
import { errandOf, type GatheredPart, type MailState, type MailTicket, move, stateOf } from "../state/mail-state.ts";
import { commitSoon, type Store } from "../state/schema.ts";
import { type Log, messageOf } from "../text.ts";
import type { Letter } from "./letter.ts";
import type { Proofs } from "./proofs.ts";
import {
  type Completeness,
  completenessOf,
  type Group,
  groupParts,
  inOrder,
  MAX_PARTS,
  MAX_SERIES_BYTES,
  type Member,
} from "./series-groups.ts";

const INCOMPLETE_MINUTES = 20;
/** How long after its latest part a series is settled. */
const WAIT_MILLISECONDS = {
  /** A second copy of a part may be right behind it. */
  whole: 300,
  /** A cover letter is optional, and may come last. */
  withoutCover: 2000,
  /** The first patch replies to a mail that we have not had, which is likely the cover letter. */
  coverExpected: 60_000,
  incomplete: INCOMPLETE_MINUTES * 60_000,
};
const CHECK_MILLISECONDS = 150;
/** Of one sender, proven or not, and of all unproven mail. Forged parts must not fill the queue. */
const MAX_GATHERING = 2 * MAX_PARTS;

const TOO_LARGE = `This series did not run. A series can have at most ${MAX_PARTS} patches and ${MAX_SERIES_BYTES / 2 ** 20} MiB.`;

interface Gathered extends Member {
  readonly ticket: MailTicket;
  readonly thread: Thread;
}

interface Needs {
  readonly store: Store;
  readonly ledger: UidLedger<MailState>;
  readonly gate: SenderGate;
  readonly inbox: Inbox;
  readonly conversations: Conversations;
  readonly replies: Replies;
  readonly proofs: Proofs;
  readonly stopping: AbortSignal;
  readonly log: Log;
}

function whyStopped(completeness: Exclude<Completeness, { kind: "whole" }>): { reason: string; notice: string } {
  switch (completeness.kind) {
    case "too-large":
      return { reason: "its series is too large", notice: TOO_LARGE };
    case "conflict":
      return {
        reason: "its series has two different copies of a part",
        notice: `This series did not run, because two different mails came as its part ${completeness.number}. Please send the whole series again.`,
      };
    case "missing":
      return {
        reason: "its series stayed incomplete",
        notice:
          `This series did not run, because it was still incomplete after ${INCOMPLETE_MINUTES} minutes. These parts ` +
          `were missing, or were not proven as the others were: ${completeness.numbers.join(", ")}. Please send the whole series again.`,
      };
  }
}

/** Gathers `[PATCH n/m]` mails. Each waits in the queue, until the first of a whole series becomes one task for all. */
export class Series {
  readonly #needs: Needs;
  /** On the monotonic clock. A part from before a restart counts from the restart, as the rest may be in the backlog. */
  readonly #seenAt = new WeakMap<MailTicket, number>();
  /** Parts whose series has been stopped, and whose notice is on its way to the spool. */
  readonly #ending = new WeakSet<MailTicket>();
  #timer: NodeJS.Timeout | undefined;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Its place in a series, if the mail has to wait for others. */
  placeOf({ ticket, thread, threading, intent }: Letter): PatchSubject | undefined {
    const state = stateOf(ticket);
    const place =
      intent.kind === "task" &&
      state.stage === "new" &&
      !errandOf(state).series &&
      parsePatchSubject(threading.subject);
    if (!place) return undefined;
    if (place.number === 0) {
      const hasRunWithoutIt = this.#needs.conversations.of(thread)?.ids.includes(withoutLabel(thread.parent));
      return hasRunWithoutIt ? undefined : place;
    }
    const joinsCover = () => this.#gathered().some(({ sender, part }) => sender === thread.sender && part.total === 1);
    return place.total > 1 || joinsCover() ? place : undefined;
  }

  async gather(letter: Letter, { number, total, version }: PatchSubject): Promise<undefined> {
    const { proofs, replies, store } = this.#needs;
    const { ticket, thread, sender, source = Buffer.alloc(0), answeredIds } = letter;
    const judgement = await proofs.judge(letter, "task");
    if (judgement.kind === "retry") return proofs.postpone(letter, judgement.afterMilliseconds);
    if (judgement.kind === "drop" && judgement.reason !== "reply-to-all-no-reply")
      return replies.skip(letter, judgement.reason);
    // Later parts reply to the first, which is not yet a known thread. The whole series is judged on that again.
    const holdReason = judgement.kind === "hold" && judgement.reason !== "reply-to-all" ? judgement.reason : undefined;
    const isProven = judgement.kind === "admit" ? judgement.proven : !holdReason;

    const rivals = this.#gathered().filter((other) =>
      isProven ? other.sender === sender && other.part.isProven : !other.part.isProven,
    );
    if (total > MAX_PARTS && number > 1) return replies.skip(letter, "its series is too large");
    if (total > MAX_PARTS || rivals.length >= MAX_GATHERING) {
      const reason = "its series is too large";
      return isProven ? replies.skip(letter, reason, TOO_LARGE) : proofs.skipUnproven(letter, reason, TOO_LARGE);
    }
    const part: GatheredPart = {
      uid: ticket.uid,
      uidValidity: ticket.uidValidity,
      number,
      total,
      version,
      subject: thread.subject,
      messageId: thread.parent,
      ancestors: [...new Set([...answeredIds.slice(0, 1), ...answeredIds.slice(-1)])].map(withoutLabel),
      size: source.length,
      sha256: sha256(source),
      contentHash: sha256(source.subarray(Math.max(0, source.indexOf("\r\n\r\n")))),
      isProven,
      holdReason,
    };
    move(ticket, { type: "gather", thread, part });
    commitSoon(store);
    this.watch();
  }

  /** Checks the waiting parts for as long as there are any. */
  watch(milliseconds = CHECK_MILLISECONDS): void {
    if (this.#timer && milliseconds > CHECK_MILLISECONDS) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), milliseconds).unref();
  }

  #gathered(): Gathered[] {
    return this.#needs.ledger.queued().flatMap((ticket) => {
      const state = stateOf(ticket);
      if (state.stage !== "gathering" || this.#ending.has(ticket)) return [];
      if (!this.#seenAt.has(ticket)) this.#seenAt.set(ticket, performance.now());
      return { ticket, sender: state.thread.sender, thread: state.thread, part: state.part };
    });
  }

  #check(): void {
    const { stopping, log } = this.#needs;
    this.#timer = undefined;
    if (stopping.aborted) return;
    const waits: number[] = [];
    for (const group of groupParts(this.#gathered())) {
      const completeness = completenessOf(group);
      const latest = Math.max(...group.members.map(({ ticket }) => this.#seenAt.get(ticket) ?? 0));
      const wait = latest + this.#patienceWith(group, completeness) - performance.now();
      if (wait > 0) waits.push(wait);
      else if (completeness.kind === "whole") this.#assemble(group.members);
      else this.#stop(group.members, completeness).catch((error) => log(messageOf(error)));
    }
    if (waits.length > 0) this.watch(Math.min(...waits));
  }

  #patienceWith({ members }: Group<Gathered>, completeness: Completeness): number {
    if (completeness.kind === "missing") return WAIT_MILLISECONDS.incomplete;
    if (completeness.kind !== "whole" || completeness.hasCover) return WAIT_MILLISECONDS.whole;
    const [first] = inOrder(members);
    const parent = first?.part.ancestors.at(-1);
    if (!first || !parent) return WAIT_MILLISECONDS.withoutCover;
    const isKnown = isAgentMessageId(parent) || this.#needs.ledger.hasSeen(mailIdentity(first.sender, parent));
    return isKnown ? WAIT_MILLISECONDS.withoutCover : WAIT_MILLISECONDS.coverExpected;
  }

  /** One change of state folds every part into the first, which then goes the way of any task. */
  #assemble(members: readonly Gathered[]): void {
    const { inbox, store, replies } = this.#needs;
    const ordered = inOrder(members);
    const [lead] = ordered;
    if (!lead) return;
    const parts = ordered.map(({ part: { uid, uidValidity, number, subject, messageId, sha256 } }) => {
      return { uid, uidValidity, number, subject, messageId, sha256 };
    });
    move(lead.ticket, { type: "assemble", series: { parts, holdReason: lead.part.holdReason } });
    for (const member of members) {
      if (!ordered.includes(member)) replies.logSkipped(member.ticket.uid, member.sender, "duplicate");
      if (member !== lead) member.ticket.finish();
    }
    commitSoon(store);
    inbox.redeliver(lead.ticket);
  }

  async #stop(members: readonly Gathered[], completeness: Exclude<Completeness, { kind: "whole" }>): Promise<void> {
    const { replies, gate, store } = this.#needs;
    const { reason, notice } = whyStopped(completeness);
    for (const { ticket } of members) this.#ending.add(ticket);
    const alongside = () => {
      for (const { ticket, sender } of members) {
        replies.logSkipped(ticket.uid, sender, reason);
        ticket.finish();
      }
    };
    const [lead] = inOrder(members);
    if (lead && (lead.part.isProven || gate.holds.mayNotify(lead.sender))) {
      return replies.notice(lead.thread, notice, { alongside, unproven: !lead.part.isProven });
    }
    alongside();
    commitSoon(store);
  }
}
