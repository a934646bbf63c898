import { sidesOf, splitAtDiffs } from "./diffs.ts";

export interface RedactedAnswer {
  readonly text: string;
  /** Something was taken out: a secret in the text, or a whole diff. */
  readonly redacted: boolean;
  readonly withheldPatches: number;
}

const WITHHELD = "(A patch was withheld here, because it holds a password or token.)";

/** Takes the secrets out of an answer. A diff is kept or withheld whole, since a placeholder in it would be applied. */
export function redactAnswer(answer: string, redact: (text: string) => string): RedactedAnswer {
  const original = splitAtDiffs(answer);
  const isClean = (diff: string) => [diff, ...sidesOf(diff)].every((text) => redact(text) === text);
  const cleanDiffs = new Set(original.filter(({ isDiff, text }) => isDiff && isClean(text)).map(({ text }) => text));

  // A secret that runs across the edge of a diff shows only in the whole answer.
  const whole = redact(answer);
  const crossesEdge = original.map(({ text }) => redact(text)).join("") !== whole;
  const segments = crossesEdge ? splitAtDiffs(whole) : original;

  let text = "";
  let withheldPatches = 0;
  for (const segment of segments) {
    if (!segment.isDiff) text += redact(segment.text);
    else if (cleanDiffs.has(segment.text)) text += segment.text;
    else {
      text += segment.text.endsWith("\n") ? `${WITHHELD}\n` : WITHHELD;
      withheldPatches++;
    }
  }
  return { text, redacted: text !== answer, withheldPatches };
}
