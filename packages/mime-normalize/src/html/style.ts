/** What an element hands down to its children, of all that decides whether their text shows, and what it means. */
export interface Look {
  /** Nothing below can show again. */
  readonly removed: boolean;
  readonly invisible: boolean;
  readonly tiny: boolean;
  readonly color: string;
  /** Empty when it cannot be known. */
  readonly background: string;
  readonly preformatted: boolean;
  /** A child cannot undo it. */
  readonly struck: boolean;
  /** Set on the raised or lowered element alone. */
  readonly script?: "sup" | "sub" | undefined;
}

export type Attributes = Readonly<Record<string, string>>;
/** The declarations of a mail's style sheets, by "element", ".class" or "#id". */
export type StyleRules = Map<string, string>;

export const PAGE: Look = {
  removed: false,
  invisible: false,
  tiny: false,
  color: "",
  background: "#ffffff",
  preformatted: false,
  struck: false,
};

const MAX_SHEET_LENGTH = 256 * 1024;
const MAX_RULE_LENGTH = 500;
const MAX_CLASSES = 16;
const DECLARATION =
  /(?:^|;)\s{0,40}(display|visibility|opacity|overflow|(?:max-)?(?:height|width)|(?:margin-)?left|top|text-(?:indent|decoration(?:-line)?)|vertical-align|font-size|white-space|(?:caret-|background-)?color|background(?:-image)?)\s*:([^;!]*)/g;
const PREFORMATTED = new Set(["pre", "textarea", "xmp", "listing"]);
const STRUCK = new Set(["s", "strike", "del"]);
const COLOR_NAMES = new Map([
  ["white", "#ffffff"],
  ["black", "#000000"],
]);

export function shows(look: Look): boolean {
  const blendsIn = look.color === "transparent" || (look.color !== "" && look.color === look.background);
  return !(look.removed || look.invisible || look.tiny || blendsIn);
}

export function lookOf(name: string, attributes: Attributes, parent: Look, rules: StyleRules): Look {
  const style = declarationsOf(name, attributes, rules);
  const get = (property: string) => style.get(property) ?? "";
  const isZero = (property: string) => Number.parseFloat(get(property)) === 0;
  const clipped = get("overflow") === "hidden" && ["height", "max-height", "width", "max-width"].some(isZero);
  const offPage = ["left", "top", "text-indent", "margin-left"].some(
    (property) => Number.parseFloat(get(property)) <= -999,
  );
  const undisplayed = get("display") === "none" || ("hidden" in attributes && !get("display"));
  const background = get("background-color") || get("background") || attributes.bgcolor || "";
  // Apple Mail in dark mode sends pasted text as white on nothing, with a caret colour. Its sender saw that text.
  const color = get("caret-color") ? "unknown" : get("color") || (name === "font" && attributes.color) || "";
  const decoration = get("text-decoration-line") || get("text-decoration");
  return {
    removed: parent.removed || undisplayed || isZero("opacity") || clipped || offPage,
    invisible: get("visibility") ? /^(?:hidden|collapse)$/.test(get("visibility")) : parent.invisible,
    tiny: isTiny(get("font-size"), parent.tiny),
    color: color ? colorOf(color) : name === "a" ? "" : parent.color,
    background: get("background-image") || attributes.background ? "" : backgroundOf(background, parent),
    preformatted: get("white-space")
      ? /^(?:pre|break-spaces)/.test(get("white-space"))
      : parent.preformatted || PREFORMATTED.has(name),
    struck: parent.struck || (decoration ? decoration.includes("line-through") : STRUCK.has(name)),
    script: scriptOf(name, get("vertical-align")),
  };
}

function scriptOf(name: string, alignment: string): Look["script"] {
  if (name === "sup" || alignment === "super") return "sup";
  return name === "sub" || alignment === "sub" ? "sub" : undefined;
}

/** Adds a sheet's plain element, class and id rules. Rules under "@media" apply on some screens only, and are passed over. */
export function addRules(sheet: string, rules: StyleRules): void {
  const css = sheet.slice(0, MAX_SHEET_LENGTH).replace(/\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g, "");
  let depth = 0;
  let selectors = "";
  for (const [, text = "", brace] of css.matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{" && depth++ === 0) selectors = text;
    if (brace !== "}" || depth === 0 || --depth > 0) continue;
    for (const selector of selectors.split(",")) {
      const key = keyOf(selector.trim(), text);
      if (key) rules.set(key, `${rules.get(key) ?? ""};${text.slice(0, MAX_RULE_LENGTH)}`.slice(-MAX_RULE_LENGTH));
    }
  }
}

function keyOf(selector: string, declarations: string): string | undefined {
  if (/^[a-z]*[.#][\w-]+$/i.test(selector)) return selector.replace(/^[a-z]*/i, "");
  // To miss a strike-out makes an instruction of it, so such a rule is followed whatever stands around its element.
  if (!/line-through/i.test(declarations)) return undefined;
  const last = selector.slice(-MAX_RULE_LENGTH).split(/[\s>]/).at(-1) ?? "";
  return /([.#][\w-]+)$/.exec(last)?.[1] ?? (last === selector ? selector.toLowerCase() : undefined);
}

function declarationsOf(name: string, attributes: Attributes, rules: StyleRules): Map<string, string> {
  const keys = rules.size > 0 ? (attributes.class?.split(/\s+/, MAX_CLASSES).map((each) => `.${each}`) ?? []) : [];
  const sources = [...[name, ...keys, `#${attributes.id}`].map((key) => rules.get(key)), attributes.style];
  const style = new Map<string, string>();
  for (const [, property = "", value = ""] of sources.join(";").toLowerCase().matchAll(DECLARATION)) {
    style.set(property, value.trim());
  }
  return style;
}

// Layouts set a size of 0 on a frame and a real one inside it, so a child can undo it.
function isTiny(size: string, inherited: boolean): boolean {
  if (!size || size === "inherit") return inherited;
  const amount = Number.parseFloat(size);
  if (/[\d.](?:em|%)$/.test(size)) return inherited || amount === 0;
  return amount === 0 || (/p[xt]$/.test(size) && amount <= 1);
}

function backgroundOf(value: string, parent: Look): string {
  const color = colorOf(value);
  return /^(?:|transparent|none|inherit|initial)$/.test(color) ? parent.background : color;
}

function colorOf(value: string): string {
  const color = value.toLowerCase().replaceAll(" ", "");
  const [, red, green, blue, alpha] = /^rgba?\((\d+),(\d+),(\d+)(?:,([\d.]+))?\)$/.exec(color) ?? [];
  if (Number(alpha) === 0) return "transparent";
  if (red) return `#${[red, green, blue].map((part) => Number(part).toString(16).padStart(2, "0")).join("")}`;
  return COLOR_NAMES.get(color) ?? color.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
}
