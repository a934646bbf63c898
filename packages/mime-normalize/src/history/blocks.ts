import { COMMAND_OR_DIFF, POINTS_TO_MAIL, REACTION, UNFINISHED } from "../wording/cues.ts";
import { ANSWERS_INSIDE } from "../wording/history.ts";
import { ADDRESS, DATE } from "./attribution.ts";
import { isRule, type Line, skipBlanks } from "./lines.ts";
import { isForwardMarker, type Opening, openingAt } from "./opening.ts";
import { mentions, namesIn, type People } from "./people.ts";

export interface Block {
  /**
   * - "own": the sender's lines.
   * - "forward": a forwarded mail, or history that the sender wrote into. It runs to the end.
   * - "history": a client's opening with its quote, or with all that follows when nothing marks the quote's end.
   * - "quote": lines that start with ">" under no opening: more history, or something pasted.
   */
  readonly kind: "own" | "forward" | "history" | "quote";
  /** The words of the opening that name who wrote the earlier mail, if any do. */
  readonly author?: string;
  readonly opening: Line[];
  readonly lines: Line[];
}

/** Cuts a body into blocks, in one pass from the top. */
export function readBlocks(lines: readonly Line[], isReply: boolean, people: People): Block[] {
  const blocks: Block[] = [];
  const isThirdParty = thirdPartyTest(lines, people);
  const lastAttributedQuote = lines.findLastIndex(
    (line, at) =>
      line.kind === "text" && line.words.endsWith(":") && lines[skipBlanks(lines, at + 1)]?.kind === "quote",
  );
  let own: Line[] = [];
  let lastOwn: Line | undefined;
  let at = 0;
  const take = (kind: Block["kind"], bodyStart: number, end: number, author = "") => {
    if (own.length > 0) blocks.push({ kind: "own", opening: [], lines: own });
    blocks.push({ kind, author, opening: lines.slice(at, bodyStart), lines: lines.slice(bodyStart, end) });
    own = [];
    lastOwn = undefined;
    at = end;
  };

  for (let line = lines[at]; line; line = lines[at]) {
    // A quote may start with empty lines.
    let head = at;
    while (lines[head]?.kind === "quote" && !lines[head]?.words && lines[head + 1]?.kind === "quote") head++;
    if (isForwardMarker(lines[head] ?? line)) {
      take("forward", at, lines.length);
      continue;
    }
    const opening = openingAt(lines, head);
    const end = opening?.end ?? at + 1;
    const next = opening ? skipBlanks(lines, end) : end;
    const pasted = introduces(lastOwn) || (opening !== undefined && leadsInto(lastOwn, opening));
    const quoteBelow = next < lastAttributedQuote;
    // "Docker wrote:" is the sender's own if nothing was replied to, or if the real history is still to come.
    const opensQuote = opening?.certainty === "faint" ? isReply && !quoteBelow : isReply || !pasted;
    if (line.kind === "quote") {
      const attributed = opening && (!pasted || (isReply && opening.certainty !== "faint"));
      const blockEnd = Math.max(end, quoteEnd(lines, at));
      if (attributed) take("history", end, blockEnd, opening.author);
      else take("quote", at, blockEnd);
    } else if (opening && lines[next]?.kind === "quote" && opensQuote && !isThirdParty(opening)) {
      take("history", next, quoteEnd(lines, next), opening.author);
    } else if (opening && !pasted && endsNewText(opening, isReply, quoteBelow) && !isThirdParty(opening)) {
      if (pointsToAnswers(own)) take("forward", at, lines.length);
      else take("history", end, lines.length, opening.author);
    } else {
      for (const kept of lines.slice(at, end)) {
        own.push(kept);
        if (kept.kind !== "blank" && !isRule(kept)) lastOwn = kept;
      }
      at = end;
    }
  }
  if (own.length > 0) blocks.push({ kind: "own", opening: [], lines: own });
  return blocks;
}

/** A reply quotes whom it goes to. Above that quote, a mail from anybody else was pasted by the sender. */
function thirdPartyTest(lines: readonly Line[], { from, recipients }: People): (opening: Opening) => boolean {
  const addresses = namesIn(recipients).filter((name) => ADDRESS.test(name));
  const everyone = namesIn(`${from},${recipients}`);
  const hasAddress = (line: Line | undefined) => line?.kind === "text" && line.words.includes("@");
  const opensAnswered = (line: Line, at: number) =>
    // Apple Mail puts the attribution inside the quote, and Gmail wraps it before the address.
    (hasAddress(line) || hasAddress(lines[at + 1]) || (line.kind === "quote" && lines[at - 1]?.kind !== "quote")) &&
    mentions(openingAt(lines, at)?.author ?? "", addresses);
  let answered: number | undefined;
  return ({ author, end }) => {
    if (mentions(author, everyone)) return false;
    answered ??= lines.findLastIndex(opensAnswered);
    // Right below a bare separator, it is that separator's own mail.
    return answered > skipBlanks(lines, end);
  };
}

/** Weaker signs than a colon, which count against an opening that a person could have pasted. */
function leadsInto(line: Line | undefined, { certainty, raw }: Opening): boolean {
  const words = line?.words ?? "";
  return (certainty !== "client" && UNFINISHED.test(words)) || (raw === true && POINTS_TO_MAIL.test(words));
}

export function pointsToAnswers(lines: readonly Line[]): boolean {
  return lines.some(({ words }) => ANSWERS_INSIDE.test(words));
}

/** "Here is the log:" makes what follows part of the sender's text. */
export function introduces(line: Line | undefined): boolean {
  const words = line?.words ?? "";
  // An emoji's name, and an attribution that no table knows, end in a colon too.
  if (!words.endsWith(":") || /^:[\w+-]+:$/.test(words) || REACTION.test(words)) return false;
  return !(DATE.test(words) && /<[^<>\s@]+@[^<>\s]+>/.test(words));
}

/** Whether lines that start with ">" below this one are the sender's own: a passage, a program's output or a diff. */
export function introducesMaterial(line: Line | undefined): boolean {
  const words = line?.words ?? "";
  return introduces(line) || UNFINISHED.test(words) || COMMAND_OR_DIFF.test(words);
}

/** Nothing marks where such history ends, so all that follows goes with it. That takes more evidence. */
function endsNewText({ certainty }: Opening, isReply: boolean, quoteBelow: boolean): boolean {
  if (certainty === "client") return true;
  return isReply && (certainty === "likely" || (certainty === "possible" && !quoteBelow));
}

function quoteEnd(lines: readonly Line[], start: number): number {
  let end = start;
  for (let at = start; lines[at]?.kind === "quote" || continuesQuote(lines, at); at = skipBlanks(lines, end)) {
    // Quotes that a blank line parts are one block, unless the second is a client's.
    if (at > end && openingAt(lines, at)) break;
    end = at + 1;
  }
  return end;
}

/** A relay that wraps a quoted line leaves the end unmarked. It is sure only if it closes what the line opened. */
function continuesQuote(lines: readonly Line[], at: number): boolean {
  const [above, line, below] = [lines[at - 1], lines[at], lines[at + 1]];
  if (above?.kind !== "quote" || line?.kind !== "text" || below?.kind !== "quote") return false;
  const isOpen = ({ words }: Line) => words.split('"').length % 2 === 0;
  return (isOpen(above) && isOpen(line)) || (above.words.endsWith("<") && /^\S+>/.test(line.words));
}
