import { composeMail, type MailFields, replyTo } from "@mail/testkit";
import type { Random } from "./random.ts";
import type { Rig } from "./rig.ts";
import { REFUSED_FILE } from "./smtp-faults.ts";

export const PEOPLE = Array.from({ length: 40 }, (_, index) => `person${index}@example.org`);
export const HOLD_NOTICE = /^This task is held/;

const MIX = { task: 35, series: 3, "follow-up": 28, stranger: 8, unproven: 8, forged: 3, command: 8, copy: 7 };
/** Follow-ups and second deliveries concern one of the latest mails, so that they meet it in flight. */
const LATEST = 12;
const MAX_WORK_MILLISECONDS = 25;

export interface SentMail {
  /** An "unproven" mail is confirmed once it is held, and a "forged" one never is. A "series" is the cover letter of two
   * "patch" mails. An "unread" task is one that a new baseline skips. */
  readonly kind: Exclude<keyof typeof MIX, "copy"> | "confirm" | "patch" | "unread";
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
  /** Of a patch. */
  cover?: SentMail;
  /** It was first delivered while no channel ran. */
  wasWaiting?: boolean;
}

/** The people who write to the agent. */
export class Traffic {
  /** By Message-ID. */
  readonly sent = new Map<string, SentMail>();
  delivered = 0;
  readonly #rig: Rig;
  readonly #random: Random;
  readonly #latest: SentMail[] = [];
  /** They go out a few at a time, so that kills come between the parts of a series. */
  readonly #unsentPatches: SentMail[] = [];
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

  /** Tasks of a few people, each in a thread of its own. */
  async sendTasks(kind: "task" | "unread", count: number, workMilliseconds = 0): Promise<void> {
    const mails: SentMail[] = [];
    while (mails.length < count) {
      const id = `m${this.sent.size}`;
      const text = `TASK ${id}\nWORK ${workMilliseconds}`;
      mails.push(
        await this.#compose(kind, { from: this.#random.pick(PEOPLE.slice(0, 3)), subject: `Soak ${id}`, text }),
      );
    }
    await this.#deliver(mails);
  }

  completeSeries(): Promise<void> {
    return this.#deliver(this.#unsentPatches.splice(0));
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
    const patch = random.percent(20) ? this.#unsentPatches.shift() : undefined;
    if (patch) return patch;
    const earlier = this.#latest.length > 0 ? random.pick(this.#latest) : undefined;
    const kind = earlier ? random.weighted(MIX) : "task";
    if (kind === "copy") return earlier as SentMail;
    if (kind === "series") return this.#beginSeries();
    const parent = ["follow-up", "command"].includes(kind) && earlier?.kind !== "stranger" ? earlier : undefined;
    const wish = random.percent(10) ? `\nSEND ${REFUSED_FILE}` : "";
    const task = `TASK m${this.sent.size}\nWORK ${random.below(MAX_WORK_MILLISECONDS)}${wish}`;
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

  async #beginSeries(): Promise<SentMail> {
    const from = this.#random.pick(PEOPLE);
    const text = `TASK m${this.sent.size}\nSERIES`;
    const cover = await this.#compose("series", { from, subject: "[PATCH 0/2] Soak", text });
    for (const number of this.#random.percent(50) ? [1, 2] : [2, 1]) {
      const patch = await this.#compose("patch", {
        from,
        subject: `[PATCH ${number}/2] Soak`,
        text: `PATCH ${number} of ${cover.id}`,
        inReplyTo: cover.messageId,
        references: [cover.messageId],
      });
      this.#unsentPatches.push(Object.assign(patch, { cover }));
    }
    return cover;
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
    for (const mail of mails) mail.wasWaiting ??= !this.#rig.isRunning();
    await this.#rig.imap.deliver(mails.map(({ raw }) => raw));
  }
}
