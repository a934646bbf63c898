import { plusTags, type SenderGate } from "@mail/sender-policy";
import type { MailRef, UidLedger } from "@mail/uid-cursor";
import type { Inbox } from "../inbox.ts";
import type { ReadMail } from "../read-mail.ts";
import * as notices from "../replies/notices.ts";
import type { Replies } from "../replies/replies.ts";
import type { AgentSettings } from "../settings.ts";
import {
  advance,
  errandOf,
  type HeldMail,
  isCounted,
  isVouched,
  type MailState,
  stateFrom,
  stateOf,
} from "../state/mail-state.ts";
import type { Store } from "../state/schema.ts";
import type { Log } from "../text.ts";
import type { WhyHeld } from "./admission.ts";
import { holdNotice } from "./hold-notice.ts";
import { identityOf, type Letter, tokenCarriers } from "./letter.ts";
import type { Proofs } from "./proofs.ts";

interface Needs {
  readonly settings: Pick<AgentSettings, "address" | "workspaces" | "ownerCommands">;
  readonly store: Store;
  readonly ledger: UidLedger<MailState>;
  readonly gate: SenderGate;
  readonly inbox: Inbox;
  readonly replies: Replies;
  readonly proofs: Proofs;
  readonly log: Log;
}

const isSameMail = (a: MailRef, b: MailRef) => a.uid === b.uid && a.uidValidity === b.uidValidity;

/** Tasks that wait for their sender's `/confirm`. */
export class Holds {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Keeps a task, and mails its sender what would run. */
  hold(letter: Letter, mail: ReadMail, reason: WhyHeld): Promise<undefined> {
    const { gate, replies, settings } = this.#needs;
    const { ticket, sender, thread, headers } = letter;
    const note = advance(stateOf(ticket), { type: "hold", thread });
    if (!isCounted(note) && this.#hasConfirmedCopy(letter))
      return replies.skip(letter, "duplicate of a confirmed mail");
    this.#dropSupersededHold(letter);
    const ref: HeldMail = { uid: ticket.uid, uidValidity: ticket.uidValidity, note };
    const result = gate.holds.add({ sender, identity: identityOf(letter), ref });
    if (result.kind === "duplicate") return replies.skip(letter, "duplicate of a held mail");

    const { token, notify, displaced } = result;
    if (displaced)
      replies.logSkipped((displaced.ref as HeldMail).uid, displaced.sender, "displaced by a newer held mail");
    if (!notify) {
      return replies.skip(
        letter,
        `held for /confirm (${reason}); the sender is not told, having too many unanswered notices`,
      );
    }
    const tags = plusTags(headers, settings.address).filter((tag) => Object.hasOwn(settings.workspaces, tag));
    const held = {
      mail,
      reason,
      token,
      parts: errandOf(note).series?.parts,
      plusTags: tags,
      hasDisplacedAnother: Boolean(displaced),
    };
    return replies.skip(letter, `held for /confirm (${reason})`, holdNotice(held, settings), { token, unproven: true });
  }

  /** The token is spent in the write that queues the held mail again, whose answer is then the only reply. */
  async confirm(letter: Letter, hasUnreadText: boolean): Promise<undefined> {
    const { gate, ledger, store, inbox, proofs, log } = this.#needs;
    const result = gate.holds.confirm(tokenCarriers(letter));
    if (result.kind !== "released") {
      return proofs.skipUnproven(letter, `nothing to confirm (${result.kind})`, notices.NOT_CONFIRMED[result.kind]);
    }
    const held = result.hold.ref as HeldMail;
    inbox.recall(held, advance(stateFrom(held.note), { type: "confirm", hasUnreadText }));
    store.state.skipped = store.state.skipped.filter(({ uid }) => uid !== held.uid);
    ledger.remember(identityOf(letter));
    letter.ticket.finish();
    log(`UID ${letter.ticket.uid} from ${letter.sender} confirms UID ${held.uid}`);
    await store.commit();
  }

  dropExpired(): void {
    const { gate, replies } = this.#needs;
    for (const { ref, sender } of gate.holds.expire())
      replies.logSkipped((ref as HeldMail).uid, sender, "never confirmed");
  }

  /** A confirmed mail enters the duplicate list only when it has been fetched again. */
  #hasConfirmedCopy({ ticket, sender, thread }: Letter): boolean {
    const others = this.#needs.ledger.queued().filter((other) => other !== ticket);
    return others.map(stateOf).some((state) => {
      return isVouched(state) && state.thread?.sender === sender && state.thread.parent === thread.parent;
    });
  }

  /** The same mail is held twice when a crash came before its notice. And an accepted mail outranks an unproven copy. */
  #dropSupersededHold(letter: Letter): void {
    const { gate, replies } = this.#needs;
    const earlier = gate.holds.list().find(({ identity }) => identity === identityOf(letter));
    if (!earlier) return;
    const ref = earlier.ref as HeldMail;
    if (!isSameMail(ref, letter.ticket)) {
      if (!isCounted(stateOf(letter.ticket))) return;
      replies.logSkipped(ref.uid, earlier.sender, "displaced by an accepted copy");
    }
    gate.holds.drop(earlier);
  }
}
