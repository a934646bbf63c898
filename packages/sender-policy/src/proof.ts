import { type ClaimFault, readClaim } from "./claim.ts";
import { type DkimFault, verifyDkim } from "./dkim.ts";
import type { DnsResolver } from "./dkim-keys.ts";
import type { HeaderField } from "./headers.ts";
import type { SenderPolicy } from "./policy.ts";
import { hasAlignedSpf, type ProviderProof, providerProof } from "./provider-verdict.ts";
import { type Trust, trustedResults } from "./trust.ts";

export interface MailToProve {
  /** As `screenSender` gave it. */
  readonly sender: string;
  readonly headers: readonly HeaderField[];
  /** The whole mail. Without it, only the provider's verdict can prove the sender. */
  readonly source?: Buffer;
  /** When the server received it (IMAP's INTERNALDATE). */
  readonly arrivedAt: Date;
}

export type UnprovenReason = ClaimFault | DkimFault;

export type Proof =
  | { readonly kind: "proven"; readonly by: ProviderProof | "dkim" }
  | { readonly kind: "unproven"; readonly reason: UnprovenReason }
  | { readonly kind: "retry"; readonly reason: "dns-unavailable" };

/** Tries the provider's verdict, then a DKIM signature. Only the second needs the network. */
export async function proveSender(
  mail: MailToProve,
  policy: Pick<SenderPolicy, "address"> & Trust,
  options: { readonly resolver?: DnsResolver } = {},
): Promise<Proof> {
  const { sender, headers, source, arrivedAt } = mail;
  const verdict = trustedResults(headers, policy);
  const claimOf = (fields: readonly HeaderField[]) => {
    const claim = readClaim(fields, { sender, mailbox: policy.address, arrivedAt });
    const direct = typeof claim !== "string" && verdict && hasAlignedSpf(verdict, claim);
    // Nobody resent a mail that came straight from its domain's server, so From is all that must be signed.
    return direct ? { ...claim, isCoveredBy: (signed: readonly string[]) => signed.includes("from") } : claim;
  };
  const claim = claimOf(headers);
  if (typeof claim === "string") return { kind: "unproven", reason: claim };

  const by = verdict && providerProof(verdict, headers, claim);
  if (by) return { kind: "proven", by };

  const outcome = await verifyDkim({ headers, source, arrivedAt, claim, claimOf, resolver: options.resolver });
  if (outcome === "pass") return { kind: "proven", by: "dkim" };
  return outcome === "dns-unavailable" ? { kind: "retry", reason: outcome } : { kind: "unproven", reason: outcome };
}
