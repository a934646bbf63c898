// What a part is for, going by its headers alone.
import { encrypted, Unreadable } from "../unreadable.ts";
import type { Part } from "./parts.ts";

const SIGNATURE_TYPE = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$/;
/** The names that clients give to the signature and the public key which they add to every mail. */
const SIGNING_NAME = /^(?:smime\.p7s|(?:OpenPGP_)?signature(?:\.asc)?|OpenPGP_0x\w+\.asc|publickey - .*\.asc)$/i;
/** Further forms of the body, which some senders offer beside the HTML. */
const OTHER_BODY_TYPE = /^text\/(?:x-amp-html|watch-html)$/;
const UNKNOWN_ENCODING = /uue|binhex|gzip/;
const SMIME = /^application\/(?:x-)?pkcs7-mime | smime\.p7m$/i;

export const OUTLOOK_FORMAT = /^application\/(?:vnd\.)?ms-tnef | winmail\.dat$/i;
export const CALENDAR = /^(?:text\/(?:x-v)?calendar|application\/ics) /;

export function typeOf({ node }: Part): string {
  return node.contentType || (node.root ? "text/plain" : "");
}

export function isText(part: Part): boolean {
  const { disposition } = part.node;
  return /^text\/(?:plain|html)$/.test(typeOf(part)) && (!disposition || disposition === "inline");
}

/** A part that the client added, and that says nothing of its own. */
export function isPackaging(part: Part): boolean {
  const type = typeOf(part);
  const { filename } = part.node;
  if (part.parent?.node.multipart === "signed" && part.parent.children[1] === part) return SIGNATURE_TYPE.test(type);
  return filename ? SIGNING_NAME.test(filename) : SIGNATURE_TYPE.test(type) || OTHER_BODY_TYPE.test(type);
}

/** Set when the mail is sealed, so that any text beside the seal is only a client's notice about it. */
export function sealOf(part: Part): Unreadable | undefined {
  const label = labelOf(part);
  if (/^(?:multipart\/encrypted|application\/pgp-encrypted) $/.test(label)) return encrypted();
  if (/^application\/x-microsoft-rpmsg-message | message(?:_v\d)?\.rpmsg$/i.test(label)) return encrypted();
  if (isText(part) && UNKNOWN_ENCODING.test(part.node.encoding || "")) {
    return new Unreadable("its text has a transfer encoding that is not part of MIME");
  }
  return part.node.root ? hiddenBodyOf(part) : undefined;
}

/** Set when the part may hold the body in a form that is not read. It counts if the mail has no other. */
export function hiddenBodyOf(part: Part): Unreadable | undefined {
  const label = labelOf(part);
  const asPlainText = "send it again as plain text or HTML";
  if (OUTLOOK_FORMAT.test(label)) {
    return new Unreadable("its text is inside winmail.dat, Outlook's Rich Text format", asPlainText);
  }
  if (SMIME.test(label)) {
    const advice = "send it again without encryption, and either unsigned or signed as clear text";
    return new Unreadable("it is encrypted or wrapped in S/MIME", advice);
  }
  if (/^(?:text|application)\/rtf $/.test(label)) return new Unreadable("its text is in RTF", asPlainText);
  if (/^message\/(?:partial|external-body) /.test(label)) {
    return new Unreadable("its text is split over several mails or stored elsewhere", "send it again as one mail");
  }
  if (CALENDAR.test(label) && !part.node.filename) {
    return new Unreadable("it holds only a calendar entry", "send the text in an ordinary mail");
  }
  return undefined;
}

function labelOf(part: Part): string {
  return `${typeOf(part)} ${part.node.filename || ""}`;
}
