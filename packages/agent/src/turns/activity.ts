import type { Step } from "../host.ts";
import { isNarration } from "./narration.ts";

interface Message {
  readonly text: string;
  /** A tool call came after it. */
  readonly isInterim: boolean;
}

const isWorthMailing = ({ text, isInterim }: Message) => !isInterim || !isNarration(text);
const textOf = ({ text }: Message) => text;

/** What the agent has said and done in one turn. All that a person is told of the turn comes from here. */
export class Activity {
  /** Our own words, for the mail that ends the turn. */
  readonly remarks = new Set<string>();
  /** Our own words, for the turn's next mail of any kind. */
  readonly #news = new Set<string>();
  readonly #messages: Message[] = [];
  /** How many of the messages a request has already shown. */
  #shown = 0;
  /** By id, in the order in which they began. */
  readonly #steps = new Map<string, Step>();

  said(text: string): void {
    if (text.trim() !== "") this.#messages.push({ text, isInterim: false });
  }

  /** For what the turn before this one said, and had shown, when it was left waiting. */
  inherit(messages: readonly string[]): void {
    if (this.#messages.length > 0) return;
    this.#messages.push(...messages.map((text) => ({ text, isInterim: true })));
    this.#shown = this.#messages.length;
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

  get hasUnshownReports(): boolean {
    return this.#messages.slice(this.#shown).some(isWorthMailing);
  }

  /** For a request: the reports that no mail has shown yet, and the last message even if it only announces the call. */
  showBeforeRequest(): string[] {
    const unshown = this.#messages.slice(this.#shown);
    this.#shown = this.#messages.length;
    this.#markInterim();
    return unshown.filter((message) => message === unshown.at(-1) || isWorthMailing(message)).map(textOf);
  }

  addNews(text: string): void {
    this.#news.add(text);
  }

  takeNews(): string[] {
    const news = [...this.#news];
    this.#news.clear();
    return news;
  }

  /** Those that began to run. */
  get steps(): Step[] {
    return [...this.#steps.values()].filter(({ status }) => status !== "skipped");
  }

  /** The steps that may have changed something. */
  get effects(): Step[] {
    return this.steps.filter(
      ({ action, status }) => action === "command" || (action === "edit" && status !== "failed"),
    );
  }

  #markInterim(): void {
    const last = this.#messages.pop();
    if (last) this.#messages.push({ ...last, isInterim: true });
  }
}
