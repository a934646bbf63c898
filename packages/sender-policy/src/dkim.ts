import type { Claim, ClaimFault } from "./claim.ts";
import { type DnsResolver, lookUpKey } from "./dkim-keys.ts";
import type { HeaderField } from "./headers.ts";
import { fieldList, isAligned, MAX_SIGNATURES, signaturesOf } from "./signatures.ts";

/** mailauth's time grows with the square of the header's size. */
const MAX_HEADER_BYTES = 128 * 1024;
const MAX_HEADER_LINES = 2000;

export type DkimFault =
  | "no-aligned-signature"
  | "unsigned-headers"
  | "unsigned-text"
  | "unpublished-key"
  | "bad-signature"
  | "too-large-to-verify";

export interface DkimInput {
  readonly headers: readonly HeaderField[];
  readonly source: Buffer | undefined;
  readonly arrivedAt: Date;
  readonly claim: Claim;
  /** Reads the claim again from the fields as the verifier saw them. */
  readonly claimOf: (headers: readonly HeaderField[]) => Claim | ClaimFault;
  readonly resolver: DnsResolver | undefined;
}

/** The parts of mailauth's answer that its type declarations leave out. */
interface Verification {
  readonly headers?: { readonly parsed: readonly { readonly key: string | null; readonly line: Buffer }[] };
  readonly results: readonly {
    readonly signingDomain?: string;
    readonly signingHeaders?: { readonly keys: string };
    readonly status: { readonly result: string; readonly underSized?: number };
  }[];
}

/** Proof 2: a signature of the From domain that we verify ourselves. */
export async function verifyDkim(input: DkimInput): Promise<"pass" | "dns-unavailable" | DkimFault | ClaimFault> {
  const { claim, source } = input;
  const signatures = signaturesOf(input.headers);
  const aligned = signatures
    .filter((each) => each !== undefined)
    .filter(({ domain }) => isAligned(domain, claim.fromDomain));
  if (aligned.length === 0) return "no-aligned-signature";
  const usable = aligned.filter(({ signedFields }) => claim.isCoveredBy(signedFields));
  if (usable.length === 0) return "unsigned-headers";
  if (source === undefined || !isCheapToVerify(source)) return "too-large-to-verify";

  // mailauth would ask for every signature's key, one after the other.
  const names = usable.map(({ selector, domain }) => `${selector}._domainkey.${domain}`);
  const keys = await Promise.all(names.map((name) => lookUpKey(name, input.resolver)));
  const lacksAnswer = keys.includes(undefined);
  if (!keys.some((records) => records?.length)) return lacksAnswer ? "dns-unavailable" : "unpublished-key";

  // A bundler gives a lazily loaded CommonJS module no named exports.
  const { dkimVerify } = (await import("mailauth/lib/dkim/verify.js")).default;
  const { headers, results } = (await dkimVerify(source, {
    resolver: async (name: string) => keys[names.indexOf(name.toLowerCase())] ?? [],
    curTime: input.arrivedAt,
    rejectRsaSha1: true,
  })) as Verification;

  // Two parsers can split odd header lines differently, and the signature speaks only for this one's view.
  const verified = input.claimOf(
    (headers?.parsed ?? []).map(({ key, line }) => ({ name: key ?? "", value: valueIn(line) })),
  );
  if (typeof verified === "string") return verified;
  const passed = results.filter(
    ({ status, signingDomain = "", signingHeaders }) =>
      status.result === "pass" &&
      isAligned(signingDomain.toLowerCase(), claim.fromDomain) &&
      verified.isCoveredBy(fieldList(signingHeaders?.keys ?? "")),
  );
  if (passed.length === 0) return lacksAnswer ? "dns-unavailable" : "bad-signature";
  return passed.some(({ status }) => !status.underSized) ? "pass" : "unsigned-text";
}

function isCheapToVerify(source: Buffer): boolean {
  const [header = ""] = source.toString("latin1", 0, MAX_HEADER_BYTES + 1).split(/\r?\n\r?\n/, 1);
  const lines = header.split("\n");
  const signatures = lines.filter((line) => /^dkim-signature/i.test(line));
  return header.length <= MAX_HEADER_BYTES && lines.length <= MAX_HEADER_LINES && signatures.length <= MAX_SIGNATURES;
}

function valueIn(line: Buffer): string {
  return line.toString("utf8", line.indexOf(":") + 1).replace(/\r?\n/g, "");
}
