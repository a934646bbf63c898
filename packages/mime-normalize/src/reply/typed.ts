import { isBanner } from "../banner.ts";
import { fold, trimBlankLines } from "../characters.ts";
import { APP_SIGNATURE, isDisclaimer, SERVER_FOOTER } from "../wording/footers.ts";
import type { QuotedLine } from "./quoted-lines.ts";

export interface TypedText {
  /** The line of the sent mail that it follows or changes, or "" at the top. */
  readonly after: string;
  readonly text: string;
}

export interface Additions {
  readonly typed: TypedText[];
  /** Added lines that are quoted in turn, or too long to have been typed. */
  readonly foreign: string[];
}

interface Run {
  readonly after: string;
  readonly isNested: boolean;
  readonly lines: string[];
}

const MAX_TYPED_LENGTH = 64 * 1024;

/** Gathers the lines of a quote that we did not write. */
export function additionsIn(lines: readonly QuotedLine[], sentLines: readonly string[]): Additions {
  const additions: Additions = { typed: [], foreign: [] };
  const runs = runsIn(lines, sentLines);
  const lastLine = sentLines[lines.findLast(({ source }) => source !== undefined)?.source ?? 0]?.trim();
  for (const { after, isNested, lines: added } of runs) {
    const whole = trimBlankLines(added.join("\n"));
    const text = after === "" || after === lastLine ? withoutGatewayText(whole) : whole;
    if (isNested || text.length > MAX_TYPED_LENGTH) additions.foreign.push(whole);
    else if (text) additions.typed.push({ after, text });
  }
  return additions;
}

function runsIn(lines: readonly QuotedLine[], sentLines: readonly string[]): Run[] {
  const ours = lines.filter(({ source }) => source !== undefined);
  const ourDepth = ours.reduce((least, { depth }) => Math.min(least, depth), Number.POSITIVE_INFINITY);
  const runs: Run[] = [];
  let after = "";
  let open: Run | undefined;
  for (const { raw, depth, source, added, unmarked } of lines) {
    if (source !== undefined) {
      after = sentLines[source]?.trim() ?? "";
      open = undefined;
    }
    if (!added) {
      // Blank lines, braces and rules between typed lines were typed too.
      open?.lines.push(open.isNested ? raw : unmarked);
      continue;
    }
    const isNested = depth > ourDepth && source === undefined;
    if (open?.isNested !== isNested) {
      open = { after, isNested, lines: [] };
      runs.push(open);
    }
    open.lines.push(isNested ? raw : added);
  }
  return runs;
}

/** Gateways put a banner above our mail and a footer below it. */
function withoutGatewayText(text: string): string {
  const isRule = (paragraph: string) => /^[\s_=*-]{3,}$/.test(paragraph);
  const isAdded = (paragraph: string) =>
    isBanner(paragraph) ||
    isDisclaimer(paragraph) ||
    SERVER_FOOTER.test(fold(paragraph)) ||
    APP_SIGNATURE.test(fold(paragraph));
  if (text.length > MAX_TYPED_LENGTH) return text;
  if (isBanner(text)) return "";
  const paragraphs = text.split(/\n[ \t]*\n/).filter((paragraph) => !isAdded(paragraph));
  while (isRule(paragraphs.at(-1) ?? "")) paragraphs.pop();
  return trimBlankLines(paragraphs.join("\n\n").replace(/\n[_=-]{5,}$/, ""));
}
