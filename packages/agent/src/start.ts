import { EventEmitter } from "node:events";
import { dirname } from "node:path";
import type { Outbox, OutboxEvent, OutboxOptions } from "@mail/durable-outbox";
import { isOperator, type SenderGate } from "@mail/sender-policy";
import type { RoutesOptions, ThreadRoutes } from "@mail/thread-routes";
import type { Follower, FollowOptions, UidLedger } from "@mail/uid-cursor";
import { atMost, Serial } from "@mail/waiting";
import { assemble } from "./assemble.ts";
import { ConversationFile } from "./conversations/conversation-file.ts";
import { Conversations } from "./conversations/conversations.ts";
import { openRepositories } from "./conversations/worktrees.ts";
import type { AgentHost } from "./host.ts";
import { logFollowEvent } from "./intake/follow-events.ts";
import { type Screened, screen } from "./intake/screen.ts";
import { proactiveTarget } from "./replies/proactive.ts";
import type { Privacy } from "./replies/replies.ts";
import { describeOutboxEvent, mayDeliver } from "./replies/undelivered.ts";
import type { AgentSettings } from "./settings.ts";
import type { MailState } from "./state/mail-state.ts";
import { recover, uncertaintyReport } from "./state/recovery.ts";
import type { Store } from "./state/schema.ts";
import { type Log, messageOf, oneLine } from "./text.ts";
import type { Job } from "./turns/turn.ts";

/** A stop takes under four seconds in all, which is as long as some hosts wait. */
const TURN_GRACE_MILLISECONDS = 1200;
const SEND_GRACE_MILLISECONDS = 1600;
const HOUSEKEEPING_MILLISECONDS = 3_600_000;

type Handlers = Pick<FollowOptions<Screened, MailState>, "screen" | "onMail" | "onGone" | "onEvent">;

export interface MailAgentOptions {
  readonly settings: AgentSettings;
  readonly host: AgentHost;
  readonly privacy: Privacy;
  /** Gets one line at a time, with no secret in it. */
  readonly log: Log;
  /** How the log names the followed folder, such as "INBOX on imap.example.com". */
  readonly folderName: string;
  /** The open state file. It stays the caller's to close. */
  readonly store: Store;
  readonly ledger: UidLedger<MailState>;
  readonly gate: SenderGate;
  /** These three packages call back into the engine, so the caller opens each with what the engine hands it. */
  openRoutes(hooks: Pick<RoutesOptions, "findThread">): ThreadRoutes;
  openOutbox(hooks: Pick<OutboxOptions, "headers" | "mayDeliver" | "onEvent">): Promise<Outbox>;
  follow(handlers: Handlers): Promise<Follower<MailState>>;
}

export interface MailAgent {
  /** Why mail that nobody asked for may not go to this address and thread, or undefined when it may. */
  whyNotProactive(to: string, threadId?: string): string | undefined;
  /** Sends such a mail, and rejects when it may not go. */
  sendProactive(to: string, threadId: string | undefined, text: string): Promise<void>;
  /** Runs a scheduled job in its thread, and mails the result. Gives the answer, and rejects when the job failed. */
  runJob(job: Job, timeout: AbortSignal): Promise<string>;
  /** Reads no more mail, ends the turns and sends what it can. Close the store afterwards. */
  stop(): Promise<void>;
}

