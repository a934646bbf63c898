import type { Command } from "@mail/mime-normalize";
import type { Conversations } from "../conversations/conversations.ts";
import type { Sessions } from "../conversations/sessions.ts";
import type { AgentHost, Rights } from "../host.ts";
import * as notices from "../replies/notices.ts";
import type { Replies } from "../replies/replies.ts";
import type { AgentSettings } from "../settings.ts";
import { stateOf } from "../state/mail-state.ts";
import type { Store } from "../state/schema.ts";
import { type Log, lines, messageOf, paragraphs } from "../text.ts";
import type { Controls } from "../turns/controls.ts";
import type { Progress } from "../turns/progress.ts";
import type { Admission, Admitted } from "./admission.ts";
import { CLEAR_COMMANDS, type CommandIntent, takesText } from "./intent.ts";
import type { Letter } from "./letter.ts";
import type { Proofs } from "./proofs.ts";
import type { Series } from "./series.ts";
import type { Status } from "./status.ts";

const CANCELLED = "Cancelled current request.";
const NOTHING_TO_CANCEL = "No request is currently running.";
const SERIES_CANCELLED = "The patch series was still incomplete. The parts that had arrived will not run.";
const CLEARED = "Session cleared. Your next mail in this thread starts a fresh conversation.";
const CONFIRM_CLEAR =
  "Everyone shares this session, so clearing it makes it forget for all. To do that, reply /clear confirm.";

const cutOff = (name: string) =>
  `The agent was interrupted while it handled your /${name}, and did not repeat it. Reply /status to see if it took effect.`;

interface Needs {
  readonly settings: Pick<AgentSettings, "sessionScope" | "workspaces">;
  readonly host: AgentHost;
  readonly store: Store;
  readonly replies: Replies;
  readonly conversations: Conversations;
  readonly sessions: Sessions;
  readonly controls: Controls;
  readonly admission: Admission;
  readonly proofs: Proofs;
  readonly series: Pick<Series, "cancelIn">;
  readonly status: Status;
  readonly progress: Progress;
  readonly log: Log;
}

/** Answers the engine's and the host's commands. None needs a slot, so they get through at capacity. */
export class Commands {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  async run(letter: Letter, { command, hasUnreadText }: CommandIntent, admitted: Admitted): Promise<undefined> {
    const { replies, admission, settings, log } = this.#needs;
    const { ticket, thread } = letter;
    const { name } = command;
    const wasBegun = stateOf(ticket).stage === "answering";
    admission.acceptToAnswer(letter, admitted.standing);
    if (wasBegun && this.#mustNotRepeat(name)) return replies.skip(letter, `/${name} was cut off`, cutOff(name));
    if (!this.#mayUse(name, admitted.rights))
      return replies.skip(letter, `/${name} is for operators`, notices.OPERATORS_ONLY);
    // A thread may begin with a command, and its later mail must find its workspace.
    if (Object.keys(settings.workspaces).length > 0 && admitted.standing === "proven") {
      admission.placeInWorkspace(letter, admitted.rights);
    }
    log(`UID ${ticket.uid} from ${thread.sender}: /${name}`);
    const reply = this.#outputOf(letter, command, admitted)
      .catch((error) => `/${name} failed: ${messageOf(error)}`)
      .then((output) =>
        replies.notice(thread, paragraphs(output, hasUnreadText && notices.FIRST_LINE_ONLY), { completes: ticket }),
      );
    // A side question waits for the model, and the sender's next mail must not.
    if (name === "btw") reply.catch((error) => log(messageOf(error)));
    else await reply;
  }

  /** A second run would cancel the next task, or schedule a job twice. */
  #mustNotRepeat(name: string): boolean {
    return name === "cancel" || this.#needs.host.commands?.[name]?.takesText === true;
  }

