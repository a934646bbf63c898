import { readFileSync, statSync } from "node:fs";
import { StubBridge } from "../../../../packages/testkit/src/stub-bridge.ts";
import {
  answerTo,
  ENDLESS,
  earlierFilesRemark,
  fileRemark,
  linesAskedFor,
  numberedLine,
  patchesRemark,
  TYPED_REMARK,
  turnsRemark,
} from "./protocol.ts";

function aboutFile(path: string): string {
  if (!path.endsWith(".mbox")) return fileRemark(statSync(path).size);
  return patchesRemark(readFileSync(path, "utf8").match(/^diff --git /gm)?.length ?? 0);
}

/** Says what the prompt brought, so that a reply shows whether the channel did its work. */
function describe(prompt: string, earlierTurns: number): string {
  const path = /saved to: (.+)/.exec(prompt)?.[1];
  const earlierSizes = [...prompt.matchAll(/is still at: (.+) /g)].map(([, earlier = ""]) => statSync(earlier).size);
  const remarks = [
    answerTo(prompt),
    path && aboutFile(path),
    earlierSizes.length > 0 && earlierFilesRemark(earlierSizes.reduce((sum, size) => sum + size)),
    earlierTurns > 0 && turnsRemark(earlierTurns),
    prompt.includes("Found in the quote") && TYPED_REMARK,
    ...Array.from({ length: linesAskedFor(prompt) }, (_, number) => numberedLine(number)),
  ];
  return remarks.filter(Boolean).join("\n");
}

/** An agent that answers at once. Its sessions outlive a restart of the channel, as a real agent's do. */
export class InstantAgent {
  prompts = 0;
  readonly #savedSessions = new Set<string>();
  readonly #turnsBySession = new Map<string, number>();

  newBridge(): StubBridge {
    const bridge: StubBridge = new StubBridge(({ sessionId, text }) => {
      this.prompts++;
      // The stub's records would count as the contestant's memory.
      bridge.prompts.length = 0;
      bridge.sessions.length = 0;
      if (text.includes(ENDLESS)) return new Promise(() => {});
      const earlierTurns = this.#turnsBySession.get(sessionId) ?? 0;
      this.#turnsBySession.set(sessionId, earlierTurns + 1);
      return describe(text, earlierTurns);
    }, this.#savedSessions);
    return bridge;
  }
}
