import type { SessionUpdate } from "@mail/acp";
import type { SessionEvent } from "@mail/agent";
import type { BackgroundResponseContext } from "@qwen-code/channel-base";
import { type BackgroundReport, BackgroundReports } from "./background-reports.ts";
import { backgroundSign } from "./background-signs.ts";
import type { Transcript } from "./transcript.ts";

type Turns = Pick<Transcript, "isInTurn" | "subjectOf">;

/** The agent may never report on finished work: a new prompt cuts a report off, and a cancelled turn holds it back. */
export const REPORT_WAIT_MILLISECONDS = 120_000;

/** Follows the work that one session goes on with after a turn, from its start until the agent has reported on it. */
export class BackgroundWork {
  readonly #onEvent: (event: SessionEvent) => void;
  readonly #turns: Turns;
  readonly #reports = new BackgroundReports();
  /** By the work's id: the host's line on how it finished, once it has. */
  readonly #work = new Map<string, string | undefined>();
  #silence: NodeJS.Timeout | undefined;

  constructor(onEvent: (event: SessionEvent) => void, turns: Turns) {
    this.#onEvent = onEvent;
    this.#turns = turns;
  }

  readUpdate(update: SessionUpdate): void {
    this.#silence?.refresh();
    const sign = backgroundSign(update);
    if (sign?.kind === "started") this.#begin(sign.id, this.#turns.subjectOf(sign.callId) ?? sign.id);
    if (sign?.kind === "stopped") this.#end(sign.id, "");
    if (sign?.kind !== "finished") return;
    this.#begin(sign.id, sign.line);
    this.#work.set(sign.id, sign.line);
    this.#silence ??= setTimeout(() => this.#giveUpOnReports(), REPORT_WAIT_MILLISECONDS).unref();
  }

  readReport(piece: string, context?: BackgroundResponseContext): void {
    const report = this.#reports.add(piece, context);
    if (report) this.#endWith(report);
  }

  /** Tells what is known of finished work, without waiting for the agent any longer. */
  flush(): void {
    clearTimeout(this.#silence);
    this.#silence = undefined;
    for (const report of this.#reports.takeUnfinished()) this.#endWith(report);
    for (const [id, line] of this.#work) if (line !== undefined) this.#end(id, line);
  }

  #giveUpOnReports(): void {
    if (this.#turns.isInTurn()) this.#silence?.refresh();
    else this.flush();
  }

  #begin(id: string, label: string): void {
    if (this.#work.has(id)) return;
    this.#work.set(id, undefined);
    this.#onEvent({ kind: "background-started", id, label });
  }

  #endWith({ text, taskId }: BackgroundReport): void {
    this.#end(taskId, text || (this.#work.get(taskId) ?? ""));
  }

  #end(id: string, text: string): void {
    if (this.#work.delete(id) || text) this.#onEvent({ kind: "background-ended", id, text });
  }
}
