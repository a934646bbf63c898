import { type MailRole, mayBeForward } from "../subject.ts";
import { FAILURE, POINTS_BELOW, TRANSCRIPT } from "../wording/cues.ts";
import { type Block, introducesMaterial, pointsToAnswers, readBlocks } from "./blocks.ts";
import { isRule, type Line, readLines, scanLines, textOf } from "./lines.ts";
import { mentions, namesIn, type People } from "./people.ts";
import { isFooter, isSignOff, signatureStart } from "./signature.ts";

export interface Split {
  readonly text: string;
  readonly quoted: string;
  readonly signature: string;
}

export interface MailContext extends People {
  readonly role: MailRole;
  readonly subject?: string;
}

/** A block, with what it gives to the text and to the signature. History gives nothing to either. */
interface Part {
  readonly block: Block;
  readonly isHistory: boolean;
  readonly written: readonly Line[];
  readonly signature: readonly Line[];
}

/** How much of a client's quote stays above the answer to it. */
const MAX_ANSWERED_LINES = 30;
const BLANK: Line = { raw: "", kind: "blank", words: "" };

/** Parts a body into what its sender wrote, the history and the signature. In doubt, a line is the sender's. */
export function splitBody(body: string, context: MailContext): Split {
  if (context.role === "forward") return { text: textOf(scanLines(body)), quoted: "", signature: "" };
  const blocks = readBlocks(readLines(body), context.role === "reply", context);
  const parts = partsOf(blocks, markHistory(blocks, context), context.from);
  const quoted = textOf(parts.flatMap(({ block, isHistory }) => (isHistory ? [...block.opening, ...block.lines] : [])));
  const signature = textOf(parts.flatMap((part) => part.signature));
  if (isBareForward(parts, context)) return { text: quoted, quoted: "", signature };
  return { text: textOf(textLines(parts)), quoted, signature };
}

/** A mail that holds nothing but somebody else's mail hands that mail on, unless its subject says that it replies. */
function isBareForward(parts: readonly Part[], { subject, role, recipients }: MailContext): boolean {
  if (subject === undefined || !parts.every(({ written }) => isBlank(written))) return false;
  const author = parts.find(({ isHistory }) => isHistory)?.block.author;
  if (!author || !mayBeForward(subject, role)) return false;
  // A header block may give a name alone, and the reply's To an address alone.
  const names = namesIn(recipients).flatMap((name) => name.split("@", 1));
  return !mentions(author, names.filter(Boolean));
}

/** A bare quote is history if it goes on from a client's quote, or ends a reply that has no other. */
function markHistory(blocks: readonly Block[], { role, from }: MailContext): boolean[] {
  const firstHistory = blocks.findIndex((block) => block.kind === "history");
  return blocks.map((block, at) => {
    if (block.kind !== "quote") return block.kind === "history";
    const before = blocks[at - 1]?.kind === "own" ? (blocks[at - 1]?.lines ?? []) : [];
    const above = before.findLast((line) => line.kind !== "blank");
    if (introducesMaterial(above)) return false;
    if (block.lines.slice(0, 2).some((line) => line.words && TRANSCRIPT.test(line.raw))) return false;
    if (firstHistory >= 0) return at > firstHistory;
    if (role !== "reply" || at > 1 || FAILURE.test(block.lines[0]?.words ?? "")) return false;
    const after = blocks[at + 1];
    const endsMail = !after || (at === blocks.length - 2 && after.kind === "own" && isFooter(after.lines, from));
    const setApart = !above || before.at(-1)?.kind === "blank";
    return endsMail && setApart && !POINTS_BELOW.test(above?.words ?? "");
  });
}

function partsOf(blocks: readonly Block[], history: readonly boolean[], from: string): Part[] {
  const signatureStartIn = ({ lines }: Block, at: number): number => {
    if (history[at - 1] && isFooter(lines, from)) return 0;
    // Between two quotes, a "--" is more likely the sender's own.
    const closesText = at === blocks.length - 1 || blocks[at + 1]?.kind === "history" || (at === 0 && history[1]);
    return closesText ? signatureStart(lines, from) : lines.length;
  };
  return blocks.map((block, at) => {
    if (history[at]) return { block, isHistory: true, written: [], signature: [] };
    if (block.kind !== "own") return { block, isHistory: false, written: block.lines, signature: [] };
    const end = signatureStartIn(block, at);
    const kept = block.lines.slice(0, end);
    const written = blocks[at + 1]?.kind === "history" ? withoutClosingRule(kept) : kept;
    return { block, isHistory: false, written, signature: block.lines.slice(end) };
  });
}

/** The rule above history is the client's. */
function withoutClosingRule(lines: readonly Line[]): Line[] {
  return lines.slice(0, lines.findLastIndex((line) => line.kind !== "blank" && !isRule(line)) + 1);
}

/** What the sender wrote, with the quoted lines that it answers. */
function textLines(parts: readonly Part[]): Line[] {
  // The sender points to answers, and none stands outside the quote: they were typed into it.
  const typedInto = pointsToAnswers(parts[0]?.written ?? []) && parts.slice(1).every(({ written }) => isBlank(written));
  return parts.flatMap(({ block, isHistory, written }, at) => {
    if (!isHistory) return written;
    if (typedInto) return [BLANK, ...block.opening, ...block.lines];
    const next = parts[at + 1];
    if (next?.block.kind !== "own" || isBlank(next.written)) return [];
    const signsOff = at > 0 && at === parts.length - 2 && isSignOff(next.written);
    return signsOff ? [] : answeredLines(block, next.written);
  });
}

function answeredLines(block: Block, answer: readonly Line[]): Line[] {
  // An answer squeezed between quoted lines is about the paragraph that it interrupts.
  const squeezed = answer.length === 1;
  const paragraph = block.lines.findLastIndex((line, at) => !line.words && at < block.lines.length - 1) + 1;
  const lines = squeezed ? block.lines.slice(paragraph) : block.lines;
  if (block.kind === "quote") return lines;
  const newest = lines.filter((line) => !/^ *> ?>/.test(line.raw));
  const answered = newest.some((line) => line.words) ? newest : lines;
  return [BLANK, ...answered.slice(-MAX_ANSWERED_LINES)];
}

function isBlank(lines: readonly Line[]): boolean {
  return lines.every((line) => line.kind === "blank");
}
