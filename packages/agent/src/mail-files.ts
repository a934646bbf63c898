// The files that a mail gives the agent. They follow from its source alone, so they can be made again for a later turn.
import { createHash } from "node:crypto";
import { parsePatchSubject, toMbox } from "@mail/git";
import type { Attachment, Mail } from "@mail/mime-normalize";
import { withoutTokens } from "@mail/sender-policy";

export const sha256 = (content: Buffer | string) => createHash("sha256").update(content).digest("hex");

/** Latin-1 maps each byte to one character and back, so all other bytes stay as they are. */
const tokenless = (content: Buffer) => Buffer.from(withoutTokens(content.toString("latin1")), "latin1");

function textFile(name: string, content: Buffer): Attachment {
  return { name, mimeType: "text/plain", content: tokenless(content), image: false };
}

/** A mail of ours may come back as an attachment. */
function withoutOurTokens(file: Attachment): Attachment {
  return /^(?:text|message)\//.test(file.mimeType) ? { ...file, content: tokenless(file.content) } : file;
}

export function seriesFile(sources: readonly Buffer[]): Attachment {
  return textFile(sources.length > 1 ? "series.mbox" : "patch.mbox", toMbox(sources));
}

/** `git format-patch --attach` leaves the author and the message in the mail, and attaches the bare diff. */
const isBareDiff = ({ content }: Attachment) => /^\s*diff --git /.test(content.toString("latin1", 0, 32));

/** A diff in the body comes as a file too, because a prompt need not keep its white space. */
export function filesOf(mail: Pick<Mail, "subject" | "attachments" | "verbatim">, source: Buffer): Attachment[] {
  const { subject, attachments, verbatim } = mail;
  const files = attachments.map(withoutOurTokens);
  const isPatchMail = (parsePatchSubject(subject)?.number ?? 0) > 0;
  if (isPatchMail && (verbatim || attachments.some(isBareDiff))) return [...files, seriesFile([source])];
  return verbatim ? [...files, textFile("mail-body.patch", verbatim)] : files;
}
