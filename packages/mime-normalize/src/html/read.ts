import { setImmediate as nextTurn } from "node:timers/promises";
import { type Handler, Parser } from "htmlparser2";
import { isBareLine, isClientQuote, isQuote, isSignature, plainMarker } from "./clients.ts";
import { type ShownImage, Surroundings } from "./images.ts";
import { Markup } from "./markup.ts";
import { type Attributes, addRules, type Look, lookOf, PAGE, type StyleRules, shows } from "./style.ts";

export interface HtmlText {
  /** With ">" before quoted lines, as in a plain-text mail. */
  readonly text: string;
  /** Words outside any quote were hidden from the reader, and are left out. */
  readonly hidesText: boolean;
  /** Words outside any quote are struck out, and marked as such. */
  readonly strikesText: boolean;
  /** A stray end tag closed a quote, so history may pass for new text. */
  readonly misnested: boolean;
  readonly images: readonly ShownImage[];
  /** The work that it took: one for each character that shows, and a few for each element. */
  readonly cost: number;
  /** It was not read to its end, because that would have cost too much. */
  readonly cut: boolean;
}

export const MAX_HTML_DEPTH = 1000;
const CHUNK_LENGTH = 8 * 1024;
const ELEMENT_COST = 8;

const NEVER_SHOWN = new Set(["script", "style", "title", "template", "xml", "iframe", "noembed", "noframes"]);
const PARAGRAPHS = new Set("p h1 h2 h3 h4 h5 h6".split(" "));
const STRUCTURES = new Set("table tr td ul li".split(" "));
const BLOCKS = new Set(
  "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form header main nav option pre section summary".split(
    " ",
  ),
);
const EMOJI = /^\p{Extended_Pictographic}\P{L}{0,15}$/u;

/** Where an element stands. */
interface Place {
  readonly quoted: boolean;
  readonly linked: boolean;
  readonly inSignature: boolean;
  readonly inTable: boolean;
}

interface Frame {
  look: Look;
  readonly place: Place;
  readonly close?: (() => void) | undefined;
}

const TOP: Place = { quoted: false, linked: false, inSignature: false, inTable: false };

/** The text that a person sees. Nothing is loaded. Undefined when the elements are nested too deep. */
export async function readHtml(html: string, maxCost: number): Promise<HtmlText | undefined> {
  const filter = new Filter();
  const parser = new Parser(filter);
  const source = html.replace(/\r\n?/g, "\n");
  let at = 0;
  for (; at < source.length && filter.cost < maxCost; at += CHUNK_LENGTH) {
    if (at > 0) await nextTurn();
    parser.write(source.slice(at, at + CHUNK_LENGTH));
    if (filter.tooDeep) return undefined;
  }
  parser.end();
  const { markup, surroundings, hidesText, strikesText, misnested, cost } = filter;
  surroundings.endLine();
  return {
    text: markup.finish(),
    hidesText,
    strikesText,
    misnested,
    images: surroundings.images,
    cost,
    cut: at < source.length,
  };
}

/** Passes on what shows, as the few elements that the layout knows. */
class Filter implements Partial<Handler> {
  readonly markup = new Markup();
  readonly surroundings = new Surroundings();
  cost = 0;
  tooDeep = false;
  hidesText = false;
  strikesText = false;
  misnested = false;
  readonly #page: Frame = { look: PAGE, place: TOP };
  readonly #frames: Frame[] = [];
  readonly #rules: StyleRules = new Map();
  #unshown = 0;
  #sheet = "";
  #startsPre = false;
  #historyBegan = false;
  /** A line that goes above the next text. */
  #marker: string | undefined;

