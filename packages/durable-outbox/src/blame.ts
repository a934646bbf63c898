// What to do about a refusal that does not say it is the account's. A notice is short and has no files, so when one
// is refused too, and not for its recipient, the account is the likely cause.
import type { StoredMail } from "./records.ts";
import type { Refusal } from "./refusal.ts";

export function suspectsAccount({ summary, restoredAfter }: StoredMail, { fault, codes }: Refusal): boolean {
  if (fault === "account" || fault === "recipient" || codes === undefined) return false;
  // A restored answer that meets another reply than its notice did has got past the account's trouble.
  return summary.kind === "notice" || codes === restoredAfter;
}

/**
 * The answers that a refused notice stood in for, the one to send again first. That is the mail that the notice names,
 * or, when that is a text-only copy, the original, if the server refused it with the same codes as the notice.
 */
export function answersBehind(
  notice: StoredMail,
  codes: string,
  findFailed: (messageId: string | undefined) => StoredMail | undefined,
): StoredMail[] {
  const named = findFailed(notice.summary.replaces);
  if (!named || !mayRestore(named)) return [];
  const original = findFailed(named.summary.replaces);
  return original && mayRestore(original) && original.failure?.codes === codes ? [original, named] : [named];
}

/** Only an answer that the server itself refused, so that none arrives twice, and only once, so that nothing loops. */
function mayRestore({ summary, failure, restoredAfter }: StoredMail): boolean {
  return summary.kind === "answer" && failure?.codes !== undefined && !failure.replacedBy && !restoredAfter;
}
