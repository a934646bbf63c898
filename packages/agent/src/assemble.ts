// Joins the engine's parts, lowest first. Each is handed only what it uses.

import { dirname, join } from "node:path";
import type { Outbox } from "@mail/durable-outbox";
import type { Repository } from "@mail/git";
import type { SenderGate } from "@mail/sender-policy";
import type { ThreadRoutes } from "@mail/thread-routes";
import type { UidLedger } from "@mail/uid-cursor";
import type { Conversations } from "./conversations/conversations.ts";
import { removeIdleWorktrees } from "./conversations/idle-worktrees.ts";
import { Sessions } from "./conversations/sessions.ts";
import { Transcripts } from "./conversations/transcripts.ts";
import { Worktrees } from "./conversations/worktrees.ts";
import type { AgentHost } from "./host.ts";
import { Inbox } from "./inbox.ts";
import { Admission } from "./intake/admission.ts";
import { Commands } from "./intake/commands.ts";
import { Decisions } from "./intake/decisions.ts";
import { Holds } from "./intake/holds.ts";
import { PassedOver } from "./intake/passed-over.ts";
import { Proofs } from "./intake/proofs.ts";
import { Reader } from "./intake/reader.ts";
import { Series } from "./intake/series.ts";
import { Status } from "./intake/status.ts";
import { MailPath } from "./mail-path.ts";
import { type Privacy, Replies } from "./replies/replies.ts";
import { Undelivered } from "./replies/undelivered.ts";
import { Requests } from "./requests/requests.ts";
import { SavedCalls } from "./requests/saved-calls.ts";
import { APPROVAL_MILLISECONDS } from "./requests/wording.ts";
import type { AgentSettings } from "./settings.ts";
import type { MailState } from "./state/mail-state.ts";
import type { Store } from "./state/schema.ts";
import { type Log, messageOf } from "./text.ts";
import { Briefing } from "./turns/briefing.ts";
import { Controls } from "./turns/controls.ts";
import { Endings } from "./turns/endings.ts";
import { Jobs } from "./turns/jobs.ts";
import { Line } from "./turns/line.ts";
import { Openings } from "./turns/openings.ts";
import { Progress } from "./turns/progress.ts";
import { Runner } from "./turns/runner.ts";
import { type BackgroundResult, SessionEvents } from "./turns/session-events.ts";
import { Tasks } from "./turns/tasks.ts";
import { Unattended } from "./turns/unattended.ts";

export interface Foundation {
  readonly settings: AgentSettings;
  readonly host: AgentHost;
  readonly privacy: Privacy;
  readonly log: Log;
  readonly store: Store;
  readonly ledger: UidLedger<MailState>;
  readonly gate: SenderGate;
  readonly routes: ThreadRoutes;
  readonly outbox: Outbox;
  readonly conversations: Conversations;
  readonly repositories: ReadonlyMap<string, Repository>;
  /** Aborts when the engine stops. */
  readonly stopping: AbortSignal;
}

export function assemble(foundation: Foundation) {
  const { settings, host, privacy, log, store, ledger, gate, routes, outbox, conversations, repositories, stopping } =
    foundation;
  const stateDirectory = dirname(store.path);

  // What is kept, and the way out.
  const inbox = new Inbox(ledger);
  const { parking } = inbox;
  const transcripts = new Transcripts(stateDirectory, log);
  const savedCalls = new SavedCalls(stateDirectory);
  const sessions = new Sessions(host);
  const rules = host.worktrees ?? {
    folderFor: () => join(stateDirectory, "worktrees"),
    carry: [],
    isSettings: () => false,
  };
  const worktrees = new Worktrees({ settings, rules, repositories, conversations, privacy });
  const replies = new Replies({ settings, store, routes, outbox, conversations, transcripts, privacy, log });
  const undelivered = new Undelivered({ settings, store, outbox, replies, log });
  const unattended = new Unattended({ store, replies, privacy, log });
  const requests = new Requests({ tokens: gate.tokens, replies, sessions, conversations, savedCalls, privacy, log });

  // From a task to its answer.
  const line = new Line(conversations);
  const endings = new Endings({ store, conversations, worktrees, replies, requests, unattended, privacy, log });
  const onBackgroundResult = (result: BackgroundResult) =>
    line.between(result.thread, () => endings.answerBackground(result));
  const events = new SessionEvents({
    store,
    routes,
    conversations,
    sessions,
    requests,
    unattended,
    privacy,
    onBackgroundResult,
    log,
  });
  const openings = new Openings({ conversations, sessions, worktrees, events, guestFolder: settings.cwd, log });
  const briefing = new Briefing({ settings, host, inbox, requests, transcripts, worktrees });
  const runner = new Runner({
    store,
    conversations,
    transcripts,
    sessions,
    worktrees,
    openings,
    briefing,
    events,
    log,
  });
  const controls = new Controls({
    settings,
    ledger,
    conversations,
    sessions,
    requests,
    events,
    unattended,
    line,
    stopping,
  });
  const progress = new Progress({ settings, replies, requests, privacy, log });
  const tidyWorktrees = () => removeIdleWorktrees({ conversations, sessions, worktrees, line, log });
  const afterTurn = () => settings.isolation === "worktree" && tidyWorktrees().catch((error) => log(messageOf(error)));
  const turnParts = { stateDirectory, replies, line, controls, runner, endings, stopping };
  const tasks = new Tasks({ ...turnParts, ledger, parking, outbox, progress, afterTurn, log });
  const jobs = new Jobs({ ...turnParts, settings, routes, conversations, unattended, privacy });

  // From a fetched mail to a task.
  const reader = new Reader({ settings, host, routes, transcripts, conversations, sessions });
  const proofs = new Proofs({ gate, parking, replies });
  const admission = new Admission({ settings, host, ledger, gate, routes, conversations, controls, proofs });
  const passedOver = new PassedOver({ store, ledger, replies, proofs, stopping, log });
  const series = new Series({ store, ledger, gate, inbox, conversations, replies, proofs, stopping, log });
  const holds = new Holds({ settings, store, ledger, gate, inbox, replies, proofs, log });
  const decisions = new Decisions({
    settings,
    store,
    gate,
    replies,
    requests,
    savedCalls,
    progress,
    admission,
    proofs,
    log,
  });
  const status = new Status({ settings, host, store, conversations, requests, line, controls, series, privacy });
  const commands = new Commands({
    settings,
    host,
    store,
    replies,
    conversations,
    sessions,
    controls,
    admission,
    proofs,
    series,
    status,
    progress,
    log,
  });
  const path = new MailPath({
    settings,
    parking,
    reader,
    proofs,
    admission,
    passedOver,
    series,
    holds,
    decisions,
    commands,
    tasks,
    replies,
  });

  async function keepHouse(): Promise<void> {
    holds.dropExpired();
    // A late approval may itself be queued or held for a while, so its call outlives its token.
    await savedCalls.removeOlderThan(4 * APPROVAL_MILLISECONDS);
    await transcripts.removeOrphans((threadId) => conversations.get(threadId) !== undefined);
    await tidyWorktrees();
  }

  return { inbox, sessions, replies, undelivered, unattended, controls, jobs, series, path, keepHouse };
}
