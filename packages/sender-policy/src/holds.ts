import { isListed } from "./policy.ts";
import type { GateContext, Hold } from "./state.ts";
import { DAY } from "./time.ts";
import {
  HOLD_PURPOSE,
  issueTimeOf,
  newestToken,
  oldestOfLargestGroup,
  type Reply,
  type Tokens,
  tokenId,
} from "./tokens.ts";

const HOLD_LIFETIME_MILLISECONDS = 7 * DAY;
const MAX_HOLDS_PER_SENDER = 5;
const MAX_UNANSWERED_NOTICES_PER_DAY = 20;
/** Listed senders are bounded by the settings. Strangers share these. */
export const MAX_STRANGER_HOLDS = 128;
export const MAX_NOTIFIED_STRANGERS = 256;

const ANSWERED_LATE = "answered-late";

export type HoldResult =
  | { readonly kind: "held"; readonly token: string; readonly notify: boolean; readonly displaced?: Hold }
  | { readonly kind: "duplicate" };

export type Confirmation =
  { readonly kind: "released"; readonly hold: Hold } | { readonly kind: "late" | "spent" | "none" };

/** Tasks that wait for `/confirm`, and the daily budget of notices to senders who may have been forged. */
export class Holds {
  readonly #context: GateContext;
  readonly #tokens: Tokens;

  constructor(context: GateContext, tokens: Tokens) {
    this.#context = context;
    this.#tokens = tokens;
  }

  add({ sender, identity, ref }: Pick<Hold, "sender" | "identity" | "ref">): HoldResult {
    const { state } = this.#context.store;
    const isSame = (hold: Hold) => hold.sender === sender && hold.identity === identity;
    const earlier = state.holds.find(isSame);
    if (earlier && !this.#isExpired(earlier)) return { kind: "duplicate" };

    const displaced = earlier ?? this.#surplusFor(sender);
    if (displaced) this.#discard(displaced);
    const token = this.#tokens.issue({
      address: sender,
      purpose: HOLD_PURPOSE,
      lifetimeMilliseconds: HOLD_LIFETIME_MILLISECONDS,
    });
    const notify = this.mayNotify(sender);
    const heldAt = this.#context.now();
    state.holds.push({ sender, identity, ref, tokenId: tokenId(token, sender), heldAt, notified: notify });
    return { kind: "held", token, notify, ...(displaced && { displaced }) };
  }

  /** Releases the hold whose token is the newest in the reply. Queue its task before the next `await`. */
  confirm(reply: Reply & { readonly sender: string }): Confirmation {
    const { state } = this.#context.store;
    const found = this.#tokens.find({ ...reply, address: reply.sender });
    if (found.kind === "none") {
      const forgotten = newestToken(reply, state.lastTokenAt);
      const isOld = forgotten && issueTimeOf(forgotten) + HOLD_LIFETIME_MILLISECONDS <= this.#context.now();
      return { kind: isOld ? "late" : "none" };
    }
    if (found.purpose !== HOLD_PURPOSE) return { kind: "none" };
    if (found.kind === "spent") return { kind: "spent" };

    // A late answer counts too, once: whoever's hold was displaced by forgeries can resend and is asked again.
    if (found.data !== ANSWERED_LATE) this.markAnswered(reply.sender);
    const hold = state.holds.find((each) => each.tokenId === found.id);
    if (!hold || found.kind === "expired") {
      this.#tokens.update(found.id, ANSWERED_LATE);
      return { kind: "late" };
    }
    this.#remove(hold);
    this.#tokens.spend(found.id);
    return { kind: "released", hold };
  }

  /** Removes and returns the holds whose time is up. */
  expire(): Hold[] {
    const expired = this.list().filter((hold) => this.#isExpired(hold));
    for (const hold of expired) this.#discard(hold);
    return expired;
  }

  /** Drops a hold and its token, so that the same mail can be held anew. */
  drop(hold: Hold): void {
    this.#discard(hold);
  }

  list(): Hold[] {
    return [...this.#context.store.state.holds];
  }

  /** Takes one notice from the sender's budget for the last 24 hours, if any is left. */
  mayNotify(sender: string): boolean {
    const { store, policy } = this.#context;
    const now = this.#context.now();
    // A time in the future, left by a clock that was set back, counts from now.
    const recent = (times: number[]) => times.filter((time) => time + DAY > now).map((time) => Math.min(time, now));
    const records = store.state.unansweredNotices
      .map((record) => ({ ...record, sentAt: recent(record.sentAt) }))
      .filter((record) => record.sentAt.length > 0);
    store.state.unansweredNotices = records;

    const record = records.find((each) => each.sender === sender);
    if (record) {
      if (record.sentAt.length >= MAX_UNANSWERED_NOTICES_PER_DAY) return false;
      record.sentAt.push(now);
      return true;
    }
    // Forgetting a stranger to make room would refill their budget.
    const strangers = records.filter((each) => !isListed(each.sender, policy));
    if (strangers.length >= MAX_NOTIFIED_STRANGERS && !isListed(sender, policy)) return false;
    records.push({ sender, sentAt: [now] });
    return true;
  }

  /** Refills the sender's budget of notices. Call it only when the real person has answered one. */
  markAnswered(sender: string): void {
    const { state } = this.#context.store;
    state.unansweredNotices = state.unansweredNotices.filter((record) => record.sender !== sender);
  }

  #isExpired(hold: Hold): boolean {
    return hold.heldAt + HOLD_LIFETIME_MILLISECONDS <= this.#context.now();
  }

  #surplusFor(sender: string): Hold | undefined {
    const { store, policy } = this.#context;
    const own = store.state.holds.filter((hold) => hold.sender === sender);
    if (own.length >= MAX_HOLDS_PER_SENDER) return own[0];
    if (isListed(sender, policy)) return undefined;
    const strangers = store.state.holds.filter((hold) => !isListed(hold.sender, policy));
    return strangers.length >= MAX_STRANGER_HOLDS ? oldestOfLargestGroup(strangers, (hold) => hold.sender) : undefined;
  }

  #remove(hold: Hold): void {
    const { state } = this.#context.store;
    state.holds = state.holds.filter((each) => each !== hold);
  }

  #discard(hold: Hold): void {
    const { state } = this.#context.store;
    this.#remove(hold);
    // Tokens that were never mailed must not crowd out those that the real person can still answer.
    if (hold.notified) this.#tokens.revoke(hold.tokenId);
    else state.tokens = state.tokens.filter((record) => record.id !== hold.tokenId);
  }
}
