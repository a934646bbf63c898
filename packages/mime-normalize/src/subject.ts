import { fold } from "./characters.ts";
import type { Threading } from "./headers.ts";
import { FORWARD_PREFIX, REPLY_PREFIX } from "./wording/history.ts";

export type MailRole = "first" | "reply" | "forward";

const MAX_PREFIX_LENGTH = 200;
/** Gateways and lists put tags before the prefix: "[EXT] Re:". */
const TAGS = String.raw`(?:[[【*(][^\]】]{0,40}?[\]】*)]:? ?|ext(?:ernal)?: ?){0,3}\[?`;
/** Some clients count in the prefix: "Re[2]:". */
const PREFIX_END = String.raw` ?(?:[[(]\d+[\])] ?)?[:：]`;

const prefixed = (prefix: RegExp) => new RegExp(`^${TAGS}(?:${prefix.source})${PREFIX_END}`, "iu");
const FORWARD = prefixed(FORWARD_PREFIX);
const REPLY = prefixed(REPLY_PREFIX);
const ANY_PREFIX = prefixed(/[\p{L}\p{M}.]{1,16}(?: [\p{L}\p{M}.]{1,8})?/u);
/** "VS:" is a reply in Finnish, but a forward in Danish and Norwegian. */
const REPLY_OR_FORWARD = prefixed(/vs/);
const REPLY_PREFIXES = new RegExp(`^(?:(?:${REPLY_PREFIX.source})${PREFIX_END} ?)+`, "iu");

/** The subject decides first, because clients give a forward the headers of a reply. */
export function roleOf({ subject, inReplyTo, references }: Threading): MailRole {
  const start = startOf(subject);
  if (FORWARD.test(start)) return "forward";
  return REPLY.test(start) || inReplyTo.length > 0 || references.length > 0 ? "reply" : "first";
}

/** Whether a mail in this role could be a forward whose prefix no table knows. */
export function mayBeForward(subject: string, role: MailRole): boolean {
  const start = startOf(subject);
  if (REPLY.test(start)) return REPLY_OR_FORWARD.test(start);
  return role === "reply" || ANY_PREFIX.test(start);
}

/** "Fix it" for "AW: Re[2]: Fix it". */
export function withoutReplyPrefixes(subject: string): string {
  return subject.replace(REPLY_PREFIXES, "");
}

function startOf(subject: string): string {
  return fold(subject.slice(0, MAX_PREFIX_LENGTH));
}
