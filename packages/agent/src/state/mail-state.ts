// Where a queued, held or claimed mail stands. The value is saved with its UID; the mail itself stays on the server.
import type { HoldReason } from "@mail/sender-policy";
import type { Thread } from "@mail/thread-routes";
import type { MailRef, Ticket } from "@mail/uid-cursor";

export type Decision = "approve" | "approve-all" | "approve-always" | "deny";
export type CancelledBy = "cancel" | "clear" | "steer";

/** One mail of a patch series. Number 0 is the cover letter. */
export interface SeriesPart extends MailRef {
  readonly number: number;
  readonly subject: string;
  readonly messageId: string;
  /** Of the whole source, so that no other mail can stand in when it is fetched again. */
  readonly sha256: string;
}

export interface GatheredPart extends SeriesPart {
  readonly total: number;
  readonly version: number;
  readonly size: number;
  /** Equal for two deliveries of one patch. */
  readonly contentHash: string;
  /** The first and the last mail that it replies to. */
  readonly ancestors: readonly string[];
  readonly isProven: boolean;
  /** Why it cannot run unconfirmed. */
  readonly holdReason?: HoldReason;
}

/** What a task does beyond what its own text says. */
export interface Errand {
  /** It answers the request with this token id, for which the agent had stopped waiting. */
  readonly grant?: string;
  /** What it says to that request. Absent means "approve". */
  readonly decision?: Decision;
  /** The command that released it came with text that nobody read. */
  readonly hasUnreadText?: boolean;
  /** Tells its sender which part of that decision did not take effect. */
  readonly caveat?: string;
  /** It stands for a whole patch series. */
  readonly series?: { readonly parts: readonly SeriesPart[]; readonly holdReason?: HoldReason };
}

interface Queued {
  /** Threads whose turn was interrupted while this mail was queued. */
  readonly interruptedThreads?: readonly string[];
}

/** It has passed the duplicate list and the hourly limit, and must not meet them again. */
interface Counted extends Errand {
  readonly thread: Thread;
  readonly counted: true;
  /** Its sender is proven. */
  readonly vouched: boolean;
}

export type MailState = Queued &
  (
    | (Errand & { readonly stage: "new"; readonly thread?: Thread })
    /** A new baseline skipped it, and its sender is yet to be asked to resend it. */
    | { readonly stage: "passed-over"; readonly thread: Thread }
    | { readonly stage: "gathering"; readonly thread: Thread; readonly part: GatheredPart }
    | (Errand & { readonly stage: "confirmed"; readonly thread: Thread; readonly vouched: true })
    /** A command, whose reply is being made. */
    | (Counted & { readonly stage: "answering" })
    | (Counted & { readonly stage: "accepted" })
    /** It ends when its turn comes. */
    | (Counted & { readonly stage: "cancelled"; readonly cancelledBy: CancelledBy })
    /** `ran` holds its latest changes and commands, for the notice after a crash. */
    | (Counted & { readonly stage: "running"; readonly ran?: readonly string[] })
    | (Counted & { readonly stage: "interrupted"; readonly told: true })
  );

export type MailEvent =
  | { readonly type: "wait-behind"; readonly threadIds: readonly string[] }
  | { readonly type: "pass-over"; readonly thread: Thread }
  | { readonly type: "gather"; readonly thread: Thread; readonly part: GatheredPart }
  | { readonly type: "assemble"; readonly series: NonNullable<Errand["series"]> }
  | { readonly type: "hold"; readonly thread: Thread }
  | { readonly type: "confirm"; readonly hasUnreadText: boolean }
  | { readonly type: "accept"; readonly thread: Thread; readonly proven: boolean; readonly errand?: Errand }
  | { readonly type: "answer"; readonly thread: Thread; readonly proven: boolean }
  | { readonly type: "cancel"; readonly by: CancelledBy }
  | { readonly type: "claim" }
  | { readonly type: "unclaim" }
  | { readonly type: "step"; readonly ran: readonly string[] }
  | { readonly type: "tell-of-interruption" };

export type MailTicket = Ticket<MailState>;

/** What a hold refers to. */
export interface HeldMail extends MailRef {
  readonly note: MailState;
}

