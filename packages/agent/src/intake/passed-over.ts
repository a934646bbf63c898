import type { UidLedger } from "@mail/uid-cursor";
import * as notices from "../replies/notices.ts";
import type { Replies } from "../replies/replies.ts";
import { type MailState, type MailTicket, move, stateOf } from "../state/mail-state.ts";
import { commitSoon, type Store } from "../state/schema.ts";
import { type Log, messageOf } from "../text.ts";
import { identityOf, type Letter } from "./letter.ts";
import type { Proofs } from "./proofs.ts";

const CHECK_MILLISECONDS = 250;
/** A mail that the server will not give out must not hold up the notices for good. */
const MAX_CHECKS = 480;
const REASON = "a new baseline skipped it";

interface Needs {
  readonly store: Store;
  readonly ledger: UidLedger<MailState>;
  readonly replies: Replies;
  readonly proofs: Proofs;
  readonly stopping: AbortSignal;
  readonly log: Log;
}

/** Mail that arrived after our last read, and that a new baseline skipped. It never runs; its sender is asked to resend it. */
export class PassedOver {
  readonly #needs: Needs;
  /** Mail whose notice is on its way to the spool, which takes long on a full disk. */
  readonly #telling = new WeakSet<MailTicket>();
  #timer: NodeJS.Timeout | undefined;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  async note(letter: Letter): Promise<undefined> {
    const { ledger, replies, proofs, store } = this.#needs;
    const { ticket, thread, intent } = letter;
    // Nobody may be led to repeat a finished task.
    if (ledger.hasSeen(identityOf(letter))) return replies.skip(letter, "duplicate");
    if (intent.kind !== "task") return replies.skip(letter, REASON);
    const judgement = await proofs.judge(letter, "task");
    if (judgement.kind === "retry") return proofs.postpone(letter, judgement.afterMilliseconds);
    const isProven = judgement.kind === "admit" ? judgement.proven : judgement.reason === "reply-to-all";
    if (!isProven) return replies.skip(letter, `${REASON}, and its sender is unproven`);
    move(ticket, { type: "pass-over", thread });
    commitSoon(store);
    this.#tellWhenAllAreRead(0);
  }

  /** Waiting for the rest makes it one notice for each sender. */
  #tellWhenAllAreRead(checks: number): void {
    const { ledger, stopping, log } = this.#needs;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (stopping.aborted) return;
      const hasUnread = ledger.queued().some((ticket) => ticket.passedOver && stateOf(ticket).stage !== "passed-over");
      if (hasUnread && checks < MAX_CHECKS) this.#tellWhenAllAreRead(checks + 1);
      else this.#tell().catch((error) => log(messageOf(error)));
    }, CHECK_MILLISECONDS).unref();
  }

  async #tell(): Promise<void> {
    const { ledger, replies } = this.#needs;
    const skipped = ledger.queued().flatMap((ticket) => {
      const state = stateOf(ticket);
      return state.stage === "passed-over" && !this.#telling.has(ticket) ? { ticket, thread: state.thread } : [];
    });
    for (const { ticket } of skipped) this.#telling.add(ticket);
    const notify = async (mails: typeof skipped) => {
      const alongside = () => {
        for (const { ticket, thread } of mails) {
          replies.logSkipped(ticket.uid, thread.sender, `${REASON}, and its sender was asked to resend it`);
          ticket.finish();
        }
      };
      const subjects = new Map(mails.map(({ thread }) => [thread.parent, thread.subject]));
      const latest = mails.at(-1);
      if (latest) await replies.notice(latest.thread, notices.passedOver([...subjects.values()]), { alongside });
    };
    await Promise.all(
      Map.groupBy(skipped, ({ thread }) => thread.sender)
        .values()
        .map(notify),
    );
  }
}
