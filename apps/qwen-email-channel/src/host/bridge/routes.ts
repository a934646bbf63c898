import type { ThreadRef } from "@mail/agent";
import type { SessionRouter, SessionTarget } from "@qwen-code/channel-base";
import type { Settings } from "../../settings/parse.ts";

export function targetOf(channelName: string, { sender, threadId }: ThreadRef): SessionTarget {
  return { channelName, senderId: sender, chatId: sender, threadId };
}

/**
 * Our entries in the host's router, which passes on only the requests and loop tools of sessions that it knows. A
 * session has an entry while it is open, so the host restores none and its file of routes stays small.
 *
 * Release 0.1.1 left each thread's session there for good. Its targets say `isGroup: false`, and ours say nothing.
 */
export class Routes {
  readonly #router: SessionRouter;
  readonly #channelName: string;

  constructor(router: SessionRouter, { name, sessionScope }: Pick<Settings, "name" | "sessionScope">) {
    this.#router = router;
    this.#channelName = name;
    router.setChannelScope(name, sessionScope);
    for (const { key, sessionId, target } of router.getAll()) {
      const isLeftByCrash = target.channelName === name && target.isGroup === undefined;
      if (isLeftByCrash && !key.includes(":webhook:")) this.remove(sessionId);
    }
  }

  add(sessionId: string, thread: ThreadRef, cwd: string): void {
    // The router would keep an inherited session's target.
    this.forgetInherited(thread);
    this.#router.activateManagedSession(sessionId, targetOf(this.#channelName, thread), cwd);
  }

  remove(sessionId: string): void {
    this.#router.forgetManagedSession(sessionId);
  }

  /** The thread's session from release 0.1.1. */
  inherited({ sender, threadId }: ThreadRef): string | undefined {
    const sessionId = this.#router.getSession(this.#channelName, sender, sender, threadId);
    return sessionId && this.#router.getTarget(sessionId)?.isGroup === false ? sessionId : undefined;
  }

  forgetInherited(thread: ThreadRef): void {
    const sessionId = this.inherited(thread);
    if (sessionId) this.remove(sessionId);
  }
}
