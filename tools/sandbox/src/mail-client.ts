import { randomUUID } from "node:crypto";
import { composeMail, type ImapServer, type ReceivedMail, replyTo, type SmtpServer } from "@mail/testkit";

export const YOU = "you@example.org";

const SUBJECT_LENGTH = 50;
const DECISION = /^\/(approve|deny)/i;

const asksPermission = (mail: ReceivedMail) => /^\/approve - /m.test(mail.text);

/** The person's side: it writes into the agent's folder, and reads what the agent sends. */
export class MailClient {
  readonly #imap: ImapServer;
  readonly #smtp: SmtpServer;
  #read = 0;
  #deliveries = Promise.resolve();
  /** The mail that the next one answers. It is our own while the agent has not replied. */
  #parent: ReceivedMail | { readonly subject: string; readonly messageId: string } | undefined;

  constructor(imap: ImapServer, smtp: SmtpServer) {
    this.#imap = imap;
    this.#smtp = smtp;
  }

  /** Undefined when the next mail starts a thread. */
  get subject(): string | undefined {
    return this.#parent?.subject;
  }

  startThread(): void {
    this.#parent = undefined;
  }

  moveToThreadOf(mail: ReceivedMail): void {
    this.#parent = mail;
  }

  /** Returns the subject that the mail goes out with. Mails are delivered in the order of the calls. */
  send(text: string): string {
    // A decision counts only in a reply to the mail that asked.
    const parent = (DECISION.test(text) && this.#smtp.received.findLast(asksPermission)) || this.#parent;
    const subject = parent?.subject ?? text.replace(/\n.*/s, "").slice(0, SUBJECT_LENGTH);
    const messageId = `<${randomUUID()}@example.org>`;
    const fields =
      parent && "raw" in parent
        ? replyTo(parent, { text })
        : { from: YOU, subject, text, inReplyTo: parent?.messageId };
    this.#parent = parent ?? { subject, messageId };
    this.#deliveries = this.#deliveries
      .then(() => composeMail({ ...fields, messageId }))
      .then(({ raw }) => this.#imap.deliver(raw));
    return subject;
  }

  /** The next unread mail, if one has come. */
  takeUnread(): ReceivedMail | undefined {
    const mail = this.#smtp.received[this.#read];
    if (mail) this.#read++;
    return mail;
  }
}
