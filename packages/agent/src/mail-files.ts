// The files that a mail gives the agent. They follow from its source alone, so they can be made again for a later turn.
import { createHash } from "node:crypto";
import { parsePatchSubject, toMbox } from "@mail/git";
import type { Attachment, Mail } from "@mail/mime-normalize";
import { withoutTokens } from "@mail/sender-policy";

export const sha256 = (content: Buffer | string) => createHash("sha256").update(content).digest("hex");

/** Latin-1 maps each byte to one character and back, so all other bytes stay as they are. */
function textFile(name: string, content: Buffer): Attachment {
  const tokenless = Buffer.from(withoutTokens(content.toString("latin1")), "latin1");
  return { name, mimeType: "text/plain", content: tokenless, image: false };
}

export function seriesFile(sources: readonly Buffer[]): Attachment {
  return textFile(sources.length > 1 ? "series.mbox" : "patch.mbox", toMbox(sources));
}

/** A diff in the body comes as a file too, because a prompt need not keep its white space. */
export function filesOf(mail: Pick<Mail, "subject" | "attachments" | "verbatim">, source: Buffer): Attachment[] {
  if (!mail.verbatim) return mail.attachments;
  const patch = parsePatchSubject(mail.subject) ? seriesFile([source]) : textFile("mail-body.patch", mail.verbatim);
  return [...mail.attachments, patch];
}
