// How html-to-text lays out the markup that the filter leaves.
import { compile, type DomNode, type FormatCallback } from "html-to-text";
import { readLines, skipBlanks } from "../history/lines.ts";
import { openingAt } from "../history/opening.ts";
import { isWrapper, unwrapLink } from "../text/links.ts";

/** A control character, so that it is never part of the text. */
const CELL_END = "\u001f";
const ONE_BREAK = { leadingLineBreaks: 1, trailingLineBreaks: 1 };
const MAX_OPENING_LENGTH = 2000;
const ADDRESS = /^(?:https?:\/\/\S+|[\w-]+(?:\.[\w-]+)+(?:\/\S*)?)$/i;
/** The ending of "1st", and signs that are raised anyway. */
const NO_EXPONENT = /^(?:st|nd|rd|th|er|re|ème|[ºª®™©]|)$/;

const textOf = (node: DomNode): string => node.data ?? node.children.map(textOf).join("");
const bare = (address: string) => address.replace(/^(?:https?:\/\/|mailto:|tel:)|\/$/gi, "");

const link: FormatCallback = (element, walk, builder) => {
  walk(element.children, builder);
  const target = unwrapLink(element.attribs.href.trim());
  const label = unwrapLink(textOf(element).trim());
  // Clients turn a typed address or file name into a link. Its target adds nothing, and would spoil a command.
  const typed = bare(target) === bare(label) || (isWrapper(target) && ADDRESS.test(label));
  if (label && !typed) builder.addInline(` <${target}>`);
};

/** Writes "2^16" and "x_1", with brackets where the end would be unclear. */
const script: FormatCallback = (element, walk, builder, { prefix = "" }) => {
  const content = textOf(element);
  const text = content.trim();
  if (NO_EXPONENT.test(text)) return walk(element.children, builder);
  const following = (element as DomNode & { next: DomNode | null }).next;
  const runsOn = !/\s$/.test(content) && following !== null && /^[\p{L}\p{N}]/u.test(textOf(following));
  const bracketed = runsOn || !/^-?[\p{L}\p{N}]+$/u.test(text);
  builder.addLiteral(bracketed ? `${prefix}(` : prefix);
  walk(element.children, builder);
  if (bracketed) builder.addLiteral(")");
};

function blockWith(blockTransform: (text: string) => string): FormatCallback {
  return (element, walk, builder) => {
    builder.openBlock({ leadingLineBreaks: 1 });
    walk(element.children, builder);
    builder.closeBlock({ trailingLineBreaks: 1, blockTransform });
  };
}

/** html-to-text's own tables take time that grows with the square of their rows. */
function joinCells(row: string): string {
  if (!row.includes(CELL_END)) return row;
  const cells = row.split(CELL_END).map((cell) => cell.replace(/^\n+/, ""));
  if (cells.at(-1) === "") cells.pop();
  // Cells of several lines lay out a page, where an empty one keeps no column in place.
  const kept = cells.some((cell) => cell.includes("\n")) ? cells.filter((cell) => /\S/.test(cell)) : cells;
  return kept
    .map((cell, at) => (at === 0 ? cell : `|${cell && " "}${cell}`))
    .filter(Boolean)
    .join(" ");
}

/** A quote that no client has marked is the sender's own text, unless it opens as an earlier mail does. */
function markIfHistory(quote: string): string {
  const lines = readLines(quote.slice(0, MAX_OPENING_LENGTH));
  return openingAt(lines, skipBlanks(lines, 0)) ? `> ${quote.replaceAll("\n", "\n> ")}` : quote;
}

export const layOut = compile({
  wordwrap: false,
  // The default also counts U+200B as a space, which would cut a word in two.
  whitespaceCharacters: " \t\r\n\f",
  baseElements: { selectors: [] },
  // The default would cut the text off in silence.
  limits: { maxInputLength: Infinity },
  formatters: {
    link,
    script,
    literal: (element, _walk, builder) => builder.addLiteral(textOf(element)),
    cell: blockWith((text) => text + CELL_END),
    row: blockWith(joinCells),
    unmarkedQuote: blockWith(markIfHistory),
  },
  selectors: [
    { selector: "a", format: "link" },
    { selector: "tt", format: "literal" },
    { selector: "s", format: "inlineSurround", options: { prefix: "[struck out: ", suffix: "]" } },
    { selector: "sup", format: "script", options: { prefix: "^" } },
    { selector: "sub", format: "script", options: { prefix: "_" } },
    { selector: "blockquote", options: { ...ONE_BREAK, trimEmptyLines: false } },
    { selector: "aside", format: "unmarkedQuote" },
    { selector: "hr", options: { ...ONE_BREAK, length: 5 } },
    { selector: "ul", options: { ...ONE_BREAK, itemPrefix: "- " } },
    { selector: "ol", options: ONE_BREAK },
    { selector: "li", format: "block", options: ONE_BREAK },
    { selector: "table", format: "row" },
    { selector: "tr", format: "row" },
    { selector: "td", format: "cell" },
  ],
});
