import type { Outbox } from "@mail/durable-outbox";
import { readHeaders, readThreading } from "@mail/mime-normalize";
import { screenSender } from "@mail/sender-policy";
import { isAgentMessageId } from "@mail/thread-routes";
import type { Arrival, Screening } from "@mail/uid-cursor";
import type { Replies } from "../replies/replies.ts";
import { REPORT_BYTES } from "../replies/undelivered.ts";
import type { AgentSettings } from "../settings.ts";
import { type MailState, stateFrom } from "../state/mail-state.ts";
import type { Store } from "../state/schema.ts";
import type { Claimed } from "./letter.ts";

export type Screened = Claimed | "delivery-report" | "series-part";

interface Needs {
  readonly settings: AgentSettings;
  readonly store: Store;
  readonly outbox: Outbox;
  readonly replies: Replies;
}

/** Decides on the headers alone how much of a mail is worth downloading. Undefined skips it. */
export function screen(
  { uid, header, size }: Arrival,
  note: MailState | undefined,
  { settings, store, outbox, replies }: Needs,
): Screening<Screened, MailState> | undefined {
  const headers = readHeaders(header);
  const screening = screenSender(headers, settings);
  if (screening.kind === "ignore") {
    replies.logSkipped(uid, screening.sender, screening.reason);
    const mayNameOurAnswer = screening.reason === "delivery-report" && outbox.hasKeptAnswers();
    return mayNameOurAnswer ? { value: "delivery-report", maxBytes: REPORT_BYTES } : undefined;
  }
  if (stateFrom(note).stage === "gathering") return { value: "series-part", maxBytes: 0 };
  const threading = readThreading(headers);
  if (isAgentMessageId(threading.messageId ?? "")) return void replies.logSkipped(uid, screening.sender, "agent");
  // The login to SMTP then overlaps the download and the turn.
  if (screening.mayReply) outbox.warmUp(store.state.queued.length + 1);
  const maxBytes = size > settings.maxMessageBytes ? 0 : settings.maxMessageBytes;
  return {
    value: { sender: screening.sender, mayReply: screening.mayReply, headers, threading },
    maxBytes,
    orderKey: screening.sender,
  };
}
