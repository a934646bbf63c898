import { type Attachment, chooseAttachments, type Omission, type OpenMessage } from "./attachments.ts";
import { isBanner } from "./banner.ts";
import { readBody } from "./body.ts";
import { fold } from "./characters.ts";
import { decodeMail } from "./decode.ts";
import { decodedHeader, decodeValue, type HeaderField, readHeaders, readThreading, withLineFeeds } from "./headers.ts";
import { roleOf } from "./subject.ts";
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
  /** The whole plain body in its own bytes. Present only when the sender's new text holds a diff. */
  readonly verbatim?: Buffer;
  /** Set by `previewMail` when it left anything unread. */
  readonly partial?: true;
}

export interface UnreadableMail {
  readonly kind: "unreadable";
  /** A clause about the mail, such as "it has more than 1000 parts". */
  readonly reason: string;
}

const DEFAULT_MAX_ATTACHMENT_BYTES = 5 * 1024 * 1024;
const DEFAULT_MAX_ATTACHMENTS = 16;
const PREVIEW_BYTES = 256 * 1024;
const MAX_BOILERPLATE_LENGTH = 3000;
const IMAGE_PLACEHOLDER = /\[(?:image: |cid:)[^[\]]*\]|\ufffc/g;
const HIDDEN_TEXT: Omission = { name: "hidden text", reason: "the mail's HTML hides it from a human reader" };
const DAMAGED_PART: Omission = { name: "a part of the mail", reason: "it does not match its MIME boundary" };

/** Reads a whole mail. Bad mail is an outcome, never an exception. */
export async function normalizeMail(source: Buffer, options: NormalizeOptions = {}): Promise<Mail | UnreadableMail> {
  const { maxAttachmentBytes = DEFAULT_MAX_ATTACHMENT_BYTES, maxAttachments = DEFAULT_MAX_ATTACHMENTS } = options;
  const limits = { maxAttachmentBytes, maxAttachments };
  for (const [name, limit] of Object.entries(limits)) {
    if (!(limit >= 0)) throw new RangeError(`${name} must be a number of 0 or more, not ${limit}`);
  }
  try {
    const decoded = await decodeMail(withLineFeeds(source), maxAttachmentBytes);
    const headers = options.headers ?? readHeaders(source);
    const threading = readThreading(headers);
    const role = roleOf(threading);
    const { text, quoted, signature, hidesText } = await readBody(decoded, {
      role,
      subject: threading.subject,
      from: decodedHeader(headers, "from"),
      recipients: `${decodedHeader(headers, "to")},${decodedHeader(headers, "cc")}`,
    });
    const { attachments, omitted } = await chooseAttachments(decoded.files, limits, messageOpener(maxAttachmentBytes));
    return {
      kind: "mail",
      subject: threading.subject,
      text: role === "reply" ? text : orSubject(text, threading.subject),
      quoted,
      signature,
      attachments,
      undecoded: text.includes("\ufffd"),
      omitted: [...(hidesText ? [HIDDEN_TEXT] : []), ...(decoded.damaged ? [DAMAGED_PART] : []), ...omitted],
    };
  } catch (error) {
    return { kind: "unreadable", reason: error instanceof Error ? error.message : String(error) };
  }
}

/** Reads the start of a mail, at a cost that does not grow with its size. */
export async function previewMail(source: Buffer, options: NormalizeOptions = {}): Promise<Mail | UnreadableMail> {
  const mail = await normalizeMail(source.subarray(0, PREVIEW_BYTES), options);
  if (mail.kind === "unreadable") return mail;
  const attachments = mail.attachments.map((file) => ({ ...file, content: Buffer.alloc(0) }));
  const partial = source.length > PREVIEW_BYTES || attachments.length > 0;
  return { ...mail, attachments, ...(partial && { partial }) };
}

/** A task may stand in the subject alone. What looks like a gateway's words stays below it, in case it is not. */
function orSubject(text: string, subject: string): string {
  if (text.length > MAX_BOILERPLATE_LENGTH) return text;
  const words = text.replace(IMAGE_PLACEHOLDER, "");
  if (!fold(words)) return subject;
  const added = words.split(/\n\s*\n/).every((part) => !fold(part) || isBanner(part) || isDisclaimer(part));
  return added && subject && !/^\s*\//m.test(text) ? `${subject}\n\n${text}` : text;
}

function messageOpener(maxFileBytes: number): OpenMessage {
  return async (source) => {
    try {
      const decoded = await decodeMail(source, maxFileBytes);
      const headers = readHeaders(source).map(({ name, value }) => `${name}: ${decodeValue(value)}\n`);
      const { text } = await readBody(decoded, { role: "forward", from: "", recipients: "" });
      return { text: `${headers.join("")}\n${text}\n`, files: decoded.files };
    } catch {
      // The message is then handed over as it came, and the mail around it still runs.
      return undefined;
    }
  };
}
