import type { BackgroundResponseContext } from "@qwen-code/channel-base";

export interface BackgroundReport {
  readonly text: string;
  readonly context?: BackgroundResponseContext;
}

/** The host gives the agent's report on background work in pieces. This joins them, so that each makes one mail. */
export class BackgroundReports {
  readonly #unfinished = new Map<string, BackgroundReport & { sessionId: string }>();

  /** Gives the whole report once its last piece is in. */
  add(sessionId: string, piece: string, context?: BackgroundResponseContext): BackgroundReport | undefined {
    const key = `${sessionId} ${context?.turnId}`;
    const text = [this.#unfinished.get(key)?.text, piece].filter((part) => part?.trim()).join("\n\n");
    this.#unfinished.delete(key);
    if (context?.turnComplete !== false) return { text, context };
    this.#unfinished.set(key, { sessionId, text, context });
    return undefined;
  }

  /** Takes out the reports of a session whose last pieces will never come. */
  takeUnfinished(sessionId: string): BackgroundReport[] {
    const taken = [...this.#unfinished].filter(([, report]) => report.sessionId === sessionId);
    for (const [key] of taken) this.#unfinished.delete(key);
    return taken.map(([, report]) => report);
  }
}
