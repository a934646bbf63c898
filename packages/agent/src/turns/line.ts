import { Serial } from "@mail/waiting";
import type { Conversations } from "../conversations/conversations.ts";
import type { ThreadRef } from "../host.ts";
import type { Turn } from "./turn.ts";

/** The turns in flight. Each conversation runs its own one at a time, in the order of their arrival. */
export class Line {
  readonly #conversations: Conversations;
  readonly #order = new Serial();
  /** Each with the promise of its end. */
  readonly #turns = new Map<Turn, Promise<unknown>>();

  constructor(conversations: Conversations) {
    this.#conversations = conversations;
  }

  get turns(): Turn[] {
    return [...this.#turns.keys()];
  }

  /** The turns of the thread's conversation. Only the first can have left the queue. */
  turnsOf(thread: Pick<ThreadRef, "threadId">): Turn[] {
    const key = this.#conversations.keyOf(thread);
    return this.turns.filter((turn) => this.#conversations.keyOf(turn.thread) === key);
  }

  join<Result>(turn: Turn, run: () => Promise<Result>): Promise<Result> {
    const result = this.between(turn.thread, () => run().finally(() => this.#turns.delete(turn)));
    this.#turns.set(turn, Promise.allSettled([result]));
    return result;
  }

  /** Does other work on a conversation, after its present turns and before any later one. */
  between<Result>(thread: Pick<ThreadRef, "threadId">, work: () => Promise<Result>): Promise<Result> {
    return this.#order.run(this.#conversations.keyOf(thread), work);
  }

  /** Resolves when these turns have ended and their mail is spooled. */
  async ended(turns: readonly Turn[]): Promise<void> {
    await Promise.all(turns.map((turn) => this.#turns.get(turn)));
  }
}
