import type { UnprovenReason } from "./proof.ts";

export interface Explanation {
  /** A clause about the mail, such as "it has no Date". */
  readonly why: string;
  /** Whole sentences, for the mailbox's owner. */
  readonly fix: string;
}

const SIGN_OR_TRUST =
  "Send from a domain that signs with DKIM. If the mailbox's own server writes Authentication-Results and strips " +
  'forged ones, put its id in "trustedAuthServers".';
const SEND_DIRECTLY = "Write a new mail straight to the agent, through no list or forwarder.";
const WRITE_A_DATE = 'Send from a program that writes a Date such as "Mon, 2 Mar 2026 12:00:00 +0100".';

const EXPLANATIONS: Record<UnprovenReason | "dns-unavailable", Explanation> = {
  "no-aligned-signature": {
    why: "no trusted server vouches for it, and it has no readable signature of its domain",
    fix: SIGN_OR_TRUST,
  },
  "unsigned-headers": { why: "its signature leaves out To, Cc, From, Date or Subject", fix: SIGN_OR_TRUST },
  "unsigned-text": { why: "its signature leaves out part of the text", fix: SIGN_OR_TRUST },
  "unpublished-key": {
    why: "the key for its signature is not in DNS",
    fix: "Have the sending domain publish its DKIM key, and check that this machine's DNS finds it.",
  },
  "bad-signature": { why: "its signature does not verify", fix: `${SEND_DIRECTLY} ${SIGN_OR_TRUST}` },
  "too-large-to-verify": {
    why: "it is too large to verify, or has too many headers or signatures",
    fix: "Send a smaller mail, straight to the agent.",
  },
  "ambiguous-from": { why: "its From is ambiguous", fix: SEND_DIRECTLY },
  "repeated-header": { why: "it repeats a header", fix: SEND_DIRECTLY },
  "not-addressed-to-us": { why: "the agent's address is not in To or Cc", fix: SEND_DIRECTLY },
  "unreadable-recipients": { why: "an address in its To or Cc cannot be read", fix: SEND_DIRECTLY },
  "missing-date": { why: "it has no Date", fix: WRITE_A_DATE },
  "unreadable-date": { why: "its Date cannot be read", fix: WRITE_A_DATE },
  "stale-date": { why: "its Date is far from its arrival", fix: "Set the sending device's clock, and send it again." },
  "dns-unavailable": { why: "its DKIM key cannot be looked up", fix: "Check this machine's DNS." },
};

/** Why a mail is unproven, and what can be done about it. */
export function explainUnproven(reason: UnprovenReason | "dns-unavailable"): Explanation {
  return EXPLANATIONS[reason];
}