  get #frame(): Frame {
    return this.#frames.at(-1) ?? this.#page;
  }

  onopentag(name: string, attributes: Attributes): void {
    this.cost += ELEMENT_COST;
    const parent = this.#frame;
    const look = lookOf(name, attributes, parent.look, this.#rules);
    const block = look.removed ? undefined : this.#blockFor(name, attributes);
    const place = {
      quoted: parent.place.quoted || block === "blockquote",
      linked: parent.place.linked || (name === "a" && "href" in attributes),
      inSignature: parent.place.inSignature || isSignature(attributes),
      inTable: parent.place.inTable || name === "table",
    };
    let close: Frame["close"];
    if (NEVER_SHOWN.has(name)) close = this.#skip(name);
    else if (block) close = this.#openBlock(block, attributes);
    else if (!look.removed && this.#unshown === 0) close = this.#openInline(name, attributes, look, place);
    this.#frames.push({ look, place, close });
    this.#startsPre = name === "pre";
    if (this.#frames.length >= MAX_HTML_DEPTH) this.tooDeep = true;
  }

  onclosetag(name: string, isImplied: boolean): void {
    this.misnested ||= isImplied && name === "blockquote";
    this.#frames.pop()?.close?.();
  }

  ontext(data: string): void {
    const { look, place } = this.#frame;
    const text = this.#startsPre ? data.replace(/^\n/, "") : data;
    this.#startsPre = false;
    if (this.#unshown > 0) this.#sheet += text;
    else if (shows(look)) this.#show(text, look, place);
    else {
      this.hidesText ||= !place.quoted && /[\p{L}\p{N}]/u.test(text);
      if (!look.removed && /\s/.test(text)) this.markup.text(" ");
    }
  }

  #show(text: string, look: Look, place: Place): void {
    this.cost += look.preformatted ? text.length : text.trim().length;
    const hasWords = /\S/.test(text);
    if (hasWords) {
      // The client may have written the delimiter itself.
      if (this.#marker && !text.trimStart().startsWith("--")) {
        this.markup.text(this.#marker);
        this.markup.lineBreak();
      }
      this.#marker = undefined;
      this.strikesText ||= look.struck && !place.quoted;
    }
    this.markup.text(text, { literal: look.preformatted, struck: look.struck && hasWords });
    this.surroundings.text(text);
  }

  #skip(name: string): () => void {
    this.#unshown++;
    this.#sheet = "";
    return () => {
      this.#unshown--;
      if (name !== "style") return;
      addRules(this.#sheet, this.#rules);
      // A rule that we do not follow may darken the page, and white text then shows.
      if (!this.#sheet.includes("background")) return;
      for (const frame of [this.#page, ...this.#frames]) frame.look = { ...frame.look, background: "" };
    };
  }

  /** The layout's element for a block, or undefined for what stays in the line. */
  #blockFor(name: string, attributes: Attributes): string | undefined {
    if (isQuote(name, attributes)) {
      this.surroundings.endLine();
      this.#historyBegan ||= isClientQuote(attributes, this.surroundings.lastLine);
      return this.#historyBegan ? "blockquote" : "aside";
    }
    if (STRUCTURES.has(name) || name === "ol") return name;
    if (name === "th") return "td";
    if (PARAGRAPHS.has(name)) return isBareLine(attributes) ? "div" : "p";
    return BLOCKS.has(name) || plainMarker(attributes) ? "div" : undefined;
  }

  #openBlock(block: string, attributes: Attributes): () => void {
    const marker = plainMarker(attributes);
    this.#marker = marker ?? this.#marker;
    this.surroundings.endLine();
    const close = this.markup.open(block, block === "ol" ? numberingOf(attributes) : {});
    return () => {
      if (marker) this.#marker = undefined;
      this.surroundings.endLine();
      close();
    };
  }

  #openInline(name: string, attributes: Attributes, look: Look, place: Place): Frame["close"] {
    if (name === "br" || name === "hr") this.surroundings.endLine();
    if (name === "br") this.markup.lineBreak();
    if (name === "hr") this.markup.rule();
    if (name === "img") {
      if (EMOJI.test(attributes.alt ?? "")) this.#show(attributes.alt ?? "", look, place);
      this.surroundings.image(attributes, place);
    }
    const { href = "" } = attributes;
    if (name === "a" && !look.struck && /^(?!#|data:|javascript:|cid:)./i.test(href)) {
      return this.markup.open("a", { href });
    }
    return look.script && this.markup.open(look.script);
  }
}

/** Only values that html-to-text can count with. */
function numberingOf({ start = "", type = "" }: Attributes): Attributes {
  return { start: /^[1-9]\d{0,2}$|^0$/.test(start) ? start : "1", type: /^[aAiI]$/.test(type) ? type : "1" };
}
