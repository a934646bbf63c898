import { type Attachment, type AttachmentLimits, chooseAttachments, type Omission } from "./attachments.ts";
import { isBanner } from "./banner.ts";
import { readBody } from "./body.ts";
import { fold } from "./characters.ts";
import { decodedHeader, decodeValue, type HeaderField, readHeaders, readThreading } from "./headers.ts";
import { decodeMail } from "./mime/decode.ts";
import { MAX_HEADER_BYTES, MAX_PARTS } from "./mime/parse.ts";
import type { PartLimits } from "./mime/parts.ts";
import { asMailSource, previewedLines } from "./mime/source.ts";
import { withPictures } from "./pictures.ts";
import { roleOf } from "./subject.ts";
import { IMAGE_PLACEHOLDER } from "./wording/courtesy.ts";
import { isDisclaimer } from "./wording/footers.ts";

export interface NormalizeOptions {
  /** A larger attachment is left out. Defaults to 5 MiB. */
  readonly maxAttachmentBytes?: number;
  /** Further attachments are left out. Defaults to 16. */
  readonly maxAttachments?: number;
  /** What `readHeaders` gave for this mail, so that it need not run again. */
  readonly headers?: readonly HeaderField[];
}

export interface Mail {
  readonly kind: "mail";
  readonly subject: string;
  /** All that the sender newly wrote or forwarded. */
  readonly text: string;
  /** The history, with the lines that inline answers refer to. */
  readonly quoted: string;
  /** What was taken out of `text` as a signature or a server's footer. */
  readonly signature: string;
  readonly attachments: Attachment[];
  readonly omitted: Omission[];
  /** Some of the text did not decode. `omitted` says so too. */
  readonly undecoded: boolean;
  /** Only when the new text holds a diff: the plain body with nothing trimmed, or the diffs alone of an HTML mail. */
  readonly verbatim?: Buffer;
  /** Set by `previewMail` when it left anything unread. */
  readonly partial?: true;
}

export interface UnreadableMail {
  readonly kind: "unreadable";
  /** The cause and what to do, for the sender: "it is encrypted; send it again without encryption". */
  readonly reason: string;
}

const DEFAULT_MAX_ATTACHMENT_BYTES = 5 * 1024 * 1024;
const DEFAULT_MAX_ATTACHMENTS = 16;
const MAX_BOILERPLATE_LENGTH = 3000;

const WHOLE: PartLimits = {
  maxParts: MAX_PARTS,
  maxHeaderBytes: MAX_HEADER_BYTES,
  maxHeaderBytesInAll: 2 * MAX_HEADER_BYTES,
};
const PREVIEW: PartLimits = {
  maxParts: 40,
  maxHeaderBytes: 64 * 1024,
  maxHeaderBytesInAll: 96 * 1024,
  // Word puts some 50 kB of styles above the text. The start of a file tells an image's type and size.
  start: { plain: 32 * 1024, html: 128 * 1024, file: 6 * 1024, between: 32 * 1024 },
};
/** Some 20,000 characters of prose, or 4,000 with an element around every other one. */
const PREVIEW_HTML_COST = 20_000;

const HIDDEN_TEXT: Omission = { name: "hidden text", reason: "the mail's HTML hides it from a human reader" };
const DAMAGED_PART: Omission = { name: "a part of the mail", reason: "it does not match its MIME boundary" };
const UNDECODED_TEXT: Omission = {
  name: "some characters of the text",
  reason: "they did not decode, because the mail names no character set, a wrong one or one that is not read",
};

/** Reads a whole mail. Bad mail is an outcome, never an exception. */
export async function normalizeMail(source: Buffer, options: NormalizeOptions = {}): Promise<Mail | UnreadableMail> {
  const limits = attachmentLimits(options);
  return readMail(source, { limits, decoding: WHOLE, headers: options.headers, cut: false }).catch(unreadable);
}

/**
 * Reads the start of a mail's text and the names of its files, in a short time and little memory whatever the mail.
 * A result without `partial` is the one that `normalizeMail` gives.
 */
export async function previewMail(source: Buffer, options: NormalizeOptions = {}): Promise<Mail | UnreadableMail> {
  const limits = { ...attachmentLimits(options), maxAttachmentBytes: Infinity };
  const start = previewedLines(source);
  const reading = { limits, decoding: PREVIEW, headers: options.headers, cut: start.length < source.length };
  const mail = await readMail(start, reading).catch(unreadable);
  if (mail.kind === "unreadable") return mail;
  return { ...mail, attachments: mail.attachments.map((file) => ({ ...file, content: Buffer.alloc(0) })) };
}