/** Recovers from the last run, and answers mail until `stop`. Nothing stays open when it rejects. */
export async function startMailAgent(options: MailAgentOptions): Promise<MailAgent> {
  const closers: (() => unknown)[] = [];
  const stops = new Serial();
  const stop = () =>
    stops.run("", async () => {
      for (const close of closers.splice(0).reverse()) await close();
    });
  try {
    return { ...(await open(options, closers)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function open(options: MailAgentOptions, closers: (() => unknown)[]): Promise<Omit<MailAgent, "stop">> {
  const { settings, host, privacy, store, ledger, gate } = options;
  const log: Log = (line) => options.log(oneLine(privacy.secrets().redact(line)));
  const logError = (error: unknown) => log(messageOf(error));
  const repositories = await openRepositories(settings);

  const file = await ConversationFile.open(dirname(store.path), (error) =>
    log(`A conversation cannot be saved: ${messageOf(error)}`),
  );
  closers.push(() => file.close());
  const conversations = new Conversations(file, settings);
  const routes = options.openRoutes({ findThread: (sender, ids) => conversations.findThread(sender, ids) });
  const sends = new EventEmitter<{ event: [OutboxEvent] }>();
  sends.on("event", (event) => event.type !== "accepted" && log(describeOutboxEvent(event, settings)));
  const outbox = await options.openOutbox({
    // RFC 3834: other programs must not answer our mail.
    headers: { "Auto-Submitted": "auto-replied" },
    mayDeliver: (summary) => mayDeliver(summary, settings),
    onEvent: (event) => sends.emit("event", event),
  });
  const stopping = new AbortController();
  const parts = assemble({
    settings,
    host,
    privacy,
    log,
    store,
    ledger,
    gate,
    routes,
    outbox,
    conversations,
    repositories,
    stopping: stopping.signal,
  });
  const { inbox, sessions, replies, undelivered, unattended, controls, jobs, series, path } = parts;
  sends.on("event", (event) => undelivered.onOutboxEvent(event));
  closers.push(async () => {
    const lastWrites = Promise.allSettled([sessions.closeAll(), conversations.commit()]);
    await Promise.all([
      outbox.close({ graceMilliseconds: SEND_GRACE_MILLISECONDS }),
      atMost(SEND_GRACE_MILLISECONDS, lastWrites),
    ]);
  });

  // Only now, because opening the outbox sets aside a readable copy of each uncertain send.
  const report = settings.onInterrupted === "halt" && uncertaintyReport(store, settings);
  if (report) throw new Error(report);
  await recover({ store, ledger, outbox, replies, undelivered, unattended, log });

  const follower = await options.follow({
    screen: (arrival, note) => screen(arrival, note, { settings, store, outbox, replies }),
    async onMail({ value, ...mail }) {
      if (value === "delivery-report") return undelivered.onDeliveryReport(mail.ticket, mail.source);
      if (value === "series-part") return series.awaitRest(mail.ticket);
      const { ticket } = mail;
      return path.follow({ ...mail, value }).catch((error) => {
        // What a stop cuts short stays queued.
        if (!stopping.signal.aborted) return path.onFailure(ticket, error);
      });
    },
    onGone: (ticket) => path.onGone(ticket),
    onEvent: (event) => logFollowEvent(event, options.folderName, replies, log),
  });
  inbox.attach(follower);
  outbox.start();
  parts.keepHouse().catch(logError);
  const housekeeping = setInterval(() => parts.keepHouse().catch(logError), HOUSEKEEPING_MILLISECONDS).unref();
  closers.push(async () => {
    clearInterval(housekeeping);
    follower.stop();
    stopping.abort();
    await controls.stopTurns(TURN_GRACE_MILLISECONDS);
    await atMost(TURN_GRACE_MILLISECONDS / 4, unattended.tellOfCut().catch(logError));
  });

  const targetOf = (to: string, threadId?: string) => proactiveTarget(to, threadId, routes, settings);
  return {
    whyNotProactive(to, threadId) {
      const target = targetOf(to, threadId);
      return target.kind === "refused" ? target.reason : undefined;
    },
    async sendProactive(to, threadId, text) {
      const target = targetOf(to, threadId);
      if (target.kind === "refused") throw new Error(`No mail to ${JSON.stringify(to)}: ${target.reason}`);
      const filesFrom = isOperator(target.thread.sender, settings) ? settings.cwd : undefined;
      await replies.answer(target.thread, { text, filesFrom }, { tag: target.tag });
    },
    runJob: (job, timeout) => jobs.run(job, timeout),
  };
}
