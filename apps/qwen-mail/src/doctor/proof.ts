import { messageOf } from "@mail/agent";
import { readHeaders } from "@mail/mime-normalize";
import { explainUnproven, type Proof, proveSender, screenSender, suggestedTrust } from "@mail/sender-policy";
import { type ImapAccount, type Probe, probeFolder } from "@mail/uid-cursor";
import type { Settings } from "qwen-email-channel/settings/parse";
import { type Check, failed, ok, skipped, warning } from "../check.ts";
import { remark } from "../output.ts";

export const RECENT_MAILS = 100;

const PROOFS: Record<Extract<Proof, { kind: "proven" }>["by"], string> = {
  "provider-dmarc": "the provider's DMARC verdict",
  "provider-dkim": "the provider's DKIM verdict",
  "provider-internal": "the provider's mark on internal mail",
  dkim: "its DKIM signature",
};

/** How the latest mail of each allowed sender would fare. */
export async function checkProof(settings: Settings, account: ImapAccount, probe: Probe): Promise<Check[]> {
  if (settings.senderAuth === "off") return [skipped("Proof", 'senderAuth is "off"')];
  const mails = probe.mails.map((mail) => {
    const headers = readHeaders(mail.header);
    return { ...mail, headers, screening: screenSender(headers, settings) };
  });
  const checks: Check[] = [];
  const latest = [...new Set([...settings.allowedUsers, ...settings.operators])].map((sender) => {
    const theirs = mails.filter(({ screening }) => screening.sender === sender);
    return { sender, mail: theirs.findLast(({ screening }) => screening.kind === "accept") ?? theirs.at(-1) };
  });
  const uids = latest.flatMap(({ mail }) => (mail && mail.size <= settings.maxMessageBytes ? mail.uid : []));
  let fetched: Probe["mails"] = [];
  try {
    if (uids.length > 0) {
      remark("Checking the latest mail of each allowed sender…");
      fetched = (await probeFolder(account, { uids, maxBytes: settings.maxMessageBytes })).mails;
    }
  } catch (error) {
    return [failed("Proof", messageOf(error), "Try again later.")];
  }
  for (const { sender, mail } of latest) {
    const check = `Proof of ${sender}`;
    if (!mail) {
      checks.push(skipped(check, `no mail among the latest ${RECENT_MAILS}. Send one, and check again`));
    } else if (mail.screening.kind === "ignore") {
      const fix = 'Write by hand, from an address that "privatePolicy" and "allowedUsers" admit.';
      checks.push(warning(check, `UID ${mail.uid} would be ignored (${mail.screening.reason})`, fix));
    } else {
      const source = fetched.find(({ uid }) => uid === mail.uid)?.source;
      checks.push(await checkMail(check, { ...mail, sender, source }, settings));
    }
  }
  return checks;
}

type ProvableMail = Parameters<typeof proveSender>[0] & { readonly uid: number };

export async function checkMail(check: string, mail: ProvableMail, settings: Settings): Promise<Check> {
  const proof = await proveSender(mail, settings);
  if (proof.kind === "proven") return ok(check, `UID ${mail.uid} is proven by ${PROOFS[proof.by]}`);
  const { why, fix } = explainUnproven(proof.reason);
  const detail = `UID ${mail.uid} is unproven, and such a task waits for /confirm: ${why}`;
  return warning(check, detail, (await trustThatProves(mail, settings)) ?? fix);
}

/** Trust in a provider is advised only when it would have proved this very mail. */
async function trustThatProves(mail: ProvableMail, settings: Settings): Promise<string | undefined> {
  const trust = suggestedTrust(settings.imap.host);
  if (!trust || (await proveSender(mail, { ...settings, ...trust })).kind !== "proven") return undefined;
  const keys = Object.entries(trust).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  return `Your provider vouches for this mail. To believe it, add to the channel's settings: ${keys.join(", ")}`;
}
