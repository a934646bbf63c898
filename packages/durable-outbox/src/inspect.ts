import type { Undelivered } from "./mail.ts";
import { type Failure, mailFolder, type StoredMail, scanFolder, undeliveredFolder } from "./records.ts";
import type { OutboxState } from "./state.ts";

export const INTERRUPTED: Failure = {
  outcome: "uncertain",
  reason: "The send began, and no answer from the server was recorded",
};

/** The kept mail that did not arrive, or may not have, oldest first. Needs no lock. */
export async function listUndelivered(directory: string): Promise<Undelivered[]> {
  const undelivered = scanFolder(undeliveredFolder(directory)).flatMap((file) => file.mails.map(describe));
  const failedIds = new Set(undelivered.map(({ messageId }) => messageId));
  return undelivered.map(({ replacedBy, ...mail }) => {
    // A copy that was accepted can still bounce.
    if (replacedBy === undefined || failedIds.has(replacedBy)) return mail;
    return { ...mail, replacedBy, reason: `Its text was sent without its files. ${mail.reason}` };
  });
}

/** What is known of an entry of `outboundPending`. Undefined for another id, or when the mail is not stored here. */
export async function describeSend(
  directory: string,
  state: Pick<OutboxState, "outboundPending">,
  messageId: string,
): Promise<Undelivered | undefined> {
  if (!state.outboundPending.includes(messageId)) return undefined;
  const findIn = (folder: string) =>
    scanFolder(folder)
      .flatMap((file) => file.mails)
      .findLast((mail) => mail.summary.messageId === messageId);
  const mail = findIn(undeliveredFolder(directory)) ?? findIn(mailFolder(directory));
  return mail && describe(mail);
}

function describe({ summary, failure = INTERRUPTED, path, at }: StoredMail): Undelivered {
  const { outcome, reason, replacedBy } = failure;
  return { ...summary, outcome, reason, replacedBy, path, at };
}
