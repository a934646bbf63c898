import { type PatchSubject, parsePatchSubject } from "@mail/git";
import type { Judgement, SenderGate } from "@mail/sender-policy";
import { isAgentMessageId, type Thread, withoutLabel } from "@mail/thread-routes";
import { mailIdentity, type UidLedger } from "@mail/uid-cursor";
import type { Conversations } from "../conversations/conversations.ts";
import type { Inbox } from "../inbox.ts";
import { sha256 } from "../mail-files.ts";
import type { Replies } from "../replies/replies.ts";
import { errandOf, type GatheredPart, type MailState, type MailTicket, move, stateOf } from "../state/mail-state.ts";
import { commitSoon, record, type Store } from "../state/schema.ts";
import { type Log, messageOf } from "../text.ts";
import type { Letter } from "./letter.ts";
import type { Proofs } from "./proofs.ts";
import {
  type Completeness,
  completenessOf,
  type Group,
  groupParts,
  INCOMPLETE_MINUTES,
  inOrder,
  MAX_PARTS,
  type Member,
} from "./series-groups.ts";
import { COVER_CANCELLED, CROWDED, type Stop, TOO_LARGE, whyStopped } from "./series-wording.ts";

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
/** For each proven sender, and for all unproven mail together. Forged parts must not fill the queue. */
const MAX_GATHERING = 2 * MAX_PARTS;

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

type Standing = Pick<GatheredPart, "isProven" | "holdReason">;

/** A later part replies to the first, which is no known thread yet. The whole series is judged on this again. */
const isReplyToAll = ({ reason }: { reason: string }) =>
  reason === "reply-to-all" || reason === "reply-to-all-no-reply";

function standingOf(judgement: Exclude<Judgement, { kind: "retry" }>): Standing {
  if (judgement.kind === "admit") return { isProven: judgement.proven };
  if (isReplyToAll(judgement)) return { isProven: true };
  return { isProven: false, holdReason: judgement.kind === "hold" ? judgement.reason : undefined };
}

