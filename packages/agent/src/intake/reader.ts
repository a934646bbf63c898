import { findCommand, type HeaderField, type Mail, normalizeMail, previewMail } from "@mail/mime-normalize";
import { automaticContentReason, proveSender, withoutTokens } from "@mail/sender-policy";
import type { Thread, ThreadRoutes } from "@mail/thread-routes";
import { type Mail as Fetched, standInMessageId } from "@mail/uid-cursor";
import type { Conversations } from "../conversations/conversations.ts";
import type { Sessions } from "../conversations/sessions.ts";
import type { Entry, Transcripts } from "../conversations/transcripts.ts";
import type { AgentHost } from "../host.ts";
import type { ReadMail } from "../read-mail.ts";
import * as notices from "../replies/notices.ts";
import type { AgentSettings } from "../settings.ts";
import { errandOf, type MailState, stateOf } from "../state/mail-state.ts";
import { lines, paragraphs, verbatim } from "../text.ts";
import { type Intent, intentOf, type Unusable } from "./intent.ts";
import type { Claimed, Letter } from "./letter.ts";
import { closestQuote, withoutSignedName } from "./own-words.ts";

/** Of a larger mail, only the start is read until its sender is proven. */
const PREVIEW_ABOVE_BYTES = 256 * 1024;

export type Arrived = Fetched<Claimed, MailState>;
export type Content = Mail | Unusable;

interface Needs {
  readonly settings: AgentSettings;
  readonly host: AgentHost;
  readonly routes: ThreadRoutes;
  readonly transcripts: Transcripts;
  readonly conversations: Conversations;
  readonly sessions: Sessions;
}

const unusable = (reason: string, notice: string): Unusable => ({ kind: "unusable", reason, notice });

function isEmpty({ text, typed, history, attachments, partial }: ReadMail): boolean {
  return !partial && `${text}${history}`.trim() === "" && typed.length + attachments.length === 0;
}

function withoutNameBelowCommand(text: string, headers: readonly HeaderField[]): string {
  const unsigned = withoutSignedName(text, headers);
  return findCommand(unsigned)?.rest === "" ? unsigned : text;
}

/** We know what we sent, so the sender's words in a quote of it are those that we did not write. */
function withOwnWordsOnly(
  { quoted, ...mail }: Mail,
  ours: readonly Entry[],
  headers: readonly HeaderField[],
): ReadMail {
  const compared = closestQuote({ text: withoutTokens(mail.text), quoted: withoutTokens(quoted) }, ours);
  // With several questions, a name may be the answer to the last.
  const text = compared.questions?.length === 1 ? withoutSignedName(compared.text, headers) : compared.text;
  return { ...mail, ...compared, text, subject: withoutTokens(mail.subject), signature: withoutTokens(mail.signature) };
}

/** Turns a fetched mail into a letter. It changes nothing, so it is safe on mail that is not yet trusted. */
export class Reader {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** What it gives may be `partial`, for a large mail that its headers alone do not prove. */
  async skim(arrived: Arrived): Promise<Content> {
    const { source, value, arrival } = arrived;
    if ((source?.length ?? 0) <= PREVIEW_ABOVE_BYTES) return this.readInFull(arrived);
    const proof = await proveSender({ ...value, arrivedAt: arrival.arrivedAt }, this.#needs.settings);
    return this.#parse(arrived, proof.kind === "proven" ? normalizeMail : previewMail);
  }

  readInFull(arrived: Arrived): Promise<Content> {
    return this.#parse(arrived, normalizeMail);
  }

  locate({ value: { sender, threading }, ticket }: Arrived) {
    return this.#needs.routes.locate(sender, {
      ...threading,
      messageId: threading.messageId ?? standInMessageId(ticket),
    });
  }

  async letterOf(arrived: Arrived, content: Content): Promise<Letter> {
    const { value: claimed, ticket, arrival, source, sourceCut, backlog } = arrived;
    const location = this.locate(arrived);
    const answeredIds = [...claimed.threading.references, ...claimed.threading.inReplyTo];
    const facts = { ...claimed, ...location, ticket, arrivedAt: arrival.arrivedAt, isBacklog: backlog, answeredIds };
    if (content.kind === "unusable")
      return { ...facts, source: sourceCut ? undefined : source, body: "", intent: content };
    const candidates = await this.#needs.transcripts.answeredMails(location.thread.threadId, answeredIds);
    const asSent = { ...content, text: withoutNameBelowCommand(content.text, claimed.headers) };
    const mail = withOwnWordsOnly(asSent, candidates, claimed.headers);
    const body = lines(content.text, content.signature, content.quoted);
    return { ...facts, source, body, intent: this.#intentOf(mail, asSent, arrived, location.thread) };
  }

  async #parse({ source, sourceCut, value }: Arrived, read: typeof normalizeMail): Promise<Content> {
    const { maxMessageBytes, maxAttachmentBytes } = this.#needs.settings;
    if (!source || sourceCut) return unusable("too-large", notices.tooLarge(maxMessageBytes));
    const mail = await read(source, { maxAttachmentBytes, headers: value.headers });
    if (mail.kind === "unreadable") return unusable("unreadable", notices.unreadable(mail.reason));
    // An emoji reaction or an away notice, which no header gave away.
    const automatic = automaticContentReason(mail, source);
    return automatic ? { kind: "unusable", reason: automatic } : mail;
  }

  #intentOf(mail: ReadMail, asSent: Mail, { ticket }: Arrived, thread: Thread): Intent {
    const { host, sessions, conversations } = this.#needs;
    if (isEmpty(mail)) {
      const leftOut = lines(...mail.omitted.map(({ name, reason }) => `${name}: ${reason}`));
      return unusable("empty", paragraphs(notices.EMPTY, leftOut && `Left out:\n${verbatim(leftOut)}`));
    }
    const canAskAside = sessions.get(conversations.keyOf(thread))?.askAside !== undefined;
    return intentOf(mail, asSent, errandOf(stateOf(ticket)), { hostCommands: host.commands ?? {}, canAskAside });
  }
}