interface Reading {
  readonly limits: AttachmentLimits;
  readonly decoding: PartLimits;
  readonly headers: readonly HeaderField[] | undefined;
  /** The source is only the start of the mail. */
  readonly cut: boolean;
}

async function readMail(file: Buffer, { limits, decoding, ...given }: Reading): Promise<Mail> {
  const source = asMailSource(file);
  const headers = given.headers ?? readHeaders(source.subarray(0, decoding.maxHeaderBytes));
  const decoded = await decodeMail(source, headers, decoding);
  const isPreview = decoding.start !== undefined;
  const threading = readThreading(headers);
  const { subject } = threading;
  const role = roleOf(threading);
  const from = decodedHeader(headers, "from");
  const recipients = `${decodedHeader(headers, "to")},${decodedHeader(headers, "cc")}`;
  const maxHtmlCost = isPreview ? PREVIEW_HTML_COST : Infinity;
  const body = await readBody(decoded, { role, subject, from, recipients }, maxHtmlCost);

  const cut = given.cut || decoded.cut || body.cut;
  const hasWords = hasOwnWords(body.text);
  if (!hasWords && !cut && decoded.hiddenBody) throw decoded.hiddenBody;
  const usesSubject = !hasWords && role !== "reply";
  const undecoded = body.undecoded || (usesSubject && subject.includes("\ufffd"));

  const files = withPictures(decoded.files, body.images, { text: body.text, from });
  const { attachments, omitted } = await chooseAttachments(
    files,
    limits,
    isPreview ? async () => undefined : openMessage,
  );
  const remarks = [body.hidesText && HIDDEN_TEXT, undecoded && UNDECODED_TEXT, decoded.damaged && DAMAGED_PART];
  const partial = cut || (isPreview && decoded.files.length + files.length > 0);
  return {
    kind: "mail",
    subject,
    text: usesSubject ? withSubject(body.text, subject) : body.text,
    quoted: body.quoted,
    signature: body.signature,
    attachments,
    omitted: [...remarks.filter((remark) => remark !== false), ...omitted],
    undecoded,
    ...(body.verbatim && { verbatim: body.verbatim }),
    ...(partial && { partial }),
  };
}

function attachmentLimits(options: NormalizeOptions): AttachmentLimits {
  const { maxAttachmentBytes = DEFAULT_MAX_ATTACHMENT_BYTES, maxAttachments = DEFAULT_MAX_ATTACHMENTS } = options;
  const limits = { maxAttachmentBytes, maxAttachments };
  for (const [name, limit] of Object.entries(limits)) {
    if (!(limit >= 0)) throw new RangeError(`${name} must be a number of 0 or more, not ${limit}`);
  }
  return limits;
}

function unreadable(error: unknown): UnreadableMail {
  return { kind: "unreadable", reason: error instanceof Error ? error.message : String(error) };
}

/** False when the text is blank, or is only what a gateway added. */
function hasOwnWords(text: string): boolean {
  if (text.length > MAX_BOILERPLATE_LENGTH || /^\s*\//m.test(text)) return true;
  const paragraphs = text.replace(IMAGE_PLACEHOLDER, "").split(/\n\s*\n/);
  return paragraphs.some((paragraph) => fold(paragraph) && !isBanner(paragraph) && !isDisclaimer(paragraph));
}

/** A task may stand in the subject alone. What looks like a gateway's words stays below it, in case it is not. */
function withSubject(text: string, subject: string): string {
  if (!fold(text.replace(IMAGE_PLACEHOLDER, ""))) return subject;
  return subject ? `${subject}\n\n${text}` : text;
}

async function openMessage(source: Buffer) {
  try {
    const headers = readHeaders(source.subarray(0, MAX_HEADER_BYTES));
    const decoded = await decodeMail(source, headers, WHOLE);
    const from = decodedHeader(headers, "from");
    const { text, images } = await readBody(decoded, { role: "forward", from, recipients: "" });
    const lines = headers.map(({ name, value }) => `${name}: ${decodeValue(value)}\n`);
    return { text: `${lines.join("")}\n${text}\n`, files: withPictures(decoded.files, images, { text, from }) };
  } catch {
    // The message is then handed over as it came, and the mail around it still runs.
    return undefined;
  }
}
