import { layOut } from "./layout.ts";
import type { Attributes } from "./style.ts";

interface Element {
  name: string;
  attributes: Attributes;
  /** The list items that it has had in this piece. */
  items: number;
  /** Cells or items without text, which keep their place if this element is written. */
  emptyChildren: string;
}

// html-to-text builds a tree of its whole input, and copies the text once for each level. So it gets pieces of about
// this length, nested no deeper than this.
const PIECE_LENGTH = 32 * 1024;
const MAX_PIECE_LENGTH = 1024 * 1024;
const MAX_DEPTH = 64;
const MAX_INDENTS = 8;

const INLINE = new Set(["a", "sup", "sub"]);
const INDENTING = new Set(["blockquote", "aside", "ol", "ul"]);
const KEEPS_PLACE = new Set(["td", "li"]);
/** Holds an empty line open. Cleaning removes it. */
const FILLER = "\ufeff";

function escapeHtml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}

function startTag({ name, attributes }: Element): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeHtml(value)}"`);
  return `<${name}${written.join("")}>`;
}

/** What an element is opened as in the next piece, so that no marker, number or link is written twice. */
function continuationOf({ name, attributes, items }: Element): Partial<Element> {
  if (INLINE.has(name)) return { name: "span", attributes: {} };
  if (name === "li") return { name: "div" };
  return name === "ol"
    ? { attributes: { ...attributes, start: String(Number(attributes.start) + items) }, items: 0 }
    : {};
}

/**
 * Collects the visible part of a page as plain markup, and has html-to-text lay it out. Empty blocks and a block's last
 * line break are left out: a browser shows neither, and html-to-text would make a blank line of each.
 */
export class Markup {
  readonly #texts: string[] = [];
  readonly #open: Element[] = [];
  #piece = "";
  /** How many of the open elements have their start tag in the piece. */
  #written = 0;
  #indents = 0;
  #lineHasText = false;
  #breakWaits = false;

  /** Starts an element, and returns what ends it. */
  open(name: string, attributes: Attributes = {}): () => void {
    const isBlock = !INLINE.has(name);
    if (this.#open.length >= MAX_DEPTH) return isBlock ? this.#openFlat() : () => {};
    const indents = INDENTING.has(name) ? 1 : 0;
    if (indents > 0 && this.#indents >= MAX_INDENTS) return this.open("div");
    // Its blank line would come between a list's marker and the item.
    if (name === "p" && this.#open.at(-1)?.name === "li") return this.open("div");
    if (isBlock) this.#endLine();
    this.#endLongPiece(isBlock);
    const parent = this.#open.at(-1);
    if (parent && name === "li") parent.items++;
    this.#indents += indents;
    const element = { name, attributes, items: 0, emptyChildren: "" };
    this.#open.push(element);
    return () => {
      if (isBlock) this.#endLine();
      this.#indents -= indents;
      this.#close(element);
    };
  }

  /** With `literal`, its spaces and line breaks stay. */
  text(text: string, { literal = false, struck = false } = {}): void {
    if (!literal) this.#addWords(escapeHtml(text), struck);
    else {
      for (const [at, line] of text.split("\n").entries()) {
        if (at > 0) this.lineBreak();
        if (line) this.#addWords(`<tt>${escapeHtml(line)}</tt>`, struck && /\S/.test(line));
      }
    }
  }

  lineBreak(): void {
    this.#writeBreak();
    this.#breakWaits = true;
  }

  rule(): void {
    this.#endLine();
    this.#write("<hr>");
  }

  finish(): string {
    this.#endLine();
    this.#endPiece();
    return this.#texts.join("\n");
  }

  #addWords(html: string, struck: boolean): void {
    if (!/[^ \t\r\n\f]/.test(html)) {
      if (this.#lineHasText && !this.#breakWaits) this.#piece += " ";
      return;
    }
    this.#writeBreak();
    if (struck && /^\s/.test(html) && this.#lineHasText) this.#write(" ");
    this.#write(struck ? `<s>${html.trim()}</s>${/\s$/.test(html) ? " " : ""}` : html);
    this.#lineHasText = true;
  }

  #writeBreak(): void {
    if (!this.#breakWaits) return;
    this.#endLine();
    if (!this.#endLongPiece(true)) this.#piece += "<br>";
  }

  #endLine(): void {
    if (this.#breakWaits && !this.#lineHasText) this.#write(FILLER);
    this.#breakWaits = false;
    this.#lineHasText = false;
  }

  /** A block that is nested too deep only starts and ends a line. */
  #openFlat(): () => void {
    const breakLine = () => {
      this.#breakWaits ||= this.#lineHasText;
    };
    breakLine();
    return breakLine;
  }

  #write(html: string): void {
    for (const element of this.#open.slice(this.#written)) {
      this.#piece += startTag(element) + element.emptyChildren;
      element.emptyChildren = "";
    }
    this.#written = this.#open.length;
    this.#piece += html;
  }

  #close({ name }: Element): void {
    this.#open.pop();
    const parent = this.#open.at(-1);
    if (this.#written > this.#open.length) {
      this.#written--;
      this.#piece += `</${name}>`;
    } else if (parent && KEEPS_PLACE.has(name)) {
      if (this.#written === this.#open.length) this.#piece += `<${name}></${name}>`;
      else parent.emptyChildren += `<${name}></${name}>`;
    }
  }

  /** Pieces are joined by a line break, so one ends inside a line or a row only when it has grown far too long. */
  #endLongPiece(betweenLines: boolean): boolean {
    const limit = betweenLines && this.#open.at(-1)?.name !== "tr" ? PIECE_LENGTH : MAX_PIECE_LENGTH;
    if (this.#piece.length <= limit) return false;
    for (const element of this.#open.slice(0, this.#written)) Object.assign(element, continuationOf(element));
    this.#endPiece();
    return true;
  }

  #endPiece(): void {
    // Neighbouring struck words make one mark.
    if (this.#piece) this.#texts.push(layOut(this.#piece.replace(/<\/s>( *)<s>/g, "$1")));
    this.#piece = "";
    this.#written = 0;
  }
}
