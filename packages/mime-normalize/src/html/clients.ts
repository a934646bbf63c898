import type { Attributes } from "./style.ts";

/** The rule that Outlook draws above a header block in plain text. */
const OUTLOOK_RULE = "_".repeat(32);
const HEADER_BLOCK = /^(?:x_)*(?:divRplyFwdMsg|OLK_SRC_BODY_SECTION)$/;
/** How an attribution or a separator ends. */
const INTRODUCTION = /(?:[:：]|@[\w.-]+>|--)\p{Cf}*$/u;
const SIGNATURE =
  /(?:^| )(?:signature|gmail_signature|moz-signature|protonmail_signature_block|(?:ntes-pc-?mac|ntes-pc|lm)-signature|spnEditorSign)(?: |$)/i;

/** Gmail and Outlook on the web also use a borderless blockquote to indent the sender's own text. */
export function isQuote(name: string, attributes: Attributes): boolean {
  if (name !== "blockquote") return false;
  const indents =
    /border: ?(?:none|0|medium)/i.test(attributes.style ?? "") && !/border-left/i.test(attributes.style ?? "");
  return attributes.type === "cite" || !indents;
}

/** Whether a quote is history, or is introduced as a quote. Any other was set off by its sender, as part of their text. */
export function isClientQuote({ type, id, class: classes = "" }: Attributes, lineAbove: string): boolean {
  // Gmail gives its class to the sender's own quotes too.
  const marked = type === "cite" || id !== undefined || !/^(?:gmail_quote)?$/.test(classes);
  return marked || lineAbove === "" || INTRODUCTION.test(lineAbove);
}

export function isSignature({ id = "", class: classes = "" }: Attributes): boolean {
  return SIGNATURE.test(id) || (SIGNATURE.test(classes) && !classes.includes("-empty"));
}

/** The line that a plain-text mail has where this element starts, so that one reader serves both forms. */
export function plainMarker(attributes: Attributes): string | undefined {
  if (HEADER_BLOCK.test(attributes.id ?? "")) return OUTLOOK_RULE;
  return isSignature(attributes) ? "--" : undefined;
}

/** Word and its kin write each line as a paragraph without margins. */
export function isBareLine(attributes: Attributes): boolean {
  return /Mso/.test(attributes.class ?? "") || /margin(?:-top|-bottom)?: ?0(?![.\d])/.test(attributes.style ?? "");
}
