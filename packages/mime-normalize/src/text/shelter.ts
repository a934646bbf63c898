import { type Patch, rewrite } from "./patches.ts";

/** A body in which one line stands in for each patch, so that nothing done to prose can touch the patch. */
export interface Sheltered {
  readonly text: string;
  /** Puts the patches back into any piece of that text. */
  restore(piece: string): string;
  /** The patches that a piece of that text holds. */
  patchesIn(piece: string): Patch[];
}

// Cleaned text has no control character, so a sender cannot write this line. It reads as a patch of one line.
const STAND_IN = /diff --git \p{Cc}(\d+);\n?/gu;
const standIn = (index: number) => `diff --git \u0001${index};`;

/** `clean` gets the text around the patches, and must remove its control characters. */
export function shelter(body: string, patches: readonly Patch[], clean: (prose: string) => string): Sheltered {
  return {
    text: rewrite(body, patches, { prose: clean, patch: (_, index) => standIn(index) }),
    restore: (piece) => piece.replace(STAND_IN, (_, index) => patches[Number(index)]?.text ?? ""),
    patchesIn: (piece) => Array.from(piece.matchAll(STAND_IN)).flatMap(([, index]) => patches[Number(index)] ?? []),
  };
}

/**
 * Finds the plain part's patches in the text of the HTML part, which shows their characters and spoils their white
 * space. The search ends at the first one that the HTML does not show.
 */
export function locatePatches(patches: readonly Patch[], shown: string): Patch[] {
  const located: Patch[] = [];
  // A client that wraps its plain text breaks a patch there, and the HTML then has the better one.
  for (const patch of patches.filter(({ whole }) => whole)) {
    const firstLine = patch.text.slice(0, patch.text.search(/[\t\n]/));
    const start = shown.indexOf(firstLine, located.at(-1)?.end ?? 0);
    const end = start < 0 ? undefined : endOfMatch(patch.text, shown, start);
    if (end === undefined) break;
    located.push({ ...patch, start, end });
  }
  return located;
}

function endOfMatch(text: string, shown: string, start: number): number | undefined {
  const space = /\s*/y;
  const skipSpace = (from: number) => {
    space.lastIndex = from;
    return from + (space.exec(shown)?.[0].length ?? 0);
  };
  let end = start;
  for (const [word] of text.matchAll(/\S+/g)) {
    end = skipSpace(end);
    if (!shown.startsWith(word, end)) return undefined;
    end += word.length;
  }
  // The last line must not go on in the HTML.
  const after = shown.slice(end, skipSpace(end));
  if (after.includes("\n")) return end + after.indexOf("\n");
  return end + after.length === shown.length ? shown.length : undefined;
}
