import { readHeaders, readThreading } from "@mail/mime-normalize";
import { screenSender } from "@mail/sender-policy";
import { isAgentMessageId } from "@mail/thread-routes";
import { type Arrival, type Mail as Fetched, MailOrder, type Screening, standInMessageId } from "@mail/uid-cursor";
import * as notices from "../replies/notices.ts";
import { onDeliveryReport, REPORT_BYTES } from "../replies/undelivered.ts";
import type { MailTicket, Note } from "../state/note.ts";
import type { Task } from "../tasks/task.ts";
import { admit, isDuplicate } from "./admission.ts";
import { answerQuestion, decide } from "./answers.ts";
import { runCommand } from "./commands.ts";
import { confirm } from "./holding.ts";
import { type Intent, intentOf, isUrgent } from "./intent.ts";
import { type Claimed, type Letter, letterOf, readContent } from "./letter.ts";
import type { Parts } from "./parts.ts";

type Screened = Claimed | "delivery-report";

/** The path of one mail: screen its headers, read it, prove its sender, then answer it or hand it to the agent. */
export class Intake {
  readonly #parts: Parts;
  readonly #order = new MailOrder();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Decides on the headers alone how much of a mail is worth downloading. */
  screen({ uid, header, size }: Arrival): Screening<Screened, Note> | undefined {
    const { settings, replies, outbox } = this.#parts;
    const headers = readHeaders(header);
    const screening = screenSender(headers, settings);
    if (screening.kind === "accept") {
      const threading = readThreading(headers);
      if (isAgentMessageId(threading.messageId ?? "")) return void replies.logSkipped(uid, screening.sender, "agent");
      // The login to SMTP then overlaps the download and the turn.
      if (screening.mayReply) outbox.warmUp(this.#parts.store.state.queued.length + 1);
      const maxBytes = size > settings.maxMessageBytes ? 0 : settings.maxMessageBytes;
      return { value: { ...screening, headers, threading }, maxBytes };
    }
    replies.logSkipped(uid, screening.sender, screening.reason);
    const mayNameOurAnswer = screening.reason === "delivery-report" && outbox.hasKeptAnswers();
    return mayNameOurAnswer ? { value: "delivery-report", maxBytes: REPORT_BYTES } : undefined;
  }

  /** Resolves once the mail is answered, parked or in a slot of its own. */
  async onMail(fetched: Fetched<Screened, Note>): Promise<void> {
    const { settings, routes, tasks, parking } = this.#parts;
    const { value, ticket, source } = fetched;
    if (value === "delivery-report") return onDeliveryReport(this.#parts, ticket, source);

    const threading = { messageId: standInMessageId(ticket), ...value.threading };
    const reading = readContent(fetched, settings).then((content) => ({ content, intent: intentOf(content, ticket) }));
    const urgency = reading.then(({ intent }) => isUrgent(intent)).catch(() => false);
    await parking.revisit(ticket, async () => {
      const task = await this.#order.run(routes.locate(value.sender, threading).thread, urgency, async () => {
        const { content, intent } = await reading;
        // Located again, because the mails before it may have changed the routes.
        const location = routes.locate(value.sender, threading);
        return this.#decide(letterOf(fetched, value, location, content), intent);
      });
      if (task) await tasks.submit(task);
    });
  }

  onGone(ticket: MailTicket): Promise<void> {
    const { replies, parking } = this.#parts;
    const { thread, vouched } = ticket.note ?? {};
    return parking.revisit(ticket, () => replies.skip({ ticket, thread }, "gone", vouched ? notices.GONE : undefined));
  }

  /** Answers the mail, unless it is a task for the agent. */
  async #decide(letter: Letter, intent: Intent): Promise<Task | undefined> {
    const parts = this.#parts;
    const { ticket, thread } = letter;
    if (isDuplicate(parts, letter)) {
      return parts.replies.skip(letter, "duplicate", ticket.note?.vouched ? notices.ALREADY_RAN : undefined);
    }
    // These two are proven by the token of the mail that they answer, and by nothing else.
    if (intent.kind === "confirm") return confirm(parts, letter, intent.hasUnreadText);
    if (intent.kind === "decision") return decide(parts, letter, intent);

    const admission = await admit(parts, letter, intent);
    if (!admission) return undefined;
    if (intent.kind === "unusable")
      return parts.replies.skip(letter, intent.reason, admission.proven ? intent.notice : undefined);
    if (intent.kind === "command") return runCommand(parts, letter, intent.command, admission.operator);
    if (await answerQuestion(parts, letter, intent.mail)) return undefined;
    return { ticket, thread, ...admission, mail: intent.mail, command: intent.command };
  }
}
