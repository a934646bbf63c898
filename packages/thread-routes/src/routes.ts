import { createHash, randomUUID } from "node:crypto";
import { isSignedMessageId, signedMessageId, withoutLabel } from "./message-id.ts";
import { MAX_IDS, MAX_REFERENCES, MAX_ROUTES, type Route, type RoutesState } from "./state.ts";
import { replySubject, storedSubject } from "./subject.ts";

/** A received mail's threading headers. Ids have their angle brackets. */
export interface Threading {
  readonly messageId: string;
  readonly inReplyTo: readonly string[];
  readonly references: readonly string[];
  readonly subject: string;
}

/** A mail's place in its sender's thread: all that is needed to answer it. */
export interface Thread {
  readonly sender: string;
  readonly threadId: string;
  /** The Message-ID of the mail to answer. */
  readonly parent: string;
  /** The root first, `parent` last. */
  readonly references: readonly string[];
  readonly subject: string;
}

export interface Location {
  readonly thread: Thread;
  /** A route for this thread is saved, or `findThread` knows it. */
  readonly known: boolean;
  /** The mail names a Message-ID that we sent to this sender in this thread. */
  readonly repliesToUs: boolean;
}

export interface OutgoingHeaders {
  readonly to: string;
  readonly messageId: string;
  readonly subject: string;
  readonly inReplyTo?: string;
  readonly references: string[];
}

export interface RoutesOptions {
  /** Names this store, so that two mailboxes never share a thread id. */
  readonly storeId: string;
  /** The right-hand side of our Message-IDs. */
  readonly domain: string;
  /** Asked for a thread id when no saved route matches. `ids` are the mail's ancestors and its own, oldest first, without labels. */
  readonly findThread?: (sender: string, ids: readonly string[]) => string | undefined;
}

function rootAndNewest(ids: readonly string[], limit: number): string[] {
  const unique = [...new Set(ids)];
  if (unique.length <= limit) return unique;
  return [...unique.slice(0, 1), ...unique.slice(1 - limit)];
}

/** Changes `state` in place and does no I/O: the caller saves it. */
export class ThreadRoutes {
  readonly #state: RoutesState;
  readonly #options: RoutesOptions;
  /** A route is replaced when it changes, so its set of ids never goes stale. */
  readonly #idsByRoute = new WeakMap<Route, ReadonlySet<string>>();

  constructor(state: RoutesState, options: RoutesOptions) {
    this.#state = state;
    this.#options = options;
  }

  /** Finds a mail's thread and changes nothing, so it is safe on mail that is not yet trusted. */
  locate(sender: string, mail: Threading): Location {
    const ancestors = [...mail.references, ...mail.inReplyTo];
    const root = ancestors[0] ?? mail.messageId;
    const rootHash = createHash("sha256")
      .update(JSON.stringify([this.#options.storeId, sender, root]))
      .digest("hex");
    const ids = [...ancestors, mail.messageId].map(withoutLabel);
    const matched = this.#nearest(sender, ids) ?? this.find(sender, rootHash);
    const knownId = matched?.threadId ?? this.#options.findThread?.(sender, ids);
    const route = matched ?? (knownId === undefined ? undefined : this.find(sender, knownId));
    const threadId = knownId ?? rootHash;
    const inherited = route?.references.slice(0, mail.references.length > 0 ? 1 : undefined) ?? [];
    const references = rootAndNewest([...inherited, ...ancestors, mail.messageId], MAX_REFERENCES);
    const thread = { sender, threadId, parent: mail.messageId, references, subject: storedSubject(mail.subject) };
    return { thread, known: knownId !== undefined, repliesToUs: ancestors.some((id) => this.#isOurs(thread, id)) };
  }

  /** The saved thread, pointing at its last accepted mail. */
  find(sender: string, threadId: string): Route | undefined {
    return this.#state.routes.find((route) => route.threadId === threadId && route.sender === sender);
  }

  /** Records an accepted mail. The route that has gone longest without one is evicted. */
  save({ sender, threadId, parent, references, subject }: Thread): void {
    const { routes } = this.#state;
    const previous = this.find(sender, threadId);
    if (previous) routes.splice(routes.indexOf(previous), 1);
    const ids = rootAndNewest([...(previous?.ids ?? references.slice(0, 1)), parent].map(withoutLabel), MAX_IDS);
    routes.push({ sender, threadId, parent, references: references.map(withoutLabel), subject, ids });
    if (routes.length > MAX_ROUTES) routes.shift();
  }

  /** Lets a reply that names only this mail of ours find its thread. Does nothing without a saved route. */
  noteSent({ sender, threadId }: Thread, messageId: string): void {
    const { routes } = this.#state;
    const route = this.find(sender, threadId);
    if (!route) return;
    const ids = rootAndNewest([...route.ids, withoutLabel(messageId)], MAX_IDS);
    routes[routes.indexOf(route)] = { ...route, ids };
  }

  /** Headers for an answer. `label`, of letters, digits and hyphens, is carried in the Message-ID and never saved. */
  reply(thread: Thread, label?: string): OutgoingHeaders {
    const scope = `${thread.sender}\0${thread.threadId}`;
    const messageId = signedMessageId(this.#state.messageIdKey, scope, this.#options.domain, label);
    // Some providers replace the Message-ID but none touches References, so our id goes there too. The last entry must
    // be the parent (RFC 5322, 3.6.4). The parent also comes before our id: otherwise a reader who lacks that mail
    // would take it for our child, and split the thread (RFC 5256, REFERENCES, step 1).
    const lineage = rootAndNewest([...thread.references, thread.parent, messageId], MAX_REFERENCES - 1);
    return {
      to: thread.sender,
      messageId,
      subject: replySubject(thread.subject),
      inReplyTo: thread.parent,
      references: [...lineage, thread.parent],
    };
  }

  /** Headers for a mail that opens a thread. */
  open(to: string, subject: string): OutgoingHeaders {
    const messageId = signedMessageId(this.#state.messageIdKey, to, this.#options.domain);
    // Our id is the root, even where a provider replaces it. No mail is its own parent, so an id that no mail has is last.
    const placeholder = `<${randomUUID()}@${this.#options.domain}>`;
    return { to, messageId, subject: storedSubject(subject), references: [messageId, placeholder] };
  }

  /** Whether we made this Message-ID for this sender and thread, by `reply` or by `open`. */
  #isOurs({ sender, threadId, references }: Thread, id: string): boolean {
    const signedFor = (scope: string) => isSignedMessageId(this.#state.messageIdKey, scope, id);
    return signedFor(`${sender}\0${threadId}`) || (id === references[0] && signedFor(sender));
  }

  #nearest(sender: string, idsOldestFirst: readonly string[]): Route | undefined {
    const candidates = this.#state.routes.filter((route) => route.sender === sender);
    for (const id of idsOldestFirst.toReversed()) {
      const owner = candidates.findLast((route) => this.#idsOf(route).has(id));
      if (owner) return owner;
    }
    return undefined;
  }

  #idsOf(route: Route): ReadonlySet<string> {
    const cached = this.#idsByRoute.get(route);
    if (cached) return cached;
    const ids = new Set(route.ids);
    this.#idsByRoute.set(route, ids);
    return ids;
  }
}
