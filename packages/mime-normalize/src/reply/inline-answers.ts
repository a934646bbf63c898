import { introducesMaterial, pointsToAnswers } from "../history/blocks.ts";
import { isRule, joinLines, type Line, scanLines, textOf } from "../history/lines.ts";
import { openingAt } from "../history/opening.ts";
import type { QuotedLine } from "./quoted-lines.ts";

export interface TextAndQuote {
  readonly text: string;
  readonly quoted: string;
}

/** When a sender says "see my answers below", `normalizeMail` leaves the history in the text. This takes it out. */
export function withoutAnnouncedHistory({ text, quoted }: TextAndQuote): TextAndQuote {
  const lines = scanLines(text);
  const announcement = lines.findIndex((line) => pointsToAnswers([line]));
  if (announcement < 0) return { text, quoted };
  if (quoted)
    return { text: text.endsWith(`\n${quoted}`) ? textOf(scanLines(text.slice(0, -quoted.length))) : text, quoted };
  const start = lines.findIndex((_, at) => at > announcement && startsUnmarkedHistory(lines, at));
  if (start < 0) return { text, quoted };
  const end = lines.findLastIndex((line, at) => at < start && line.kind !== "blank" && !isRule(line)) + 1;
  return { text: textOf(lines.slice(0, end)), quoted: joinLines(lines.slice(start)) };
}

function startsUnmarkedHistory(lines: readonly Line[], at: number): boolean {
  const opening = openingAt(lines, at);
  return opening !== undefined && opening.certainty !== "faint";
}

/** Cuts each quote of ours in the text down to the line that the answer below it follows. */
export function shortenQuotes(text: string, quote: readonly QuotedLine[], sentLines: readonly string[]): string {
  const traced = new Map(quote.map((line) => [line.raw.trimEnd(), line]));
  const wholeLines = wrappedLines(quote, sentLines);
  const runs = runsOf(scanLines(text));
  const isQuoteOfOurs = (run: readonly Line[], at: number) =>
    run[0]?.kind === "quote" &&
    run.every((line) => traced.has(line.raw.trimEnd())) &&
    run.some((line) => traced.get(line.raw.trimEnd())?.source !== undefined) &&
    !introducesMaterial(runs[at - 1]?.findLast((line) => line.kind !== "blank"));
  const ours = runs.map(isQuoteOfOurs);
  if (!ours.includes(true)) return text;

  const shortened = runs.flatMap((run, at) => {
    if (!ours[at]) return run;
    const lines = run.flatMap((line) => traced.get(line.raw.trimEnd()) ?? []);
    const answered = lines.findLastIndex(({ source }) => source !== undefined);
    const isAboveWholeAnswer =
      at === 0 && ours.lastIndexOf(true) === 0 && endsWholeMail(lines[answered], quote, sentLines);
    if (isAboveWholeAnswer) return [];
    const line = lines[answered];
    const whole = wholeLines.get(pairOf(lines[answered - 1], line));
    const kept = [
      whole ? `> ${whole}` : (line?.raw ?? ""),
      ...lines
        .slice(answered + 1)
        .filter(({ added }) => added)
        .map(({ raw }) => raw),
    ];
    return kept.map((raw): Line => ({ raw, kind: "quote", words: "" }));
  });
  return textOf(shortened);
}

/** Groups lines into quotes and the stretches between them. */
function runsOf(lines: readonly Line[]): Line[][] {
  const runs: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    if (at === 0 || (line.kind === "quote") !== (lines[at - 1]?.kind === "quote")) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs;
}

/** The lines of ours that the client wrapped, each under its last two pieces. */
function wrappedLines(quote: readonly QuotedLine[], sentLines: readonly string[]): Map<string, string> {
  const lines = new Map<string, string>();
  for (const [at, line] of quote.entries()) {
    const { source, added } = line;
    if (source === undefined || added || quote[at - 1]?.source !== source || quote[at + 1]?.source === source) continue;
    lines.set(pairOf(quote[at - 1], line), sentLines[source]?.trim() ?? "");
  }
  return lines;
}

function pairOf(above: QuotedLine | undefined, line: QuotedLine | undefined): string {
  return `${above?.raw.trimEnd()}\n${line?.raw.trimEnd()}`;
}

/** A sender who trims the quote to one question shows by that what they answer, so that line must stay. */
function endsWholeMail(
  line: QuotedLine | undefined,
  quote: readonly QuotedLine[],
  sentLines: readonly string[],
): boolean {
  const hasWords = (text: string) => /[\p{L}\p{N}]/u.test(text);
  const ours = quote.filter(({ source }) => source !== undefined);
  const [first, last] = [ours[0], ours.at(-1)];
  if (first?.source === undefined || last?.source === undefined || line?.source !== last.source) return false;
  // Clients leave a signature out of the quote.
  const below = sentLines
    .slice(last.source + 1)
    .join("\n")
    .split(/^-- $/m, 1);
  const above = sentLines.slice(0, first.source).filter((text) => !first.unmarked.includes(text.trim()));
  return ![...above, ...below].some(hasWords);
}
