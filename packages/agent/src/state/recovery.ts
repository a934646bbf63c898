import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import { describeSend, type Outbox } from "@mail/durable-outbox";
import type { UidLedger } from "@mail/uid-cursor";
import * as notices from "../replies/notices.ts";
import type { Replies } from "../replies/replies.ts";
import { placeOf, type Undelivered } from "../replies/undelivered.ts";
import type { AgentSettings } from "../settings.ts";
import { type Log, lines, paragraphs } from "../text.ts";
import { attachmentsDirectory } from "../turns/task-files.ts";
import type { Unattended } from "../turns/unattended.ts";
import { alreadyRan, INTERRUPTED } from "../turns/wording.ts";
import { advance, type MailState, move, stateFrom, stateOf } from "./mail-state.ts";
import { record, type Store } from "./schema.ts";

interface Needs {
  readonly store: Store;
  readonly ledger: UidLedger<MailState>;
  readonly outbox: Outbox;
  readonly replies: Replies;
  readonly undelivered: Undelivered;
  readonly unattended: Unattended;
  readonly log: Log;
}

/** Why a start must stop, if the last run left something uncertain. */
export function uncertaintyReport({ state, path }: Store, { ownerCommands }: AgentSettings): string | undefined {
  const { pending, outboundPending } = state;
  if (pending.length + outboundPending.length === 0) return undefined;
  const byCommand = ownerCommands?.reconcile ? `run \`${ownerCommands.reconcile}\`, or ` : "";
  return lines(
    `The last run left work whose outcome is uncertain, in ${path}`,
    `"pending" (UIDs of tasks that may have run): ${pending.join(", ") || "none"}`,
    `"outboundPending" (Message-IDs that may have been sent): ${outboundPending.join(", ") || "none"}`,
    `Nothing is replayed. Check their side effects, then ${byCommand}remove the settled entries from those two arrays ` +
      'by hand, and start again. "onInterrupted": "notify" starts without this step, and tells the senders.',
  );
}

/** Settles what the last run left behind, ahead of any new work. */
export async function recover(needs: Needs): Promise<void> {
  const { store, ledger, undelivered, unattended } = needs;
  holdQueuedBehindInterruptions(ledger);
  await setAsideTasks(needs);
  await setAsideSends(needs);
  await undelivered.catchUp();
  await unattended.tellOfCut();
  await rm(attachmentsDirectory(dirname(store.path)), { recursive: true, force: true });
  // Before the first baseline there is nothing to save, and the file would not be valid.
  if (ledger.uidValidity !== undefined) await store.commit();
}

function holdQueuedBehindInterruptions(ledger: UidLedger<MailState>): void {
  const interrupted = ledger.interrupted().flatMap(({ note }) => note?.thread?.threadId ?? []);
  for (const ticket of ledger.queued()) {
    const { thread } = stateOf(ticket);
    // The thread of a mail that was not read yet is unknown.
    const threadIds = interrupted.filter((threadId) => !thread || thread.threadId === threadId);
    if (threadIds.length > 0) move(ticket, { type: "wait-behind", threadIds });
  }
}

/** A claim outlives the removal of its UID from `pending`, so its sender is told in that case too. */
async function setAsideTasks({ ledger, replies, store, log }: Needs): Promise<void> {
  for (const { note } of ledger.interrupted()) {
    const state = stateFrom(note);
    if (!note || !state.thread || state.stage === "interrupted") continue;
    const text = paragraphs(INTERRUPTED, alreadyRan((state.stage === "running" && state.ran) || []));
    // An earlier process's claim has no ticket, so its saved note is changed in place.
    const alongside = () => Object.assign(note, advance(state, { type: "tell-of-interruption" }));
    await replies.notice(state.thread, text, { alongside });
  }
  for (const { uid, note } of ledger.interrupted()) {
    log(`UID ${uid} was interrupted, and is not rerun`);
    record(store.state.history, { uid, sender: note?.thread?.sender, subject: note?.thread?.subject });
  }
  ledger.forgetInterrupted();
}

async function setAsideSends({ outbox, store, replies, log }: Needs): Promise<void> {
  const { history } = store.state;
  const messageIds = outbox.unresolvedIds();
  // One that is in the history already was dealt with by a start that crashed.
  for (const messageId of messageIds.filter((id) => !history.some((entry) => entry.messageId === id))) {
    const summary = await describeSend(dirname(store.path), store.state, messageId);
    const alongside = () => record(history, { messageId, sender: summary?.to, subject: summary?.subject });
    log(`Mail ${messageId} may not have been delivered, and is not sent again`);
    if (summary?.kind === "answer") {
      const { thread, options } = placeOf(summary);
      await replies.notice(thread, notices.PERHAPS_UNDELIVERED, { ...options, alongside });
    } else {
      alongside();
    }
  }
  if (messageIds.length > 0) await outbox.forgetUnresolved();
}
