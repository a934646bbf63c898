import { type State, stateFrom } from "@mail/agent";
import { describeSend } from "@mail/durable-outbox";

/** An entry of `pending` (with `uid`) or of `outboundPending` (with `messageId`). */
export interface Uncertain {
  readonly uid?: number;
  readonly uidValidity?: string;
  readonly messageId?: string;
  /** Who sent the task, and whom its reply was for. */
  readonly sender?: string;
  readonly subject?: string;
  /** The kept copy of a reply. */
  readonly path?: string;
}

export function aboutMail(note: unknown): Pick<Uncertain, "sender" | "subject"> {
  const { sender, subject } = stateFrom(note).thread ?? {};
  return { sender, subject };
}

export async function listUncertain(directory: string, state: State): Promise<Uncertain[]> {
  const records: Uncertain[] = state.pending.map((uid) => {
    const claim = state.claims.findLast((each) => each.uid === uid);
    return { uid, uidValidity: claim?.uidValidity ?? state.uidValidity, ...aboutMail(claim?.note) };
  });
  for (const messageId of state.outboundPending) {
    const kept = await describeSend(directory, state, messageId);
    records.push({ messageId, sender: kept?.to, subject: kept?.subject, path: kept?.path });
  }
  return records;
}

export function describeRecord({ uid, messageId, sender = "an unknown address", subject }: Uncertain): string {
  const what = messageId === undefined ? `UID ${uid} from ${sender}` : `Reply ${messageId} to ${sender}`;
  return subject ? `${what}: ${subject}` : what;
}
