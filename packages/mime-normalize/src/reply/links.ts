import { isWrapper } from "../text/links.ts";

const SCHEME = /^(?:https?:\/\/|mailto:|tel:)/i;
/** The link of a gateway that no table knows still holds the real one, in some encoding. */
const HOLDS_LINK = /.https?(?::|%3A|-3A|%253A)/i;

export function isWrappedLink(link: string): boolean {
  return SCHEME.test(link) && (HOLDS_LINK.test(link) || isWrapper(link));
}

/** Where a link leads, in a form that survives a client's changes to its scheme, escapes and line breaks. */
export function destinationOf(link: string): string {
  return link
    .replace(SCHEME, "")
    .replace(/%[\da-f]{2}|[^a-z\d]/gi, "")
    .toLowerCase();
}
