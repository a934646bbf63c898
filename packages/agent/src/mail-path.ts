// The path of one mail whose headers have passed `intake/screen.ts`:
//
//   read it -> prove its sender -> answer it ourselves, hold it, or hand it to `Tasks`
//
// `Tasks` gives it a slot and a turn, `Runner` claims it and prompts the agent, and `Endings` mails the answer.
import { MailOrder, type Parking } from "@mail/uid-cursor";
import type { Admission, Admitted } from "./intake/admission.ts";
import type { Commands } from "./intake/commands.ts";
import type { Decisions } from "./intake/decisions.ts";
import type { Holds } from "./intake/holds.ts";
import { type CommandIntent, type DecisionIntent, isUrgent, type TaskIntent, type Unusable } from "./intake/intent.ts";
import type { Letter } from "./intake/letter.ts";
import type { PassedOver } from "./intake/passed-over.ts";
import type { Proofs } from "./intake/proofs.ts";
import type { Arrived, Content, Reader } from "./intake/reader.ts";
import type { Series } from "./intake/series.ts";
import { filesOf } from "./mail-files.ts";
import { withoutFiles } from "./read-mail.ts";
import * as notices from "./replies/notices.ts";
import type { Replies } from "./replies/replies.ts";
import { type AgentSettings, rightsOf } from "./settings.ts";
import {
  type Errand,
  errandOf,
  isKnownToBeReal,
  isVouched,
  type MailState,
  type MailTicket,
  stateOf,
} from "./state/mail-state.ts";
import { messageOf } from "./text.ts";
import type { Task, Tasks } from "./turns/tasks.ts";

interface Needs {
  readonly settings: AgentSettings;
  readonly parking: Parking<MailState>;
  readonly reader: Reader;
  readonly proofs: Proofs;
  readonly admission: Admission;
  readonly passedOver: PassedOver;
  readonly series: Series;
  readonly holds: Holds;
  readonly decisions: Decisions;
  readonly commands: Commands;
  readonly tasks: Tasks;
  readonly replies: Replies;
}

export class MailPath {
  readonly #needs: Needs;
  readonly #order = new MailOrder();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Resolves once the mail is answered, parked or in a slot of its own. */
  follow(arrived: Arrived): Promise<void> {
    const { reader, parking, tasks } = this.#needs;
    const skimming = reader.skim(arrived);
    const urgency = skimming.then((content) => content.kind === "mail" && isUrgent(content.text)).catch(() => false);
    return parking.revisit(arrived.ticket, async () => {
      const decide = async () => this.#decide(await this.#read(arrived, await skimming));
      const task = await this.#order.run(reader.locate(arrived).thread, urgency, decide);
      if (task) await tasks.submit(task);
    });
  }

  /** The mail has left the folder, or its UID no longer names it. */
  onGone(ticket: MailTicket): Promise<void> {
    const { replies, parking } = this.#needs;
    const state = stateOf(ticket);
    const notice = isKnownToBeReal(state) ? notices.GONE : undefined;
    return parking.revisit(ticket, () => replies.skip({ ticket, thread: state.thread }, "gone", notice));
  }

  /** Something threw before the mail had a turn. Rethrows unless there is a proven sender to tell. */
  onFailure(ticket: MailTicket, error: unknown): Promise<void> {
    const state = stateOf(ticket);
    if (ticket.status !== "queued" || !isKnownToBeReal(state)) throw error;
    return this.#needs.replies.skip({ ticket, thread: state.thread }, messageOf(error), notices.NOT_HANDLED);
  }

  async #read(arrived: Arrived, skimmed: Content): Promise<Letter> {
    const { reader, proofs } = this.#needs;
    const letter = await reader.letterOf(arrived, skimmed);
    const needsMore = skimmed.kind === "mail" && skimmed.partial && (await proofs.deservesFullRead(letter));
    return needsMore ? reader.letterOf(arrived, await reader.readInFull(arrived)) : letter;
  }

  /** Deals with the mail, unless it is a task for the agent. */
  async #decide(letter: Letter): Promise<Task | undefined> {
    const { admission, passedOver, series, holds, decisions, replies } = this.#needs;
    const { ticket, intent } = letter;
    if (intent.kind === "unusable" && !intent.notice) return replies.skip(letter, intent.reason);
    if (ticket.passedOver) return passedOver.note(letter);
    if (admission.isDuplicate(letter)) {
      return replies.skip(letter, "duplicate", isVouched(stateOf(ticket)) ? notices.ALREADY_RAN : undefined);
    }
    const place = series.placeOf(letter);
    if (place) return series.gather(letter, place);

    // These three are proven by the token of the mail that they answer.
    if (intent.kind === "confirm") return holds.confirm(letter, intent.hasUnreadText);
    if (intent.kind === "decision") return this.#decideOnRequest(await decisions.inThreadOfRequest(letter), intent);
    if (intent.kind === "task" && (await decisions.answerQuestion(letter, intent.mail))) return undefined;
    return this.#admit(letter, intent);
  }

  async #admit(letter: Letter, intent: TaskIntent | CommandIntent | Unusable): Promise<Task | undefined> {
    const { admission, proofs, holds, commands, replies } = this.#needs;
    const verdict = await admission.judge(letter);
    switch (verdict.kind) {
      case "postpone":
        return proofs.postpone(letter, verdict.milliseconds);
      case "hold":
        return intent.kind === "task"
          ? holds.hold(letter, intent.mail, verdict.reason)
          : replies.skip(letter, verdict.reason);
      case "drop-unproven":
        return proofs.skipUnproven(letter, verdict.reason, verdict.notice);
      case "drop":
        return replies.skip(letter, verdict.reason, verdict.notice);
    }
    if (intent.kind === "task") return this.#taskOf(letter, intent, verdict);
    if (intent.kind === "command") return commands.run(letter, intent, verdict);
    admission.acceptToAnswer(letter, verdict.standing);
    return replies.skip(letter, intent.reason, verdict.standing === "proven" ? intent.notice : undefined);
  }

  /** A decision that comes too late for its turn runs as a task, on the strength of its token. */
  async #decideOnRequest(letter: Letter, intent: DecisionIntent): Promise<Task | undefined> {
    const { decisions, settings } = this.#needs;
    const errand = await decisions.decide(letter, intent);
    const admitted = { standing: "proven", rights: rightsOf(letter.sender, settings) } as const;
    return errand && this.#taskOf(letter, intent, admitted, errand);
  }

  async #taskOf(
    letter: Letter,
    { mail, command }: Omit<TaskIntent, "kind">,
    admitted: Omit<Admitted, "kind">,
    errand?: Errand,
  ): Promise<Task | undefined> {
    const { admission, replies } = this.#needs;
    const { ticket, thread, source, isBacklog } = letter;
    const isPromised = isBacklog || errand !== undefined || stateOf(ticket).stage !== "new";
    const choice = admission.acceptTask(letter, admitted, errand);
    if (choice.kind === "refused") {
      return replies.skip(letter, choice.reason, admitted.standing === "proven" ? choice.notice : undefined);
    }
    const files = source && !errandOf(stateOf(ticket)).series ? filesOf(mail, source) : mail.attachments;
    const { rights } = admitted;
    return { ticket, thread, rights, mail: withoutFiles(mail), files, command, isPromised, remark: choice.remark };
  }
}
