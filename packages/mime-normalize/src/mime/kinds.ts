// What a part is for, going by its headers alone.
import { encrypted, Unreadable } from "../unreadable.ts";

export interface Label {
  /** The MIME type, in lower case. */
  readonly type: string;
  readonly filename?: string | undefined;
  /** These three are set for a text. */
  readonly charset?: string | undefined;
  readonly encoding?: string | undefined;
  readonly flowed?: boolean;
}

const SIGNATURE_TYPE = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$/;
/** The names that clients give to the signature and the public key which they add to every mail. */
const SIGNING_NAME = /^(?:smime\.p7s|(?:OpenPGP_)?signature(?:\.asc)?|OpenPGP_0x\w+\.asc|publickey - .*\.asc)$/i;
/** Further forms of the body, which some senders offer beside the HTML. */
const OTHER_BODY_TYPE = /^text\/(?:x-amp-html|watch-html)$/;
const UNKNOWN_ENCODING = /uue|binhex|gzip/i;
const SMIME = /^application\/(?:x-)?pkcs7-mime | smime\.p7m$/i;

export const OUTLOOK_FORMAT = /^application\/(?:vnd\.)?ms-tnef | winmail\.dat$/i;
export const CALENDAR = /^(?:text\/(?:x-v)?calendar|application\/ics) /;

export function isSignature({ type }: Label): boolean {
  return SIGNATURE_TYPE.test(type);
}

/** A part that the client added, and that says nothing of its own. */
export function isPackaging(part: Label): boolean {
  return part.filename ? SIGNING_NAME.test(part.filename) : isSignature(part) || OTHER_BODY_TYPE.test(part.type);
}

/** Set when the mail is sealed, so that any text beside the seal is only a client's notice about it. */
export function sealOf(part: Label): Unreadable | undefined {
  const label = typeAndName(part);
  if (/^(?:multipart\/encrypted|application\/pgp-encrypted) $/.test(label)) return encrypted();
  if (/^application\/x-microsoft-rpmsg-message | message(?:_v\d)?\.rpmsg$/i.test(label)) return encrypted();
  if (UNKNOWN_ENCODING.test(part.encoding ?? "")) {
    return new Unreadable("its text has a transfer encoding that is not part of MIME");
  }
  return undefined;
}

/** Set when the part may hold the body in a form that is not read. It counts if the mail has no other. */
export function hiddenBodyOf(part: Label): Unreadable | undefined {
  const label = typeAndName(part);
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
  if (CALENDAR.test(label) && !part.filename) {
    return new Unreadable("it holds only a calendar entry", "send the text in an ordinary mail");
  }
  return undefined;
}

function typeAndName(part: Label): string {
  return `${part.type} ${part.filename ?? ""}`;
}
