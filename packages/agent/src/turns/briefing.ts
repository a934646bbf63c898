import type { Conversation, FileSet } from "../conversations/conversation.ts";
import type { Transcripts } from "../conversations/transcripts.ts";
import type { Worktrees } from "../conversations/worktrees.ts";
import type { AgentHost, AgentSession, Prompt } from "../host.ts";
import type { Inbox } from "../inbox.ts";
import { PART_GONE } from "../intake/series-wording.ts";
import { seriesFile, sha256 } from "../mail-files.ts";
import { Refusal } from "../refusal.ts";
import * as notices from "../replies/notices.ts";
import type { Requests } from "../requests/requests.ts";
import type { AgentSettings } from "../settings.ts";
import type { SeriesPart } from "../state/mail-state.ts";
import { lines, paragraphs } from "../text.ts";
import { bringBack, fetchAll, keepFiles } from "./earlier-files.ts";
import * as prompt from "./prompt.ts";
import { retryUntil } from "./retry.ts";
import type { TaskFile } from "./task-files.ts";
import type { Interjection, MailOrigin, Turn } from "./turn.ts";

/** What a turn asks of the agent, whichever session it comes to run in. */
export interface Assignment {
  readonly text: string;
  /** The text is one of the agent's own slash commands, and must reach it with nothing in front. */
  readonly isCommand: boolean;
  readonly files: readonly TaskFile[];
  readonly fileSet?: FileSet;
}

interface Needs {
  readonly settings: AgentSettings;
  readonly host: AgentHost;
  readonly inbox: Inbox;
  readonly requests: Requests;
  readonly transcripts: Transcripts;
  readonly worktrees: Pick<Worktrees, "directionsFor">;
}

/** Makes the prompts of a turn. */
export class Briefing {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Throws a `Refusal` when the turn must not run. */
  async assignmentOf(turn: Turn, session: AgentSession): Promise<Assignment> {
    const { origin, thread, files } = turn;
    if (origin.kind === "job") {
      return { text: prompt.jobText(thread.sender, origin.job.label, origin.job.prompt), isCommand: false, files: [] };
    }
    const { mail, command, errand } = origin;
    if (command && (await this.#isAgentCommand(turn, origin, session))) {
      const text = lines(`/${command.name} ${command.args}`.trim(), command.rest);
      return { text, isCommand: true, files: [...files.all], fileSet: origin.fileSet };
    }
    const fileSet = errand.series ? await this.#fetchSeries(turn, errand.series.parts) : origin.fileSet;
    const words = await this.#wordsOf(turn, origin);
    const text = prompt.mailText(thread.sender, mail, words, files, this.#needs.settings.maxTextLength);
    return { text, isCommand: false, files: [...files.all], fileSet };
  }

  /** The instructions that a conversation's session is to have. */
  instructionsFor({ rights }: Turn): string {
    const { instructions, isolation, sessionScope } = this.#needs.settings;
    return paragraphs(
      prompt.MAIL_INSTRUCTIONS,
      rights === "guest" && sessionScope !== "single" && prompt.GUEST_INSTRUCTIONS,
      rights === "operator" && isolation === "worktree" && prompt.WORKTREE_INSTRUCTIONS,
      instructions,
    );
  }

  /** The assignment, with all that this session needs to know first. */
  async firstPrompt(turn: Turn, assignment: Assignment, conversation: Conversation): Promise<Prompt> {
    const { inbox, settings, transcripts, worktrees } = this.#needs;
    const { thread, files } = turn;
    const { session, hasHistory, lostSession, cutShort, chapter, fileSets } = conversation;
    const ownSets = fileSets.filter(({ threadId, folder }) => threadId === thread.threadId && folder !== files.folder);
    const earlierFiles = await bringBack(ownSets, files, inbox, settings);
    if (assignment.isCommand) return this.#onceWritten(turn, assignment.text, assignment.files);

    const lacksHistory = hasHistory && (!session || lostSession !== undefined);
    const history = lacksHistory ? await transcripts.history(thread.threadId, chapter) : "";
    const historyFiles = history ? [files.addText(prompt.HISTORY_FILE, history)] : [];
    const instructions = this.instructionsFor(turn);
    const text = paragraphs(
      session && cutShort && prompt.earlierTaskEnded(cutShort),
      session?.instructions !== sha256(instructions) && instructions,
      !session?.instructions && worktrees.directionsFor(conversation),
      history && prompt.FRESH_SESSION,
      prompt.aboutEarlierFiles(earlierFiles),
      assignment.text,
    );
    return this.#onceWritten(turn, text, [...assignment.files, ...historyFiles]);
  }

  interjectionPrompt(turn: Turn, { mail, text }: Interjection, filesKnown: number): Promise<Prompt> {
    const whole = prompt.mailText(turn.thread.sender, mail, text, turn.files, this.#needs.settings.maxTextLength);
    return this.#onceWritten(turn, whole, turn.files.all.slice(filesKnown));
  }

  async #onceWritten(turn: Turn, text: string, files: readonly TaskFile[]): Promise<Prompt> {
    await turn.files.written();
    return prompt.withFiles(text, files);
  }

  async #isAgentCommand({ rights }: Turn, { mail, command }: MailOrigin, session: AgentSession): Promise<boolean> {
    const { host, settings } = this.#needs;
    const isWhole = mail.text.length <= settings.maxTextLength && mail.typed.length === 0;
    if (!command || !host.commandNames || !isWhole) return false;
    await session.commandsListed?.();
    const names = host.commandNames();
    const isListed = names.includes(command.name);
    if (rights === "operator") return isListed || names.length === 0;
    if (isListed) throw new Refusal(`/${command.name} is for operators`, notices.OPERATORS_ONLY);
    return false;
  }

  async #wordsOf(turn: Turn, { mail, errand }: MailOrigin): Promise<string> {
    if (errand.grant) return this.#needs.requests.resume(turn, errand.grant);
    if (!errand.series) return mail.text;
    const { parts } = errand.series;
    const subjects = parts.filter(({ number }) => number > 0).map(({ subject }) => subject);
    return prompt.seriesText(subjects, subjects.length < parts.length ? mail.text : undefined);
  }

  async #fetchSeries(turn: Turn, parts: readonly SeriesPart[]): Promise<FileSet | undefined> {
    const { inbox, settings } = this.#needs;
    const patches = parts.filter(({ number }) => number > 0);
    const fetch = () =>
      fetchAll(patches, inbox, settings).then(
        (sources) => ({ sources }),
        () => undefined,
      );
    const { sources } = await retryUntil(fetch, turn.signal);
    if (!sources?.every((source, index) => sha256(source) === patches[index]?.sha256)) {
      throw new Refusal(PART_GONE.reason, PART_GONE.notice);
    }
    return keepFiles(turn.files, [seriesFile(sources)], {
      threadId: turn.thread.threadId,
      mails: patches,
      isSeries: true,
    });
  }
}
