import { join } from "node:path";
import type { Secrets } from "@mail/account";
import type { Attachment, Outbox, OutgoingMail } from "@mail/durable-outbox";
import { collectFiles, declineFiles, redactAnswer, renderHtml } from "@mail/reply-content";
import { isNoReply, withoutTokens } from "@mail/sender-policy";
import { type Thread, type ThreadRoutes, withoutLabel } from "@mail/thread-routes";
import type { Conversations } from "../conversations/conversations.ts";
import type { Entry, Transcripts } from "../conversations/transcripts.ts";
import type { AgentSettings } from "../settings.ts";
import type { MailTicket } from "../state/mail-state.ts";
import { commitSoon, record, type Store } from "../state/schema.ts";
import { type Log, paragraphs } from "../text.ts";
import * as notices from "./notices.ts";

/** What must not leave the machine. */
export interface Privacy {
  /** The secrets as they are now. It is called for each outgoing mail. */
  secrets(): Pick<Secrets, "redact" | "foundIn">;
  /** Files and folders that are never mailed. */
  privatePaths(): readonly string[];
}

export interface SendOptions extends Pick<Entry, "chapter" | "questions">, Pick<OutgoingMail, "replaces"> {
  /** The mail that this one completes. It leaves `queued` or `pending` in the write that spools the reply. */
  readonly completes?: MailTicket;
  /** A further change of state for that same write. */
  readonly alongside?: () => void;
  /** The token of the request that this mail makes. */
  readonly token?: string;
  /** The mail that caused this one may be forged, so its thread's route must not change. */
  readonly unproven?: boolean;
  /** Nobody asked for this mail. */
  readonly tag?: "proactive" | "proactive-in-thread";
}

export interface Answer {
  /** The agent's words. */
  readonly text: string;
  /** The folder whose files the answer may carry. Only an operator's has one. */
  readonly filesFrom?: string;
  /** Where that folder, as a worktree, has its own copies of private files. */
  readonly privateCopies?: readonly string[];
  /** Our own words, which go below. */
  readonly footer?: string;
  /** `place` says where the same change is to be found on the agent's machine. */
  readonly patch?: Attachment & { readonly place: string };
}

type Content = Pick<OutgoingMail, "kind" | "text" | "html" | "attachments" | "textWithoutFiles">;

interface Needs {
  readonly settings: Pick<AgentSettings, "replyFormat">;
  readonly store: Store;
  readonly routes: ThreadRoutes;
  readonly outbox: Outbox;
  readonly conversations: Conversations;
  readonly transcripts: Transcripts;
  readonly privacy: Privacy;
  readonly log: Log;
}

/** A thread that no mail has begun yet. Each mail to it opens a thread of its own. */
export function unbegunThread(sender: string, threadId: string, subject: string): Thread {
  return { sender, threadId, subject, parent: "", references: [] };
}

/** All outgoing mail passes here, to one recipient and without secrets. Each call resolves once its mail is spooled. */
export class Replies {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  async answer(thread: Thread, answer: Answer, options: SendOptions = {}): Promise<void> {
    await this.#send(thread, await this.#answerContent(answer), options);
  }

  /** Our own words. */
  notice(thread: Thread, text: string, options: SendOptions = {}): Promise<void> {
    const redacted = this.#needs.privacy.secrets().redact(text);
    const content = { kind: "notice", text: paragraphs(redacted, redacted !== text && notices.REDACTED) } as const;
    return this.#send(thread, content, options);
  }

  /** The `textWithoutFiles` of an answer, which has passed here before. */
  answerAgain(thread: Thread, text: string, options: SendOptions): Promise<void> {
    return this.#send(thread, { kind: "answer", text }, options);
  }

  /** Leaves the one log line of a mail that does not run. */
  logSkipped(uid: number, sender: string | undefined, reason: string): void {
    const { log, store, privacy } = this.#needs;
    log(`UID ${uid}${sender ? ` from ${sender}` : ""} not run: ${reason}`);
    record(store.state.skipped, { uid, sender, reason: privacy.secrets().redact(reason) });
  }

  /** Ends a mail that does not run, and tells its sender when there is a `notice`. */
  async skip(
    { ticket, thread }: { ticket: MailTicket; thread?: Thread },
    reason: string,
    notice?: string,
    options?: SendOptions,
  ): Promise<undefined> {
    this.logSkipped(ticket.uid, thread?.sender, reason);
    if (notice && thread) {
      await this.notice(thread, notice, { ...options, completes: ticket });
    } else {
      ticket.finish();
      // A flood of such mail should share its writes.
      commitSoon(this.#needs.store);
    }
  }

  async #answerContent({ text: written, filesFrom, privateCopies = [], footer = "", patch }: Answer): Promise<Content> {
    const { settings, privacy } = this.#needs;
    const secrets = privacy.secrets();
    const redact = (text: string) => secrets.redact(text);
    const safe = redactAnswer(written, redact).text;
    const body = await this.#withFiles(safe, filesFrom, privateCopies, patch?.content.length);
    const plain = paragraphs(body.text, footer);
    const wasRedacted = safe !== written || redact(plain) !== plain;
    const text = paragraphs(redact(plain), wasRedacted && notices.REDACTED);
    // Rendering undoes Markdown's escapes, which can put a secret together again.
    const html = settings.replyFormat === "html" ? redact(await renderHtml(text)) : undefined;

    const files = body.attachments.map((file) => ({ ...file, place: join(filesFrom ?? "", file.path) }));
    const attachments = patch ? [...files, patch] : files;
    const places = attachments.map(({ place }) => place);
    const textWithoutFiles = places.length > 0 ? paragraphs(redact(notices.filesRefused(places)), text) : undefined;
    return { kind: "answer", text, html, attachments, textWithoutFiles };
  }

  async #withFiles(text: string, workspace: string | undefined, privateCopies: readonly string[], reservedBytes = 0) {
    if (!workspace) return { text: await declineFiles(text, "files are sent to operators only"), attachments: [] };
    const { privacy } = this.#needs;
    const rules = {
      workspace,
      // Asked only when the answer names a file, which few do.
      get forbidden() {
        return [...privacy.privatePaths(), ...privateCopies];
      },
      holdsSecret: (bytes: Buffer) => privacy.secrets().foundIn(bytes),
    };
    return collectFiles(text, rules, { reservedBytes });
  }

  async #send(thread: Thread, content: Content, options: SendOptions): Promise<void> {
    const { routes, outbox, store, conversations, transcripts, privacy, log } = this.#needs;
    const { completes, alongside, token, tag, replaces, chapter, questions } = options;
    const { sender, threadId } = thread;
    const complete = () => {
      completes?.finish();
      alongside?.();
    };
    if (isNoReply(sender)) {
      log(`Not mailing ${sender}${completes ? ` about UID ${completes.uid}` : ""}: it is a no-reply address`);
      complete();
      return store.commit();
    }
    const headers = thread.parent ? routes.reply(thread, token) : routes.open(sender, thread.subject);
    if (!options.unproven) {
      routes.noteSent(thread, headers.messageId);
      conversations.noteIds(thread, [headers.messageId]);
    }
    const messageId = withoutLabel(headers.messageId);
    transcripts.add(threadId, { from: "us", messageId, text: withoutTokens(content.text), chapter, questions });
    const subject = privacy.secrets().redact(headers.subject);
    await outbox.enqueue({ ...headers, ...content, subject, thread: threadId, tag, replaces }, complete);
  }
}
