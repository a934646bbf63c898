import type { BackgroundResponseContext } from "@qwen-code/channel-base";

export interface BackgroundReport {
  readonly taskId: string;
  readonly text: string;
}

/** The host gives the agent's report on background work in pieces. This joins them, so that each makes one mail. */
export class BackgroundReports {
  /** By the id of the reporting turn, which holds that of its session. */
  readonly #unfinished = new Map<string | undefined, BackgroundReport>();

  /** Gives the whole report once its last piece is in. */
  add(piece: string, context?: BackgroundResponseContext): BackgroundReport | undefined {
    const { taskId = "", turnId, turnComplete = true } = context ?? {};
    const text = [this.#unfinished.get(turnId)?.text, piece].filter((part) => part?.trim()).join("\n\n");
    this.#unfinished.delete(turnId);
    if (turnComplete) return { taskId, text };
    this.#unfinished.set(turnId, { taskId, text });
    return undefined;
  }

  /** Takes out the reports whose last pieces are not in. */
  takeUnfinished(): BackgroundReport[] {
    const reports = [...this.#unfinished.values()];
    this.#unfinished.clear();
    return reports;
  }
}