/** Reads a saved note. Format 1 began without `stage`, which follows from a note's other fields. */
export function stateFrom(note: unknown): MailState {
  const saved = (note ?? {}) as Record<string, unknown>;
  return (saved.stage ? saved : { ...saved, stage: untaggedStage(saved) }) as unknown as MailState;
}

function untaggedStage({ told, cancelledBy, counted, vouched }: Record<string, unknown>): MailState["stage"] {
  if (told) return "interrupted";
  if (cancelledBy) return "cancelled";
  if (counted) return "accepted";
  return vouched ? "confirmed" : "new";
}

export const stateOf = (ticket: MailTicket): MailState => stateFrom(ticket.note);

export const isCounted = (state: MailState): state is Extract<MailState, Counted> => "counted" in state;

export const isVouched = (state: MailState): boolean => "vouched" in state && state.vouched;

/** Its sender was proven at some stage, so a notice about it cannot go to the victim of a forgery. */
export function isKnownToBeReal(state: MailState): boolean {
  if (state.stage === "gathering") return state.part.isProven;
  if (state.stage === "new") return state.series !== undefined && !state.series.holdReason;
  return state.stage === "passed-over" || isVouched(state);
}

export function errandOf(state: MailState): Errand {
  if (state.stage === "passed-over" || state.stage === "gathering") return {};
  const { grant, decision, hasUnreadText, caveat, series } = state;
  return { grant, decision, hasUnreadText, caveat, series };
}

/** States are part of every write, so they keep only the two references that threading needs. */
export function brief({ sender, threadId, parent, references, subject }: Thread): Thread {
  return { sender, threadId, parent, subject, references: [...new Set([...references.slice(0, 1), parent])] };
}

/** The next state, with no I/O. An event that does not apply to a state leaves it as it is. */
export function advance(state: MailState, event: MailEvent): MailState {
  const { interruptedThreads } = state;
  switch (event.type) {
    case "wait-behind":
      return { ...state, interruptedThreads: [...new Set([...(interruptedThreads ?? []), ...event.threadIds])] };
    case "pass-over":
      return { stage: "passed-over", thread: brief(event.thread) };
    case "gather":
      return { stage: "gathering", thread: brief(event.thread), part: event.part, interruptedThreads };
    case "assemble":
      return { stage: "new", thread: state.thread, series: event.series, interruptedThreads };
    case "hold":
      // Whoever confirms it has been told of the interruption.
      return { ...state, thread: brief(event.thread), interruptedThreads: undefined };
    case "confirm": {
      const errand = { ...errandOf(state), hasUnreadText: event.hasUnreadText };
      if (isCounted(state)) return { ...state, ...errand, vouched: true };
      return state.thread ? { ...errand, stage: "confirmed", thread: state.thread, vouched: true } : state;
    }
    case "accept": {
      if (state.stage === "cancelled") return state;
      const accepted = { thread: brief(event.thread), vouched: event.proven, counted: true } as const;
      return { ...errandOf(state), ...event.errand, ...accepted, stage: "accepted", interruptedThreads };
    }
    case "answer":
      return { stage: "answering", thread: brief(event.thread), vouched: event.proven, counted: true };
    case "cancel":
      return state.stage === "accepted" ? { ...state, stage: "cancelled", cancelledBy: event.by } : state;
    case "claim":
      return state.stage === "accepted" ? { ...state, stage: "running" } : state;
    case "unclaim":
      return state.stage === "running" ? { ...state, stage: "accepted" } : state;
    case "step":
      return state.stage === "running" ? { ...state, ran: event.ran } : state;
    case "tell-of-interruption":
      return isCounted(state) ? { ...state, stage: "interrupted", told: true } : state;
  }
}

/**
 * The one place where a mail's state changes. The caller commits before the side effect that the change guards.
 * False, with nothing changed, when a claim is refused because the mail's UID no longer names it.
 */
export function move(ticket: MailTicket, event: MailEvent): boolean {
  if (event.type === "claim" && !ticket.claim()) return false;
  if (event.type === "unclaim") ticket.unclaim();
  ticket.save(advance(stateOf(ticket), event));
  return true;
}
