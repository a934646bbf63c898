import { unwrapLinks } from "./links.ts";

// Colour codes, control characters, and tag characters, which spell out text that no one sees. Flags are made of them too.
const UNSEEN =
  /(\u{1f3f4}[\u{e0061}-\u{e007a}]{2,6}\u{e007f})|\p{Cc}(?<!\s)\[[\d;]{1,20}m|[^\P{Cc}\s]|[\u{e0000}-\u{e007f}\ufeff]/gu;

/** Only what a person sees, with line feeds and plain spaces. */
export function visibleText(text: string): string {
  // Clients indent with no-break spaces, which no compiler or shell accepts.
  return text.replace(UNSEEN, "$1").replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
}

/** Prose as its sender wrote it. */
export function cleanProse(text: string): string {
  return unwrapLinks(visibleText(text));
}
