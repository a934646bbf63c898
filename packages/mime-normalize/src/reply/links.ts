const SCHEME = /^(?:https?:\/\/|mailto:|tel:)/i;
/** A gateway's link holds the real one in some encoding, or is known by its host. */
const HOLDS_LINK = /.https?(?::|%3A|-3A|%253A)/i;
const GATEWAY_HOST =
  /^https?:\/\/[^/]*(?:safelinks|urldefense|mimecast|linkprotect|secure-web\.cisco|clicktime|protection\.sophos|trendmicro|checkpoint)/i;

export function isWrappedLink(link: string): boolean {
  return SCHEME.test(link) && (HOLDS_LINK.test(link) || GATEWAY_HOST.test(link));
}

/** Where a link leads, in a form that survives a client's changes to its scheme, escapes and line breaks. */
export function destinationOf(link: string): string {
  return link
    .replace(SCHEME, "")
    .replace(/%[\da-f]{2}|[^a-z\d]/gi, "")
    .toLowerCase();
}
