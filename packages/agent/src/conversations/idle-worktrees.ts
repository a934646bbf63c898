import { type Log, messageOf } from "../text.ts";
import type { Line } from "../turns/line.ts";
import type { Conversations } from "./conversations.ts";
import type { Sessions } from "./sessions.ts";
import type { Worktrees } from "./worktrees.ts";

const MAX_WORKTREES = 64;
const IDLE_MILLISECONDS = 7 * 86_400_000;

interface Needs {
  readonly conversations: Conversations;
  readonly sessions: Sessions;
  readonly worktrees: Worktrees;
  readonly line: Line;
  readonly log: Log;
}

/** Removes the worktrees that have been idle for a week, and the oldest idle ones beyond the limit. */
export async function removeIdleWorktrees({ conversations, sessions, worktrees, line, log }: Needs): Promise<void> {
  const newestFirst = conversations
    .all()
    .filter((conversation) => worktrees.hasWorktree(conversation))
    .sort((first, second) => second.usedAt - first.usedAt);
  const due = newestFirst.filter(
    ({ usedAt }, index) => index >= MAX_WORKTREES || usedAt + IDLE_MILLISECONDS < Date.now(),
  );
  for (const { key, usedAt } of due) {
    const thread = { threadId: key };
    if (line.turnsOf(thread).length > 0) continue;
    await line.between(thread, async () => {
      const conversation = conversations.get(key);
      const isStillIdle = conversation?.usedAt === usedAt && !sessions.isInUse(key);
      if (!isStillIdle || !worktrees.hasWorktree(conversation)) return;
      await sessions.close(key);
      await worktrees.remove(conversation).catch((error) => log(`An idle worktree stays: ${messageOf(error)}`));
      await conversations.commit();
    });
  }
}
