import { getDomain } from "tldts";
import { type HeaderField, valuesOf } from "./headers.ts";

/** Each signature can cost a pass over the body and a DNS query. */
export const MAX_SIGNATURES = 10;
const DOMAIN = /^[a-z0-9_-]+(?:\.[a-z0-9_-]+)*$/;

/** What a DKIM-Signature field says of itself (RFC 6376 section 3.5). Nothing here is verified. */
export interface Signature {
  readonly domain: string;
  readonly selector: string;
  readonly value: string;
  readonly signedFields: readonly string[];
  /** It has `l=`, so text can be appended to the body without breaking it. */
  readonly limitsBody: boolean;
}

/** One entry for each field; undefined where verifiers could read the tags in different ways. */
export function signaturesOf(headers: readonly HeaderField[]): (Signature | undefined)[] {
  return valuesOf(headers, "dkim-signature").map(parseSignature);
}

function parseSignature(field: string): Signature | undefined {
  const tags = new Map<string, string>();
  const compact = field.replace(/[ \t\r\n]+/g, "");
  for (const tag of compact.split(";").filter(Boolean)) {
    const [, name, value] = /^([a-z][a-z0-9_]*)=(.*)$/.exec(tag) ?? [];
    if (name === undefined || value === undefined || tags.has(name)) return undefined;
    tags.set(name, value);
  }
  const domain = tags.get("d")?.toLowerCase() ?? "";
  if (!DOMAIN.test(domain)) return undefined;
  return {
    domain,
    selector: tags.get("s")?.toLowerCase() ?? "",
    value: tags.get("b") ?? "",
    signedFields: fieldList(tags.get("h") ?? ""),
    limitsBody: tags.has("l"),
  };
}

export function fieldList(names: string): string[] {
  return names.split(":").map((name) => name.trim().toLowerCase());
}

export function sameOrganization(first: string, second: string): boolean {
  const organization = (domain: string) => getDomain(domain, { allowPrivateDomains: true }) ?? domain;
  return first === second || organization(first) === organization(second);
}

/**
 * DMARC's relaxed alignment, less siblings: a provider may hand them to unrelated customers
 * (`a.onmicrosoft.com`, `b.onmicrosoft.com`) without being on the public suffix list.
 */
export function isAligned(domain: string, fromDomain: string): boolean {
  if (domain === fromDomain) return true;
  const related = domain.endsWith(`.${fromDomain}`) || fromDomain.endsWith(`.${domain}`);
  return related && DOMAIN.test(domain) && sameOrganization(domain, fromDomain);
}
