import { createHash } from "node:crypto";
import * as z from "zod";
import { MAX_PENDING } from "./slots.ts";
import type { MailRef } from "./ticket.ts";

export const MAX_RECENT = 1024;
/** No server should use it: RFC 9051 makes UIDVALIDITY a non-zero number. */
export const NO_UID_VALIDITY = "0";

const position = z.int().min(0);
const uid = z.int().min(1);
const uidValidity = z.string().regex(/^\d+$/, "expected a decimal string");
/** `uidValidity` is absent until the folder's changes. */
const entry = z.object({
  uid,
  uidValidity: uidValidity.optional(),
  note: z.unknown().optional(),
  passedOver: z.boolean().optional(),
});
/** It describes the cursor `uid`. Of the mail that arrived in the second `arrivedAt`, the first `mails` were read. */
const lastRead = z.object({ uidValidity, uid: position, arrivedAt: z.int(), mails: position });

export const uidStateShape = {
  uidValidity,
  lastUid: position,
  /** Mail that was given to the agent. Plain UIDs, so that an operator can edit them. */
  pending: z.array(uid).max(MAX_PENDING),
  recent: z.array(z.string().regex(/^[0-9a-f]{64}$/, "expected a SHA-256 hex digest")).max(MAX_RECENT),
  /** Mail that was taken, and not yet given to the agent. */
  queued: z.array(entry).default(() => []),
  /** What is known about each UID in `pending`. It outlives a hand edit of that array. */
  claims: z.array(entry).default(() => []),
  /** Mail up to this UID was in the folder before we came. Above `passedOverAfter`, it was queued as passed over. */
  baseline: z.object({ uidValidity, uid: position, passedOverAfter: position.optional() }).optional(),
  /** How far reading has come in time, which unlike a UID still holds under a new UIDVALIDITY. */
  lastRead: lastRead.optional(),
  /** The true cursor, while `lastUid` is raised to cover claims made under an earlier UIDVALIDITY. */
  raised: z.object({ lastUid: position, cursor: position }).optional(),
};

export type UidState = z.infer<z.ZodObject<typeof uidStateShape>>;
export type Entry = z.infer<typeof entry>;
export type LastRead = z.infer<typeof lastRead>;

export interface UidStore {
  readonly state: UidState;
  commit(): Promise<void>;
}

export function emptyUidState(): UidState {
  return { uidValidity: NO_UID_VALIDITY, lastUid: 0, pending: [], recent: [], queued: [], claims: [] };
}

/** The highest UID that was read. A `lastUid` that someone else has moved since we raised it wins. */
export function cursorOf({ lastUid, raised }: Pick<UidState, "lastUid" | "raised">): number {
  return raised?.lastUid === lastUid ? raised.cursor : lastUid;
}

/** The digest under which a mail is remembered in `recent`. */
export function mailIdentity(sender: string, messageId: string): string {
  return createHash("sha256").update(`${sender.toLowerCase()}\0${messageId}`).digest("hex");
}

/** A mail with no Message-ID is known by its place in the folder. */
export function standInMessageId({ uid, uidValidity }: MailRef): string {
  return `<${uidValidity}.${uid}@no-message-id.invalid>`;
}
