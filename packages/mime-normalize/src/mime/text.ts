import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import libmime from "libmime";
import type { ParsedMail } from "mailparser";
import { findPatches } from "../text/patches.ts";
import type { Label } from "./kinds.ts";
import { bytesOf } from "./parse.ts";

export interface BodyPart {
  readonly html: boolean;
  readonly content: string;
  /** Set when a patch has bytes that did not decode: the text as it was sent. */
  readonly bytes?: Buffer;
  /** Some bytes did not fit the charset, and became U+FFFD. */
  readonly lossy: boolean;
  /** Its charset is one that is not decoded, and that spells other scripts in ASCII, so no character shows the loss. */
  readonly garbled: boolean;
}

export interface TextSource extends Label {
  /** The part's headers and body as they were sent. */
  readonly chunks: readonly Buffer[];
}

const UNDECODED_CHARSET = /utf-?7|2022-?(?:kr|cn)|^hz/i;
/** What is left of a character, and of its quoted-printable form, when a cut falls inside it. */
const BROKEN_END = /\ufffd{1,3}(?:=\w?)?\s?$/;

/** The text that mailparser made of a part. Only a patch or a U+FFFD needs a look at the bytes behind it. */
export async function readText(parsed: ParsedMail, part: TextSource, cut = false): Promise<BodyPart> {
  const html = part.type === "text/html";
  const whole = (html ? parsed.html : parsed.text) || "";
  const content = cut ? whole.replace(BROKEN_END, "") : whole;
  const text = { html, content, lossy: false, garbled: UNDECODED_CHARSET.test(part.charset ?? "") };
  const hasReplacement = content.includes("\ufffd");
  const hasPatch = !html && findPatches(content).length > 0;
  if (!hasReplacement && !hasPatch) return text;

  const bytes = await bytesOf(Buffer.concat(part.chunks));
  // In sound UTF-8, the sender wrote that character.
  const lossy = hasReplacement && !(bytes.includes("\ufffd") && isUtf8(bytes));
  const sent = hasPatch ? await withLinesAsSent(bytes, part) : undefined;
  if (sent === undefined) return { ...text, lossy };
  const sentBytes = lossy ? Buffer.from(unstuffed(bytes.toString("latin1"), part), "latin1") : undefined;
  return { ...text, lossy, content: sent, bytes: sentBytes };
}

/**
 * mailparser drops carriage returns, and in flowed text joins a line that ends in a space to the next. Both ruin a
 * patch. Undefined if the client did wrap the patch, so that its lines must be joined.
 */
async function withLinesAsSent(bytes: Buffer, label: Label): Promise<string | undefined> {
  const decoded = await buffer(libmime.createDecodeStream(label.charset ?? "utf-8").end(bytes));
  const text = unstuffed(decoded.toString(), label);
  return !label.flowed || findPatches(text).every((patch) => patch.whole) ? text : undefined;
}

/** RFC 3676 4.4. */
function unstuffed(text: string, { flowed }: Label): string {
  return flowed ? text.replace(/(?<=^|\n) /g, "") : text;
}
