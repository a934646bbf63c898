import { type AuthResults, MICROSOFT, parseAuthResults } from "./auth-results.ts";
import { type HeaderField, valuesOf } from "./headers.ts";
import type { SenderPolicy } from "./policy.ts";

export type Trust = Pick<SenderPolicy, "trustedAuthServers" | "authResults">;

const GMAIL = "mx.google.com";

const TRUSTED_BY_DEFAULT = new Map([
  ["imap.gmail.com", GMAIL],
  ["imap.googlemail.com", GMAIL],
  ["outlook.office365.com", MICROSOFT],
  ["outlook.office.com", MICROSOFT],
  ["imap-mail.outlook.com", MICROSOFT],
]);

/** These write a result for SPF, DKIM and DMARC on each mail from outside, also when it is "none". */
const WRITING_ALL_RESULTS = new Map([
  ["imap.fastmail.com", "*.messagingengine.com"],
  ["imap.mail.me.com", "*.icloud.com"],
  ["imap.mail.yahoo.com", "*.yahoo.com"],
]);

const canonical = (host: string) => host.trim().toLowerCase().replace(/\.$/, "");

/** The authserv-ids to believe on this IMAP host. Most providers have none that is safe by default. */
export function defaultTrustedAuthServers(imapHost: string): string[] {
  const id = TRUSTED_BY_DEFAULT.get(canonical(imapHost));
  return id === undefined ? [] : [id];
}

/** The settings with which an owner can choose to believe this IMAP host's provider, if it is known to allow that. */
export function suggestedTrust(imapHost: string): Record<string, unknown> | undefined {
  const id = WRITING_ALL_RESULTS.get(canonical(imapHost));
  return id === undefined ? undefined : { trustedAuthServers: [id], authResults: "spread" };
}

/** What the mailbox's provider found, as far as it can be told from what the sender wrote. */
export function trustedResults(headers: readonly HeaderField[], trust: Trust): AuthResults | undefined {
  const ids = trust.trustedAuthServers.map((id) => id.trim().toLowerCase()).filter(Boolean);
  if (ids.length === 0) return undefined;
  const fields = valuesOf(headers, "authentication-results").map(parseAuthResults);
  // Fields below the topmost came with the mail, whatever they say.
  if (trust.authResults !== "spread") return fields.find(({ authServer }) => ids.includes(authServer));
  return joinFields(fields.filter(({ authServer }) => ids.some((id) => matchesId(id, authServer))));
}

function matchesId(pattern: string, id: string): boolean {
  return pattern.startsWith("*.") ? id.endsWith(pattern.slice(1)) : id === pattern;
}

/**
 * The provider writes all three results, so one that a sender adds is a second one. Position alone would not tell
 * them apart: a sender's text can also stand in a higher field, where the provider copies the HELO name.
 */
function joinFields(fields: readonly AuthResults[]): AuthResults | undefined {
  const [topmost] = fields;
  if (topmost === undefined) return undefined;
  // These two leave results out, and a forged one would fill the gap.
  if (topmost.authServer === GMAIL || topmost.authServer === MICROSOFT) return topmost;
  // A sender who garbles the provider's field must not get to supply its results.
  if (fields.some(({ malformed }) => malformed)) return undefined;

  const [spf, dkim, dmarc] = [byField(fields, "spf"), byField(fields, "dkim"), byField(fields, "dmarc")];
  if (spf.length !== 1 || dmarc.length !== 1 || dkim.length === 0) return undefined;
  // A provider may write one field for each signature. None of those can be told from a forged one.
  const believed = dkim.length === 1 ? [spf, dkim, dmarc] : [spf, dmarc];
  return { ...topmost, results: believed.flat(2) };
}

/** One method's results, in one list for each field that has any. */
function byField(fields: readonly AuthResults[], method: string) {
  return fields
    .map(({ results }) => results.filter((result) => result.method === method))
    .filter((results) => results.length > 0);
}
