import type { Thread } from "@mail/thread-routes";
import type { Privacy, Replies } from "../replies/replies.ts";
import { brief } from "../state/mail-state.ts";
import { commitSoon, record, type Store, type UnattendedWork } from "../state/schema.ts";
import { type Log, lines, paragraphs, verbatim } from "../text.ts";
import { clipped } from "./wording.ts";

interface Needs {
  readonly store: Store;
  readonly replies: Replies;
  readonly privacy: Privacy;
  readonly log: Log;
}

const cutOff = (work: readonly UnattendedWork[]) =>
  paragraphs(
    "The agent stopped while this was still under way, so no result will come. It was not started again:",
    verbatim(lines(...work.map(({ kind, label }) => `The ${kind}: ${label}`))),
  );

/** Work that no mail in `pending` stands for. It is on record while it runs, so that its thread hears of a cut. */
export class Unattended {
  readonly #needs: Needs;
  /** Entries whose notice is on its way to the spool. */
  readonly #telling = new WeakSet<UnattendedWork>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  begin(kind: UnattendedWork["kind"], label: string, thread: Thread): UnattendedWork {
    const { store, privacy } = this.#needs;
    const work = { kind, label: clipped(privacy.secrets().redact(label)), thread: brief(thread) };
    store.state.unattended.push(work);
    commitSoon(store);
    return work;
  }

  /** Changes the state at once, so that it can share a write with the work's last mail. */
  end(work: UnattendedWork): void {
    const { state } = this.#needs.store;
    state.unattended = state.unattended.filter((each) => each !== work);
  }

  /** Leaves a line for the owner on work that came to nothing. */
  record({ kind, label, thread: { sender, subject } }: UnattendedWork, fate: string): void {
    const { store, privacy, log } = this.#needs;
    const work = privacy.secrets().redact(`The ${kind} "${label}" ${fate}`);
    log(`${work} (${sender})`);
    record(store.state.history, { work, sender, subject });
    commitSoon(store);
  }

  /** Tells each thread once. Without an argument, it is about all that is on record. */
  async tellOfCut(work: readonly UnattendedWork[] = this.#needs.store.state.unattended): Promise<void> {
    const untold = work.filter((each) => !this.#telling.has(each));
    for (const each of untold) this.#telling.add(each);
    for (const group of Map.groupBy(untold, ({ thread }) => thread.threadId).values()) {
      const alongside = () => {
        for (const each of group) {
          this.end(each);
          this.record(each, "was cut off");
        }
      };
      if (group[0]) await this.#needs.replies.notice(group[0].thread, cutOff(group), { alongside });
    }
  }
}
