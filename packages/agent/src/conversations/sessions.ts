import { Serial } from "@mail/waiting";
import type { AgentHost, AgentSession, Opening, SessionEvent, SessionRequest } from "../host.ts";

/** Past this many, the session that has been idle longest is closed. Loading it again takes a tenth of a second. */
const MAX_IDLE = 8;
/** From here on no idle session is kept, since hosts may cap the open ones. */
const CROWDED = 24;
const IDLE_MILLISECONDS = 10 * 60_000;

interface Open {
  readonly session: AgentSession;
  /** The ids of the turn, the requests and the background work that need it. */
  readonly users: Set<string>;
  idleTimer?: NodeJS.Timeout;
}

/** The open agent sessions, at most one for each conversation. Those that nothing uses are closed. */
export class Sessions {
  readonly #host: AgentHost;
  /** By conversation key, least recently used first. */
  readonly #open = new Map<string, Open>();
  /** A conversation's session is fully closed before its next one opens. */
  readonly #changes = new Serial();
  readonly #closing = new Set<Promise<void>>();

  constructor(host: AgentHost) {
    this.#host = host;
  }

  get(key: string): AgentSession | undefined {
    return this.#open.get(key)?.session;
  }

  /** The new session is in use by `user` until `release`. */
  async open(key: string, user: string, request: SessionRequest): Promise<Opening> {
    if (this.#open.size >= CROWDED) await this.closeIdle();
    return this.#changes.run(key, async () => {
      const users = new Set([user]);
      const onEvent = (event: SessionEvent) => {
        if (event.kind === "died" && this.#open.get(key)?.users === users) void this.close(key);
        request.onEvent(event);
      };
      const opening = await this.#host.open({ ...request, onEvent });
      if (opening.kind === "open") this.#open.set(key, { session: opening.session, users });
      return opening;
    });
  }

  /** Keeps a session open until `release`. */
  use(key: string, user: string): void {
    const open = this.#open.get(key);
    open?.users.add(user);
    clearTimeout(open?.idleTimer);
  }

  release(key: string, user: string): void {
    const open = this.#open.get(key);
    if (!open?.users.delete(user) || open.users.size > 0) return;
    this.#open.delete(key);
    this.#open.set(key, open);
    open.idleTimer = setTimeout(() => this.close(key), IDLE_MILLISECONDS).unref();
    for (const surplus of this.#idleKeys().slice(0, -MAX_IDLE)) void this.close(surplus);
  }

  isInUse(key: string): boolean {
    return (this.#open.get(key)?.users.size ?? 0) > 0;
  }

  close(key: string): Promise<void> {
    const open = this.#open.get(key);
    if (!open) return Promise.resolve();
    this.#open.delete(key);
    clearTimeout(open.idleTimer);
    const closing = this.#changes.run(key, () => open.session.close()).finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
    return closing;
  }

  /** Resolves when their places are free again. */
  async closeIdle(): Promise<void> {
    await Promise.all([...this.#idleKeys().map((key) => this.close(key)), ...this.#closing]);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((key) => this.close(key)));
  }

  #idleKeys(): string[] {
    return [...this.#open].filter(([, { users }]) => users.size === 0).map(([key]) => key);
  }
}
