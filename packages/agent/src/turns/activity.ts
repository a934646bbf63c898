import type { Step } from "../host.ts";
import { isNarration, namesFile } from "./narration.ts";

interface Message {
  readonly text: string;
  /** A tool call or another message came after it. */
  readonly isInterim: boolean;
}

/** What a turn had written for its answer, and had changed, when it made a request. */
export interface SoFar {
  readonly reports?: readonly string[];
  readonly effects?: readonly Step[];
}

const isWorthMailing = ({ text, isInterim }: Message) => !isInterim || !isNarration(text);
const textOf = ({ text }: Message) => text;

/** What the agent has said and done in one turn. All that a person is told of the turn comes from here. */
export class Activity {
  /** Our own words, for the turn's next request or its answer. Either may be its last mail. */
  readonly remarks = new Set<string>();
  readonly #messages: Message[] = [];
  /** How many of the messages a request has already shown. */
  #shown = 0;
  /** By id, in the order in which they began. */
  readonly #steps = new Map<string, Step>();
  #inheritedEffects: readonly Step[] = [];

  said(text: string): void {
    if (text.trim() === "") return;
    this.#markInterim();
    this.#messages.push({ text, isInterim: false });
  }

  /** For the turn of a late decision, which goes on from where an earlier one was left waiting. */
  inherit({ reports = [], effects = [] }: SoFar): void {
    if (this.#messages.length > 0) return;
    this.#messages.push(...reports.map((text) => ({ text, isInterim: true })));
    this.#shown = this.#messages.length;
    this.#inheritedEffects = effects;
  }

  get soFar(): SoFar {
    return { reports: this.reports, effects: this.effects.filter(({ status }) => status !== "running") };
  }

  forgetMessages(): void {
    this.#messages.length = 0;
    this.#shown = 0;
  }

  stepped(step: Step): void {
    if (!this.#steps.has(step.id)) this.#markInterim();
    this.#steps.set(step.id, step);
  }

  /** The messages that make up the answer. */
  get reports(): string[] {
    return this.#messages.filter(isWorthMailing).map(textOf);
  }

  /** The agent's last act was a message, and not a tool call. */
  get hasLastWord(): boolean {
    return this.#messages.at(-1)?.isInterim === false;
  }

  /** A request shows a report's words, but only an answer carries its files. */
  get hasUnsentReports(): boolean {
    return this.#messages.slice(this.#shown).some(isWorthMailing) || this.reports.some(namesFile);
  }

  /** For a request: the reports that no mail has shown yet, and the last message even if it only announces the call. */
  showBeforeRequest(): string[] {
    const unshown = this.#messages.slice(this.#shown);
    this.#shown = this.#messages.length;
    this.#markInterim();
    return unshown.filter((message) => message === unshown.at(-1) || isWorthMailing(message)).map(textOf);
  }

  takeRemarks(): string[] {
    const remarks = [...this.remarks];
    this.remarks.clear();
    return remarks;
  }

  /** Those that began to run. */
  get steps(): Step[] {
    return [...this.#steps.values()].filter(({ status }) => status !== "skipped");
  }

  /** The steps that may have changed something. */
  get effects(): Step[] {
    return [...this.#inheritedEffects, ...this.steps].filter(
      ({ action, status }) => action === "command" || (action === "edit" && status !== "failed"),
    );
  }

  #markInterim(): void {
    const last = this.#messages.pop();
    if (last) this.#messages.push({ ...last, isInterim: true });
  }
}
