import type { Outbox } from "@mail/durable-outbox";
import type { Attachment, Command } from "@mail/mime-normalize";
import type { Thread } from "@mail/thread-routes";
import { mailIdentity, type Parking, Slots, type UidLedger } from "@mail/uid-cursor";
import type { Rights } from "../host.ts";
import type { MailWords } from "../read-mail.ts";
import * as notices from "../replies/notices.ts";
import type { Replies } from "../replies/replies.ts";
import { errandOf, type MailState, type MailTicket, stateOf } from "../state/mail-state.ts";
import { type Log, messageOf } from "../text.ts";
import type { Controls } from "./controls.ts";
import { keepFiles } from "./earlier-files.ts";
import type { Endings } from "./endings.ts";
import type { Line } from "./line.ts";
import type { Progress } from "./progress.ts";
import type { Runner } from "./runner.ts";
import { TaskFiles } from "./task-files.ts";
import { type MailOrigin, Turn } from "./turn.ts";
import * as wording from "./wording.ts";

/** An accepted mail that is for the agent. */
export interface Task {
  readonly ticket: MailTicket;
  readonly thread: Thread;
  readonly rights: Rights;
  readonly mail: MailWords;
  readonly files: readonly Attachment[];
  readonly command?: Command;
  /** It was waiting at a start, or was accepted or confirmed earlier, so it is never turned away as busy. */
  readonly isPromised: boolean;
  /** For its answer. */
  readonly remark?: string;
}

interface Needs {
  readonly stateDirectory: string;
  readonly ledger: UidLedger<MailState>;
  readonly parking: Parking<MailState>;
  readonly outbox: Outbox;
  readonly replies: Replies;
  readonly line: Line;
  readonly controls: Controls;
  readonly runner: Runner;
  readonly endings: Endings;
  readonly progress: Progress;
  readonly afterTurn: () => void;
  /** Aborts when the engine stops. */
  readonly stopping: AbortSignal;
  readonly log: Log;
}

/** Gives each task a slot, and with it a turn. */
export class Tasks {
  readonly #needs: Needs;
  readonly #slots = new Slots();

  constructor(needs: Needs) {
    this.#needs = needs;
    needs.stopping.addEventListener("abort", () => this.#slots.close());
  }

  /** Resolves once the task is in a slot, parked or turned away. */
  async submit(task: Task): Promise<void> {
    const { outbox, parking, stopping } = this.#needs;
    const { ticket, thread, isPromised } = task;
    const { sender } = thread;
    if (outbox.isFull(sender)) return parking.park(ticket, sender, outbox.whenRoom(sender));
    if (!isPromised && this.#slots.isStuck) return this.#turnAway(task);
    if (parking.isBehindOthers(ticket, sender)) return parking.park(ticket, sender);
    if (isPromised && this.#slots.isCrowded) return parking.park(ticket, sender, this.#slots.whenFree());
    const release = await this.#slots.acquire();
    if (stopping.aborted) return;
    if (release) return this.#start(task, release);
    return isPromised ? parking.park(ticket, sender, this.#slots.whenFree()) : this.#turnAway(task);
  }

  #turnAway(task: Task): Promise<void> {
    const { ledger, replies } = this.#needs;
    const { sender, parent } = task.thread;
    const parts = errandOf(stateOf(task.ticket)).series?.parts ?? [];
    const alongside = () => {
      for (const id of [parent, ...parts.map(({ messageId }) => messageId)]) ledger.forget(mailIdentity(sender, id));
    };
    return replies.skip(task, "busy", notices.BUSY, { alongside });
  }

  /** Resolves once the task's files are on disk, and so out of memory. */
  async #start(task: Task, release: () => void): Promise<void> {
    const { line, controls, stateDirectory } = this.#needs;
    const { ticket, thread, rights, mail, command } = task;
    const state = stateOf(ticket);
    const errand = errandOf(state);
    const files = new TaskFiles(stateDirectory);
    const fileSet = keepFiles(files, task.files, { threadId: thread.threadId, mails: [ticket], isSeries: false });
    const origin: MailOrigin = { kind: "mail", ticket, mail, command, errand, fileSet };
    const turn = new Turn(origin, thread, rights, files);

    if (task.remark) turn.activity.remarks.add(task.remark);
    if (mail.undecoded) turn.activity.remarks.add(notices.UNDECODED);
    if (errand.hasUnreadText) turn.activity.remarks.add(notices.FIRST_LINE_ONLY);
    if (errand.caveat) turn.activity.remarks.add(errand.caveat);
    if (state.stage === "cancelled") turn.stop(state.cancelledBy);
    else controls.makeWayFor(turn);
    void line.join(turn, this.#runnerOf(turn, origin, release));
    await files.written().catch(() => {});
  }

  /** Apart from `#start`, whose closures would keep the task's files in memory. */
  #runnerOf(turn: Turn, origin: MailOrigin, release: () => void): () => Promise<void> {
    const { runner, endings, progress, controls, log } = this.#needs;
    return async () => {
      const stopWatching = progress.watch(turn);
      try {
        const outcome = await runner.run(turn).finally(stopWatching);
        await endings.endTask(turn, origin, controls.inViewOfStop(turn, outcome));
      } catch (error) {
        log(`${turn.name}: ${messageOf(error)}`);
        await this.#endWithNotice(turn, origin).catch((failure) => log(`${turn.name}: ${messageOf(failure)}`));
      } finally {
        release();
        this.#needs.afterTurn();
      }
    };
  }

  /** For a turn whose last mail could not be made. What a stop cuts short is left to the next start. */
  async #endWithNotice({ thread, hasStarted }: Turn, { ticket }: MailOrigin): Promise<void> {
    const { replies, stopping } = this.#needs;
    if (ticket.status === "finished" || stopping.aborted) return;
    await replies.notice(thread, hasStarted ? wording.ANSWER_NOT_MADE : wording.didNotRun(), { completes: ticket });
  }
}