  #mayUse(name: string, rights: Rights): boolean {
    const { settings, host } = this.#needs;
    const controlsSharedSession =
      settings.sessionScope === "single" && (name === "cancel" || CLEAR_COMMANDS.includes(name));
    return rights === "operator" || !(controlsSharedSession || takesText(name, { hostCommands: host.commands ?? {} }));
  }

  async #outputOf(letter: Letter, { name, args, rest }: Command, admitted: Admitted): Promise<string> {
    const { controls, series, settings, sessions, conversations } = this.#needs;
    const { thread } = letter;
    const text = `${args}\n${rest}`.trim();
    if (name === "help") return this.#help(admitted.rights);
    if (name === "status") return this.#status(letter, admitted);
    if (name === "cancel") return this.#cancel(letter);
    if (name === "btw") {
      if (!text) return "Write your question after /btw.";
      const answer = await sessions.get(conversations.keyOf(thread))?.askAside?.(text);
      return answer ?? "This conversation has no answer to that. Send it as a task.";
    }
    if (!CLEAR_COMMANDS.includes(name)) return this.#hostCommand(letter, name, text);
    if (settings.sessionScope === "single" && args.trim().toLowerCase() !== "confirm") return CONFIRM_CLEAR;
    this.#needs.host.forget?.(thread);
    const hadSeries = series.cancelIn(thread);
    await controls.clear(thread);
    return paragraphs(CLEARED, hadSeries && SERIES_CANCELLED);
  }

  #cancel({ thread }: Letter): string {
    const { controls, series } = this.#needs;
    if (controls.cancel(thread)) return CANCELLED;
    return series.cancelIn(thread) ? SERIES_CANCELLED : NOTHING_TO_CANCEL;
  }

  async #hostCommand({ thread }: Letter, name: string, text: string): Promise<string> {
    const { host, store, conversations } = this.#needs;
    const command = host.commands?.[name];
    if (!command) throw new Error("the host has no such command");
    // That it has begun must be on disk before its effect.
    if (command.takesText) await Promise.all([store.commit(), conversations.commit()]);
    return command.run(thread, { text, hasConversation: Boolean(conversations.of(thread)?.session) });
  }

  /** Other threads are listed only for a mail with a proof of its own, as a reply to ours can be anyone's. */
  async #status(letter: Letter, { standing }: Admitted): Promise<string> {
    const { status, proofs, progress } = this.#needs;
    progress.reportedOn(letter.thread);
    const judgement = standing === "reply" ? await proofs.judgeAfresh(letter, "command") : undefined;
    const isProven = standing === "proven" || (judgement?.kind === "admit" && judgement.proven);
    return paragraphs(await status.ofThread(letter.thread), isProven && (await status.ofOtherThreads(letter.thread)));
  }

  #help(rights: Rights): string {
    const { host } = this.#needs;
    const isOperator = rights === "operator";
    const hostCommands = Object.entries(host.commands ?? {}).filter(([name]) => this.#mayUse(name, rights));
    return paragraphs(
      "Write a task in the body, and attach what it needs. Reply in the thread to go on with the same conversation.",
      "Commands go on the first line of a mail:",
      lines(
        "/help - show this list",
        "/status - show what this thread is doing, and your other tasks",
        this.#mayUse("cancel", rights) && "/cancel - stop the task that is running in this thread",
        this.#mayUse("clear", rights) && "/clear - forget this thread's conversation (also /reset or /new)",
        "/confirm - run a held task, in a reply to the mail that asked",
        isOperator && "/btw QUESTION - ask about the work without interrupting it",
        ...hostCommands.map(([, { help }]) => help),
      ),
      isOperator &&
        lines(
          "In a reply to a permission request:",
          "/approve - allow that one call",
          "/approve all - allow it and the rest of that task",
          "/approve-always - allow it and save the rule that the request names",
          "/deny WORDS - refuse it, and tell the agent what to do instead",
        ),
      isOperator && host.commandNames && "The agent's own slash commands work too.",
    );
  }
}
