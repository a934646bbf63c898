import { isBanner } from "../banner.ts";
import { fold, trimBlankLines } from "../characters.ts";
import { isDisclaimer, SERVER_FOOTER, SPEAKS_AS_GATEWAY } from "../wording/footers.ts";
import { splitOffOlderMail } from "./older-mail.ts";
import type { QuotedLine } from "./quoted-lines.ts";

export interface TypedText {
  /** The line of the sent mail that it follows or changes, or "" at the top. */
  readonly after: string;
  readonly text: string;
}

export interface Additions {
  readonly typed: TypedText[];
  /** Added lines that are quoted in turn, belong to an older mail, or are too long to have been typed. */
  readonly foreign: string[];
}

interface Run {
  readonly after: string;
  readonly isNested: boolean;
  /** No line of ours follows it. */
  readonly isBelow: boolean;
  /** No blank line parts it from our line above. */
  readonly adjoins: boolean;
  readonly lines: string[];
}

const MAX_TYPED_LENGTH = 64 * 1024;

/** Gathers the lines of a quote that we did not write. */
export function additionsIn(lines: readonly QuotedLine[], sentLines: readonly string[]): Additions {
  const additions: Additions = { typed: [], foreign: [] };
  const runs = runsIn(lines, sentLines);
  const lastLine = sentLines[lines.findLast(({ source }) => source !== undefined)?.source ?? 0]?.trim();
  for (const { after, isNested, isBelow, adjoins, lines: added } of runs) {
    const whole = trimBlankLines(added.join("\n"));
    const text = after === "" || after === lastLine ? withoutGatewayText(whole) : whole;
    if (isNested || text.length > MAX_TYPED_LENGTH) {
      additions.foreign.push(whole);
      continue;
    }
    const { typed, older } = isBelow ? splitOffOlderMail(text, adjoins) : { typed: text, older: "" };
    if (typed.trim()) additions.typed.push({ after, text: trimBlankLines(typed) });
    if (older.trim()) additions.foreign.push(trimBlankLines(older));
  }
  return additions;
}

function runsIn(lines: readonly QuotedLine[], sentLines: readonly string[]): Run[] {
  const ours = lines.filter(({ source }) => source !== undefined);
  const ourDepth = ours.reduce((least, { depth }) => Math.min(least, depth), Number.POSITIVE_INFINITY);
  const runs: Run[] = [];
  let after = "";
  let open: Run | undefined;
  let between: QuotedLine[] = [];
  const lastOfOurs = lines.findLastIndex(({ source }) => source !== undefined);
  for (const [at, line] of lines.entries()) {
    const { raw, depth, source, added } = line;
    if (source !== undefined) {
      after = sentLines[source]?.trim() ?? "";
      open = undefined;
    }
    if (!added) {
      between.push(line);
      continue;
    }
    const isNested = depth > ourDepth && source === undefined;
    if (open?.isNested !== isNested) {
      const adjoins = source !== undefined || /\S/.test(lines[at - 1]?.unmarked ?? "");
      open = { after, isNested, isBelow: at >= lastOfOurs, adjoins, lines: [] };
      runs.push(open);
      between = [];
    }
    // Blank lines and rules between typed lines were typed too.
    for (const each of between) open.lines.push(isNested ? each.raw : each.unmarked);
    between = [];
    open.lines.push(isNested ? raw : added);
  }
  return runs;
}

/** Gateways put a banner above our mail and a footer below it, often between rules. */
function withoutGatewayText(text: string): string {
  if (text.length > MAX_TYPED_LENGTH) return text;
  const paragraphs = text.split(/\n[ \t]*\n|^[ \t]*[_=*-]{5,}[ \t]*$/m);
  if (paragraphs.length > 1 && isGatewayBanner(text)) return "";
  if (!paragraphs.some(isGatewayText)) return text;
  const typed = paragraphs.filter((paragraph) => !isGatewayText(paragraph)).map(trimBlankLines);
  return typed.filter(Boolean).join("\n\n");
}

function isGatewayText(paragraph: string): boolean {
  const words = fold(paragraph);
  return isGatewayBanner(paragraph) || isDisclaimer(words) || SERVER_FOOTER.test(words);
}

/** "External" alone may be an answer. */
function isGatewayBanner(text: string): boolean {
  return isBanner(text) && SPEAKS_AS_GATEWAY.test(fold(text));
}
