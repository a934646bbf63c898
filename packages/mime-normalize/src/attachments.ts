import { safeFileName } from "./file-name.ts";
import type { FilePart } from "./mime/decode.ts";
import { CALENDAR, OUTLOOK_FORMAT } from "./mime/kinds.ts";

export interface Attachment {
  /** One line, with no path. Two attachments may share it. */
  readonly name: string;
  readonly mimeType: string;
  readonly content: Buffer;
  /** Its bytes are those of a PNG, JPEG, GIF or WebP, and `mimeType` says which. */
  readonly image: boolean;
}

export interface Omission {
  readonly name: string;
  /** A phrase that can be shown to the sender and the agent. */
  readonly reason: string;
}

export interface AttachmentLimits {
  readonly maxAttachmentBytes: number;
  readonly maxAttachments: number;
}

/** Gives an attached message as text, with its own files. Undefined if it cannot be read. */
export type OpenMessage = (source: Buffer) => Promise<{ text: string; files: readonly FilePart[] } | undefined>;

const MAX_MESSAGE_DEPTH = 3;
const UNKNOWN_TYPE = "application/octet-stream";
const MESSAGE_TYPE = /^message\/(?:rfc822|global)$/;

const NOT_READ: readonly (readonly [RegExp, string])[] = [
  [CALENDAR, "calendar parts are not read"],
  [
    /^(?:message\/\S*(?:delivery-status|notification|report|headers)|text\/rfc822-headers) /,
    "report parts are not read",
  ],
  [OUTLOOK_FORMAT, "Outlook's own format is not read; files inside it must be sent again"],
  [/^application\/(?:x-)?pkcs7-mime /, "S/MIME content is not read"],
];

const IMAGE_STARTS: readonly (readonly [RegExp, string])[] = [
  [/^89504e470d0a1a0a/, "image/png"],
  [/^ffd8ff/, "image/jpeg"],
  [/^474946383[79]61/, "image/gif"],
  [/^52494646.{8}57454250/, "image/webp"],
];

/** Decides which files the reader gets. Every other one is named, with the reason. */
export async function chooseAttachments(
  files: readonly FilePart[],
  { maxAttachmentBytes, maxAttachments }: AttachmentLimits,
  openMessage: OpenMessage,
): Promise<{ attachments: Attachment[]; omitted: Omission[] }> {
  const attachments: Attachment[] = [];
  const omitted: Omission[] = [];
  // Images in the HTML must not crowd out what the sender attached.
  const ordered = files.length > maxAttachments ? files.toSorted((a, b) => +a.embedded - +b.embedded) : files;
  // The files of attached messages join the end of the queue.
  const queue = ordered.map((file) => ({ file, depth: 0 }));
  for (const { file, depth } of queue) {
    const { filename, content } = file;
    const type = /^[\w.+-]{1,64}\/[\w.+-]{1,128}$/.test(file.contentType) ? file.contentType : UNKNOWN_TYPE;
    const name = safeFileName(filename, type);
    const notRead = NOT_READ.find(([pattern]) => pattern.test(`${type} ${name}`))?.[1];
    if (notRead) omitted.push({ name, reason: notRead });
    else if (content.length > maxAttachmentBytes)
      omitted.push({ name, reason: `larger than ${maxAttachmentBytes} bytes` });
    else if (attachments.length >= maxAttachments)
      omitted.push({ name, reason: `over the limit of ${maxAttachments} attachments` });
    else if (MESSAGE_TYPE.test(type)) {
      const message = depth < MAX_MESSAGE_DEPTH ? await openMessage(content) : undefined;
      const text = message ? Buffer.from(message.text) : content;
      const textName = `${filename ? name.replace(/\.(?:eml|txt)$/i, "") : "message"}.txt`;
      attachments.push({ name: textName, mimeType: "text/plain", content: text, image: false });
      queue.push(...(message?.files ?? []).map((inner) => ({ file: inner, depth: depth + 1 })));
    } else attachments.push({ name, content, ...typeByBytes(content, type) });
  }
  return { attachments, omitted };
}

function typeByBytes(content: Buffer, claimed: string): Pick<Attachment, "mimeType" | "image"> {
  const start = content.toString("hex", 0, 12);
  const found = IMAGE_STARTS.find(([pattern]) => pattern.test(start))?.[1];
  const claimsImage = IMAGE_STARTS.some(([, type]) => type === claimed);
  return { mimeType: found ?? (claimsImage ? UNKNOWN_TYPE : claimed), image: found !== undefined };
}
