import { emptyOutboxState, outboxStateShape } from "@mail/durable-outbox";
import { emptySenderState, senderStateShape } from "@mail/sender-policy";
import { emptyRoutesState, routesStateShape } from "@mail/thread-routes";
import { emptyUidState, uidStateShape } from "@mail/uid-cursor";
import * as z from "zod";

const VERSION = 1;
const MAX_RECORDS = 100;

const skippedMail = z.object({ at: z.string(), uid: z.number(), sender: z.string().optional(), reason: z.string() });

const unfinishedWork = z.object({
  at: z.string(),
  uid: z.number().optional(),
  messageId: z.string().optional(),
  /** What became of work that no mail began: a background task or a scheduled job. */
  work: z.string().optional(),
  sender: z.string().optional(),
  subject: z.string().optional(),
});

const thread = z.object({
  sender: z.string(),
  threadId: z.string(),
  parent: z.string(),
  references: z.array(z.string()).readonly(),
  subject: z.string(),
});

const unattendedWork = z.object({ kind: z.enum(["background task", "scheduled job"]), label: z.string(), thread });

const owedFollowUp = z.object({
  thread,
  /** The Message-ID of the answer that did not arrive. */
  replaces: z.string(),
  tag: z.literal("proactive").optional(),
  textWithoutFiles: z.string().optional(),
});

const cancelledCover = z.object({ at: z.string(), sender: z.string(), messageId: z.string(), version: z.number() });

/** Keys of other releases and of other programs are kept as they are. */
export const stateSchema = z
  .looseObject({
    version: z.literal(VERSION, {
      error: ({ input }) =>
        typeof input === "number" && input > VERSION
          ? `a newer release wrote format ${input}; upgrade to open it`
          : `expected ${VERSION}`,
    }),
    ...uidStateShape,
    ...outboxStateShape,
    ...routesStateShape,
    ...senderStateShape,
    /** Lets another state folder see that it follows the same mailbox. */
    mailbox: z.string().optional(),
    /** The latest mail that did not run. */
    skipped: z.array(skippedMail).default(() => []),
    /** The latest work that was cut off or failed, and was not repeated. */
    history: z.array(unfinishedWork).default(() => []),
    /** Work under way that has no UID in `pending`. Its thread is told if a stop or a crash cuts it off. */
    unattended: z.array(unattendedWork).default(() => []),
    /** Answers that were refused or bounced, until the mail that says so is spooled. */
    owed: z.array(owedFollowUp).default(() => []),
    /** The latest cover letters whose series was cancelled. Their patches may still be on the way. */
    cancelledCovers: z.array(cancelledCover).default(() => []),
  })
  .refine(({ pending, lastUid }) => pending.every((uid) => uid <= lastUid), {
    path: ["pending"],
    error: 'no UID may be above "lastUid"',
  });

export type State = z.infer<typeof stateSchema>;
export type UnattendedWork = z.infer<typeof unattendedWork>;

export type OwedFollowUp = z.infer<typeof owedFollowUp>;

export interface Store {
  readonly state: State;
  /** The state file. The engine keeps its other files in the same folder. */
  readonly path: string;
  commit(): Promise<void>;
}

export function emptyState(): State {
  const slices = { ...emptyUidState(), ...emptyOutboxState(), ...emptyRoutesState(), ...emptySenderState() };
  return { version: VERSION, ...slices, skipped: [], history: [], unattended: [], owed: [], cancelledCovers: [] };
}

/** Appends a dated entry to a list of which only the latest hundred are kept. */
export function record<Entry extends { at: string }>(list: Entry[], entry: Omit<Entry, "at">): void {
  list.push({ at: new Date().toISOString(), ...entry } as Entry);
  if (list.length > MAX_RECORDS) list.shift();
}

/** For a change that guards no side effect. A store rejects only once it is closed. */
export function commitSoon(store: Pick<Store, "commit">): void {
  store.commit().catch(() => {});
}
