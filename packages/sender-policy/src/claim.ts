import { addressesIn, authorOf, domainOf, RECIPIENT_FIELDS, reachesMailbox } from "./address.ts";
import { parseDate } from "./date.ts";
import { type HeaderField, valuesOf } from "./headers.ts";
import { DAY } from "./time.ts";

const MAX_DATE_DISTANCE_MILLISECONDS = 7 * DAY;

/** A signature covers the lowest copy of a field, while most readers take the topmost. */
const SINGLE_FIELDS = [
  ...["from", "to", "cc", "subject", "date"],
  ...["message-id", "in-reply-to", "references", "content-type", "content-transfer-encoding"],
];

export type ClaimFault =
  | "ambiguous-from"
  | "repeated-header"
  | "not-addressed-to-us"
  | "unreadable-recipients"
  | "missing-date"
  | "unreadable-date"
  | "stale-date";

/** What a mail says, and a proof has to back: this domain's user wrote to the agent, lately. */
export interface Claim {
  readonly fromDomain: string;
  /** Whether a signature over these fields would break if the mail were turned into another. */
  isCoveredBy(signedFields: readonly string[]): boolean;
}

/** Anyone can resend a signed mail that they received, so it has to be recent and meant for the agent. */
export function readClaim(
  headers: readonly HeaderField[],
  expected: { readonly sender: string; readonly mailbox: string; readonly arrivedAt: Date },
): Claim | ClaimFault {
  if (authorOf(headers) !== expected.sender) return "ambiguous-from";
  if (SINGLE_FIELDS.some((name) => valuesOf(headers, name).length > 1)) return "repeated-header";

  const namingUs = RECIPIENT_FIELDS.filter((name) =>
    addressesIn(headers, name).some((address) => reachesMailbox(address, expected.mailbox)),
  );
  if (namingUs.length === 0) {
    const isGarbled = RECIPIENT_FIELDS.some((name) => addressesIn(headers, name).includes(undefined));
    return isGarbled ? "unreadable-recipients" : "not-addressed-to-us";
  }

  const [date] = valuesOf(headers, "date");
  if (date === undefined) return "missing-date";
  const sentAt = parseDate(date);
  if (sentAt === undefined) return "unreadable-date";
  // Written so that an invalid time of arrival fails too.
  const isRecent = Math.abs(sentAt - expected.arrivedAt.getTime()) <= MAX_DATE_DISTANCE_MILLISECONDS;
  if (!isRecent) return "stale-date";

  // The subject is part of the task, so an unsigned one would be a stranger's way into the prompt.
  const needed = ["from", "date", "subject"].filter((name) => valuesOf(headers, name).length > 0);
  return {
    fromDomain: domainOf(expected.sender),
    isCoveredBy: (signed) =>
      needed.every((name) => signed.includes(name)) && namingUs.some((name) => signed.includes(name)),
  };
}
