import { composeMail, type MailFields, replyTo } from "@mail/testkit";
import type { Random } from "./random.ts";
import type { Rig } from "./rig.ts";

export const PEOPLE = Array.from({ length: 40 }, (_, index) => `person${index}@example.org`);
export const HOLD_NOTICE = /^This task is held/;

const MIX = { task: 38, "follow-up": 28, stranger: 8, unproven: 8, forged: 3, command: 8, copy: 7 };
/** Follow-ups and second deliveries concern one of the latest mails, so that they meet it in flight. */
const LATEST = 12;
const MAX_WORK_MILLISECONDS = 25;

export interface SentMail {
  /** An "unproven" mail is confirmed once it is held, and a "forged" one never is. */
  readonly kind: Exclude<keyof typeof MIX, "copy"> | "confirm";
  /** The agent records a run under this name. */
  readonly id: string;
  readonly messageId: string;
  readonly from: string;
  /** The Message-ID of its thread's first mail. */
  readonly root: string;
  readonly raw: Buffer;
  confirmedAt?: number;
  /** Of a confirmation: the mail that was held. */
  confirms?: SentMail;
}

/** The people who write to the agent. */
export class Traffic {
  /** By Message-ID. */
  readonly sent = new Map<string, SentMail>();
  delivered = 0;
  readonly #rig: Rig;
  readonly #random: Random;
  readonly #latest: SentMail[] = [];
  #repliesRead = 0;

  constructor(rig: Rig, random: Random) {
    this.#rig = rig;
    this.#random = random;
  }

  async send(count: number): Promise<void> {
    const mails: SentMail[] = [];
    while (mails.length < count) mails.push(await this.#nextMail());
    await this.#deliver(mails);
  }

  /** Answers each new hold notice about a mail that its sender really wrote. Gives their number. */
  async confirmHolds(): Promise<number> {
    const { received } = this.#rig.smtp;
    const confirmations: SentMail[] = [];
    for (; this.#repliesRead < received.length; this.#repliesRead++) {
      const notice = received[this.#repliesRead];
      const held = this.sent.get(notice?.inReplyTo ?? "");
      if (!notice || !held || held.kind === "forged" || !HOLD_NOTICE.test(notice.text)) continue;
      held.confirmedAt ??= Date.now();
      const confirmation = await this.#compose("confirm", replyTo(notice, { text: "/confirm", verdict: false }));
      confirmation.confirms = held;
      confirmations.push(confirmation);
    }
    await this.#deliver(confirmations);
    return confirmations.length;
  }

  async #nextMail(): Promise<SentMail> {
    const random = this.#random;
    const earlier = this.#latest.length > 0 ? random.pick(this.#latest) : undefined;
    const kind = earlier ? random.weighted(MIX) : "task";
    if (kind === "copy") return earlier as SentMail;
    const parent = ["follow-up", "command"].includes(kind) && earlier?.kind !== "stranger" ? earlier : undefined;
    const task = `TASK m${this.sent.size}\nWORK ${random.below(MAX_WORK_MILLISECONDS)}`;
    const mail = await this.#compose(kind, {
      from: kind === "stranger" ? "stranger@example.net" : (parent?.from ?? random.pick(PEOPLE)),
      subject: "Soak",
      text: kind === "command" ? random.pick(["/help", "/status"]) : task,
      verdict: kind !== "unproven" && kind !== "forged",
      attachments: kind === "task" && random.percent(10) ? [{ filename: "notes.txt", content: "notes" }] : [],
      ...(parent && { inReplyTo: parent.messageId, references: [...new Set([parent.root, parent.messageId])] }),
    });
    this.#latest.splice(0, this.#latest.push(mail) - LATEST);
    return mail;
  }

  async #compose(kind: SentMail["kind"], fields: MailFields): Promise<SentMail> {
    const id = `m${this.sent.size}`;
    const { raw, messageId } = await composeMail({ ...fields, messageId: `<${id}@client.example>` });
    const mail = { kind, id, messageId, raw, from: fields.from, root: [fields.references].flat()[0] ?? messageId };
    this.sent.set(messageId, mail);
    return mail;
  }

  async #deliver(mails: readonly SentMail[]): Promise<void> {
    this.delivered += mails.length;
    await this.#rig.imap.deliver(mails.map(({ raw }) => raw));
  }
}