function partOf(letter: Letter, { number, total, version }: PatchSubject, standing: Standing): GatheredPart {
  const { ticket, thread, source = Buffer.alloc(0), answeredIds } = letter;
  // Two deliveries of one patch differ in their headers.
  const body = source.subarray(Math.max(0, source.indexOf("\r\n\r\n")));
  return {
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
    contentHash: sha256(body),
    ...standing,
  };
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
    if (intent.kind !== "task" || state.stage !== "new" || errandOf(state).series) return undefined;
    const place = parsePatchSubject(threading.subject);
    if (!place?.numbered) return undefined;
    // A cover letter whose patches have run without it is a further task in their thread.
    const knownIds = this.#needs.conversations.of(thread)?.ids ?? [];
    const isLateCover = place.number === 0 && knownIds.includes(withoutLabel(thread.parent));
    return isLateCover ? undefined : place;
  }

  async gather(letter: Letter, place: PatchSubject): Promise<undefined> {
    const { proofs, replies, store } = this.#needs;
    const judgement = await proofs.judge(letter, "task");
    if (judgement.kind === "retry") return proofs.postpone(letter, judgement.afterMilliseconds);
    if (judgement.kind === "drop" && !isReplyToAll(judgement)) return replies.skip(letter, judgement.reason);
    const standing = standingOf(judgement);

    // One notice is enough for a series. Only the first patch is certain to exist.
    if (place.total > MAX_PARTS) return this.#turnAway(letter, standing, TOO_LARGE, place.number === 1);
    if (this.#isCrowded(letter.sender, standing)) return this.#turnAway(letter, standing, CROWDED, place.number <= 1);
    move(letter.ticket, { type: "gather", thread: letter.thread, part: partOf(letter, place, standing) });
    commitSoon(store);
    this.awaitRest(letter.ticket);
  }

  /** Starts the wait for the rest of this part's series. After a restart, each part comes by here once more. */
  awaitRest(ticket: MailTicket): void {
    this.#seenAt.set(ticket, performance.now());
    this.#checkIn(CHECK_MILLISECONDS);
  }

  /** The first mail of each proven series that this sender has not finished sending. */
  incompleteOf(sender: string): Thread[] {
    const own = this.#gathered().filter((member) => member.sender === sender && member.part.isProven);
    return groupParts(own).flatMap(({ members }) => inOrder(members)[0]?.thread ?? []);
  }

  /** Drops each series that has a part in this thread. False when there is none. */
  cancelIn({ threadId }: Thread): boolean {
    const { store } = this.#needs;
    // A part that has not come by since the restart is still in the inbox's hands.
    const waiting = this.#gathered().filter(({ ticket }) => this.#seenAt.has(ticket));
    const groups = groupParts(waiting).filter(({ members }) =>
      members.some(({ thread }) => thread.threadId === threadId),
    );
    if (groups.length === 0) return false;
    const members = groups.flatMap((group) => group.members);
    for (const { sender, part } of members) {
      const { number, messageId, version } = part;
      if (number === 0) record(store.state.cancelledCovers, { sender, messageId, version });
    }
    this.#drop(members, COVER_CANCELLED.reason);
    commitSoon(store);
    return true;
  }

  /** One timer serves all series, and a burst of parts shares one check. */
  #checkIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), milliseconds).unref();
  }

  #isCrowded(sender: string, { isProven }: Standing): boolean {
    const alike = this.#gathered().filter(({ part }) => part.isProven === isProven);
    const rivals = isProven ? alike.filter((other) => other.sender === sender) : alike;
    return rivals.length >= MAX_GATHERING;
  }

  #turnAway(letter: Letter, { isProven }: Standing, { reason, notice }: Stop, isTold: boolean): Promise<undefined> {
    const { proofs, replies } = this.#needs;
    if (!isTold) return replies.skip(letter, reason);
    return isProven ? replies.skip(letter, reason, notice) : proofs.skipUnproven(letter, reason, notice);
  }

  #gathered(): Gathered[] {
    return this.#needs.ledger.queued().flatMap((ticket) => {
      const state = stateOf(ticket);
      if (state.stage !== "gathering" || this.#ending.has(ticket)) return [];
      return { ticket, sender: state.thread.sender, thread: state.thread, part: state.part };
    });
  }

  /** Assembles or stops each series whose wait is over. */
  #check(): void {
    const { stopping, log } = this.#needs;
    if (stopping.aborted) return;
    const now = performance.now();
    const waits: number[] = [];
    for (const group of groupParts(this.#gathered())) {
      const completeness = completenessOf(group);
      // A part that has not come by since the restart is still in the inbox's hands, and cannot be redelivered yet.
      const latest = Math.max(...group.members.map(({ ticket }) => this.#seenAt.get(ticket) ?? now));
      const wait = latest + this.#patienceWith(group, completeness) - now;
      if (wait > 0) waits.push(wait);
      else this.#settle(group, completeness).catch((error) => log(messageOf(error)));
    }
    if (waits.length > 0) this.#checkIn(Math.min(...waits));
  }

  async #settle(group: Group<Gathered>, completeness: Completeness): Promise<void> {
    if (completeness.kind !== "whole") return this.#stop(group.members, whyStopped(completeness));
    if (this.#followsCancelledCover(group)) return this.#stop(group.members, COVER_CANCELLED);
    this.#assemble(group.members);
  }

  /** A cover letter is optional, so its patches would be a whole series without it. */
  #followsCancelledCover({ members }: Group<Gathered>): boolean {
    const [first] = inOrder(members);
    if (!first || first.part.number === 0) return false;
    const { sender, part } = first;
    return this.#needs.store.state.cancelledCovers.some(
      (cover) => cover.sender === sender && cover.version === part.version && cover.messageId === part.ancestors.at(-1),
    );
  }

  #patienceWith(group: Group<Gathered>, completeness: Completeness): number {
    if (completeness.kind === "missing") return WAIT_MILLISECONDS.incomplete;
    if (completeness.kind !== "whole" || completeness.hasCover) return WAIT_MILLISECONDS.whole;
    if (this.#followsCancelledCover(group)) return WAIT_MILLISECONDS.whole;
    const [first] = inOrder(group.members);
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
    const holdReason = ordered.find(({ part }) => part.holdReason)?.part.holdReason;
    move(lead.ticket, { type: "assemble", series: { parts, holdReason } });
    const kept = new Set(ordered);
    for (const member of members) {
      if (!kept.has(member)) replies.logSkipped(member.ticket.uid, member.sender, "duplicate");
      if (member !== lead) member.ticket.finish();
    }
    commitSoon(store);
    inbox.redeliver(lead.ticket);
  }

  async #stop(members: readonly Gathered[], { reason, notice }: Stop): Promise<void> {
    const { replies, gate, store } = this.#needs;
    for (const { ticket } of members) this.#ending.add(ticket);
    const alongside = () => this.#drop(members, reason);
    const [lead] = inOrder(members);
    if (lead && (lead.part.isProven || gate.holds.mayNotify(lead.sender))) {
      return replies.notice(lead.thread, notice, { alongside, unproven: !lead.part.isProven });
    }
    alongside();
    commitSoon(store);
  }

  #drop(members: readonly Gathered[], reason: string): void {
    for (const { ticket, sender } of members) {
      this.#needs.replies.logSkipped(ticket.uid, sender, reason);
      ticket.finish();
    }
  }
}
