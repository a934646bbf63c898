// PGP inside a body, as RFC 9580 6.2 and 7 describe it. Lower down in a body, it is something that the sender pasted.
import { isBanner } from "../banner.ts";

const SIGNED_START = /^-----BEGIN PGP SIGNED MESSAGE-----[ \t\r]*\n(?:[\w-]+: [^\n]*\n){0,8}[ \t\u00a0\ufeff\r]*\n/m;
const SIGNATURE_START = "\n-----BEGIN PGP SIGNATURE-----";
const SIGNATURE_END = "-----END PGP SIGNATURE-----";
const ENCRYPTED_START = /^-----BEGIN PGP MESSAGE-----\s*$/m;
/** Room for a gateway's banner and the armor's headers. */
const SEARCHED_LENGTH = 2500;

export function isEncrypted(body: string): boolean {
  return openingOf(body, ENCRYPTED_START) !== undefined;
}

/** A clear-signed body as it was before signing. The signature is not checked. */
export function withoutClearSigning(body: string): string {
  const opening = openingOf(body, SIGNED_START);
  if (!opening) return body;
  const signatureStart = body.indexOf(SIGNATURE_START, opening.end - 1);
  const signatureEnd = signatureStart < 0 ? -1 : body.indexOf(SIGNATURE_END, signatureStart);
  const signed = signatureEnd < 0 ? body.slice(opening.end) : body.slice(opening.end, signatureStart + 1);
  const below = signatureEnd < 0 ? "" : body.slice(signatureEnd + SIGNATURE_END.length).replace(/^\r?\n/, "");
  return body.slice(0, opening.start) + signed.replace(/(?<=^|\n)- /g, "") + below;
}

function openingOf(body: string, pattern: RegExp): { start: number; end: number } | undefined {
  const found = pattern.exec(body.slice(0, SEARCHED_LENGTH));
  if (!found) return undefined;
  const above = body.slice(0, found.index);
  return above.trim() === "" || isBanner(above)
    ? { start: found.index, end: found.index + found[0].length }
    : undefined;
}
