import { randomUUID } from "node:crypto";
import { type Thread, withoutLabel } from "@mail/thread-routes";
import type { Rights, ThreadRef } from "../host.ts";
import type { AgentSettings } from "../settings.ts";
import type { Conversation, Workspace } from "./conversation.ts";
import type { ConversationFile } from "./conversation-file.ts";

/** For operators, and as many again for guests, so that strangers cannot crowd out an operator's threads. */
export const MAX_CONVERSATIONS = 4096;
const MAX_IDS = 32;
const SHARED = "shared";

/** All that a conversation forgets when it starts afresh. It keeps its workspace and its branch. */
const newChapter = () => ({
  chapter: randomUUID(),
  hasHistory: false,
  session: undefined,
  lostSession: undefined,
  cutShort: undefined,
  fileSets: [],
});

/** The conversations by their thread. Each method changes them at once; `commit` before relying on that. */
export class Conversations {
  readonly #file: ConversationFile;
  readonly #isShared: boolean;
  /** Conversation keys by their sender and one of their Message-IDs. */
  readonly #keysById = new Map<string, string>();
  /** Least recently used first. */
  readonly #keysByRights = { operator: new Set<string>(), guest: new Set<string>() };

  constructor(file: ConversationFile, { sessionScope }: Pick<AgentSettings, "sessionScope">) {
    this.#file = file;
    this.#isShared = sessionScope === "single";
    for (const conversation of [...file.conversations.values()]) this.#index(conversation);
  }

  /** Equal for threads that share an agent session. */
  keyOf({ threadId }: Pick<ThreadRef, "threadId">): string {
    return this.#isShared ? SHARED : threadId;
  }

  get(key: string): Conversation | undefined {
    return this.#file.conversations.get(key);
  }

  of(thread: Pick<ThreadRef, "threadId">): Conversation | undefined {
    return this.get(this.keyOf(thread));
  }

  all(): Conversation[] {
    return [...this.#file.conversations.values()];
  }

  /** The thread of the nearest known id, for a mail whose route is no longer saved. */
  findThread(sender: string, idsOldestFirst: readonly string[]): string | undefined {
    return idsOldestFirst.map((id) => this.#keysById.get(`${sender} ${withoutLabel(id)}`)).findLast(Boolean);
  }

  /** The thread's conversation, which is made if need be, and starts afresh if its sender's rights have changed. */
  enter(thread: Thread, rights: Rights, workspace: Workspace): Conversation {
    const { sender, subject } = thread;
    const key = this.keyOf(thread);
    const earlier = this.get(key) ?? { key, sender, subject, rights, workspace, ids: [], ...newChapter() };
    const used = { ...earlier, usedAt: Date.now() };
    if (earlier.rights === rights || this.#isShared) return this.#put(used, true);
    return this.#put(
      { ...used, ...newChapter(), rights, lostSession: earlier.hasHistory ? "rights" : undefined },
      true,
    );
  }

  update(key: string, changes: Partial<Conversation>): void {
    const conversation = this.get(key);
    if (conversation) this.#put({ ...conversation, ...changes }, false);
  }

  /** Lets a later mail that names only these ids find the thread. */
  noteIds(thread: ThreadRef, messageIds: readonly string[]): void {
    const conversation = this.get(thread.threadId);
    if (!conversation) return;
    const ids = [...new Set([...conversation.ids, ...messageIds.map(withoutLabel)])].slice(-MAX_IDS);
    this.update(conversation.key, { ids });
  }

  startAfresh(key: string): void {
    this.update(key, newChapter());
  }

  commit(): Promise<void> {
    return this.#file.commit();
  }

  #put(conversation: Conversation, isUse: boolean): Conversation {
    const { key } = conversation;
    const earlier = this.get(key);
    if (earlier) this.#forgetIds(earlier);
    if (earlier && isUse) this.#keysByRights[earlier.rights].delete(key);
    this.#file.conversations.set(key, conversation);
    this.#file.changed(key);
    this.#index(conversation);
    return conversation;
  }

  #index({ key, sender, ids, rights }: Conversation): void {
    for (const id of ids) this.#keysById.set(`${sender} ${id}`, key);
    const keys = this.#keysByRights[rights].add(key);
    if (keys.size <= MAX_CONVERSATIONS) return;
    const [oldestKey = ""] = keys;
    const oldest = this.get(oldestKey);
    keys.delete(oldestKey);
    this.#file.conversations.delete(oldestKey);
    if (oldest) this.#forgetIds(oldest);
  }

  #forgetIds({ sender, ids }: Conversation): void {
    for (const id of ids) this.#keysById.delete(`${sender} ${id}`);
  }
}
