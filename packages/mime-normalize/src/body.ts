import { type MailContext, type Split, splitBody } from "./history/split.ts";
import type { ShownImage } from "./html/images.ts";
import { type HtmlText, MAX_HTML_DEPTH, readHtml } from "./html/read.ts";
import type { DecodedMail } from "./mime/decode.ts";
import type { BodyPart } from "./mime/text.ts";
import { isEncrypted, withoutClearSigning } from "./text/armor.ts";
import { cleanProse, visibleText } from "./text/clean.ts";
import { findPatches, type Patch, rewrite } from "./text/patches.ts";
import { locatePatches, shelter } from "./text/shelter.ts";
import { encrypted, Unreadable } from "./unreadable.ts";

export interface Body extends Split {
  readonly hidesText: boolean;
  /** Some of the new text did not decode. */
  readonly undecoded: boolean;
  readonly verbatim: Buffer | undefined;
  readonly images: readonly ShownImage[];
  /** Some of the HTML was not read. */
  readonly cut: boolean;
}

type Reading = Omit<Body, "cut">;

/** One form of the body, as one text. */
interface View {
  readonly parts: readonly BodyPart[];
  readonly text: string;
  readonly pages: readonly HtmlText[];
}

/** Reads the HTML, which is what the sender saw. The plain text gives its patches, and stands in when the HTML fails. */
export async function readBody(
  { plainView, htmlView }: DecodedMail,
  context: MailContext,
  maxHtmlCost = Infinity,
): Promise<Body> {
  const hasTwoForms = htmlView.some((part, at) => part !== plainView[at]);
  const shown = await readView(htmlView, maxHtmlCost);
  const plain = hasTwoForms ? await readView(plainView, maxHtmlCost) : undefined;
  const view = shown ?? plain;
  if (!view) throw new Unreadable(`its HTML is nested more than ${MAX_HTML_DEPTH} deep`, "send it again as plain text");
  if (isEncrypted(view.text)) throw encrypted();
  const body = shown && plain ? splitBoth(shown, plain, context) : splitView(view, findPatches(view.text), context);
  return { ...body, cut: [shown, plain].some((each) => each?.pages.some((page) => page.cut)) };
}

function splitBoth(shown: View, plain: View, context: MailContext): Reading {
  const plainPatches = findPatches(plain.text);
  const sent = locatePatches(plainPatches, shown.text);
  const body = splitView(shown, sent.length > 0 ? sent : findPatches(shown.text), context);
  // The plain text would bring back the words that the HTML hides or strikes.
  if (shown.pages.some((page) => page.hidesText || page.strikesText)) return body;
  const misnested = shown.pages.some((page) => page.misnested);
  return reconcile(body, splitView(plain, plainPatches, context), misnested);
}

async function readView(parts: readonly BodyPart[], maxHtmlCost: number): Promise<View | undefined> {
  const texts: string[] = [];
  const pages: HtmlText[] = [];
  for (const part of parts) {
    const spent = pages.reduce((sum, { cost }) => sum + cost, 0);
    const page = part.html ? await readHtml(part.content, maxHtmlCost - spent) : undefined;
    if (part.html && !page) return undefined;
    if (page) pages.push(page);
    texts.push(withoutClearSigning(page ? visibleText(page.text) : part.content));
  }
  return { parts, text: texts.join("\n"), pages };
}

function splitView(view: View, patches: readonly Patch[], context: MailContext): Reading {
  const sheltered = shelter(view.text, patches, cleanProse);
  const split = splitBody(sheltered.text, context);
  const text = sheltered.restore(split.text);
  const newPatches = sheltered.patchesIn(split.text);
  return {
    text,
    quoted: sheltered.restore(split.quoted),
    signature: sheltered.restore(split.signature),
    hidesText: view.pages.some((page) => page.hidesText),
    undecoded: view.parts.some((part) => part.garbled || (part.lossy && text.includes("\ufffd"))),
    verbatim: newPatches.length > 0 ? verbatimOf(view, newPatches) : undefined,
    images: view.pages.flatMap((page) => page.images),
  };
}

/** Beside HTML, the rest of the plain part may say what the sender never saw, so only the patches are given. */
function verbatimOf({ parts, pages }: View, patches: readonly Patch[]): Buffer {
  if (pages.length > 0) return Buffer.from(patches.map((patch) => patch.text).join(""));
  // Latin-1 gives one character for each byte, and the same byte back.
  const body = parts
    .map(({ content, bytes = Buffer.from(content) }) => withoutClearSigning(bytes.toString("latin1")))
    .join("\n");
  const text = rewrite(body, findPatches(body), {
    prose: (prose) => prose.replaceAll("\r\n", "\n"),
    patch: (patch) => (patch.end === body.length ? patch.text : patch.text.slice(0, -1)),
  });
  return Buffer.from(text, "latin1");
}

/** The HTML's reading, unless the plain text shows that it went wrong. */
function reconcile(html: Reading, plain: Reading, misnested: boolean): Reading {
  if (plain.undecoded || plain.text === "") return html;
  const quoteEndedEarly = misnested && firstWord(plain.text) === firstWord(html.text);
  const showsNothing = html.text === "" && html.images.length === 0;
  if (showsNothing || html.undecoded || quoteEndedEarly) return { ...plain, images: html.images };
  // The HTML shows these words too, but as history. In doubt, they are the sender's.
  const takenForHistory = html.quoted.includes(plain.text) && !`${html.text}\n${html.signature}`.includes(plain.text);
  return takenForHistory && plain.quoted ? { ...html, text: `${html.text}\n\n${plain.text}`.trimStart() } : html;
}

function firstWord(text: string): string | undefined {
  return /[\p{L}\p{N}]+/u.exec(text)?.[0];
}
