import { isUtf8 } from "node:buffer";
import type { MimeNode } from "@zone-eu/mailsplit";
import libmime from "libmime";
import { convert } from "libmime/lib/charset";
import { findPatches } from "../text/patches.ts";
import type { Content } from "./parts.ts";

export interface BodyPart {
  readonly html: boolean;
  readonly content: string;
  /** The same as bytes. A part that claims to be UTF-8 keeps the bytes that are not, as a patch needs. */
  readonly bytes: () => Buffer;
  /** Some bytes did not fit the charset, and became U+FFFD. */
  readonly lossy: boolean;
  /** Its charset is one that is not decoded, and that spells other scripts in ASCII, so no character shows the loss. */
  readonly garbled: boolean;
}

const UNDECODED_CHARSET = /utf-?7|2022-?(?:kr|cn)|^hz/i;

export function decodeText(node: MimeNode, { bytes, whole }: Content): BodyPart {
  const charset = node.charset || "utf-8";
  const utf8 = convert(bytes, charset);
  const unwrap = (text: string) => (node.flowed ? unflow(text, node.delSp) : text);
  // A cut may fall inside a character.
  const text = whole ? utf8.toString() : utf8.toString().replace(/\ufffd$/, "");
  return {
    html: node.contentType === "text/html",
    content: unwrap(text),
    bytes: () => Buffer.from(unwrap(utf8.toString("latin1")), "latin1"),
    // In sound UTF-8, the sender wrote that character.
    lossy: text.includes("\ufffd") && !(bytes.includes("\ufffd") && isUtf8(bytes)),
    garbled: UNDECODED_CHARSET.test(charset),
  };
}

/** RFC 3676 joins a line that ends in a space to the next. That would ruin a patch that arrived whole. */
function unflow(text: string, deletesSpace: boolean): string {
  const unstuffed = text.replace(/(?<=^|\n) /g, "");
  const patches = findPatches(unstuffed);
  if (patches.length > 0 && patches.every((patch) => patch.whole)) return unstuffed;
  return libmime.decodeFlowed(text, deletesSpace);
}
