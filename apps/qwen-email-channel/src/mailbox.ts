import { basename } from "node:path";
import type { Secrets } from "@mail/account";
import { openOutbox } from "@mail/durable-outbox";
import { SenderGate } from "@mail/sender-policy";
import { openStateFile, type StateFile } from "@mail/state-file";
import { ThreadRoutes } from "@mail/thread-routes";
import { type Follower, followFolder, Parking, UidLedger } from "@mail/uid-cursor";
import type { Agent } from "./agent.ts";
import type { Context } from "./context.ts";
import { collectWhileBusy } from "./host/collector.ts";
import { onFollowEvent } from "./intake/follow-events.ts";
import { Intake } from "./intake/intake.ts";
import type { Parts } from "./intake/parts.ts";
import { type Log, messageOf } from "./log.ts";
import { Replies } from "./replies/replies.ts";
import { mayDeliver, onOutboxEvent } from "./replies/undelivered.ts";
import { Requests } from "./requests/requests.ts";
import { type Accounts, accountsOf } from "./settings/accounts.ts";
import type { Settings } from "./settings/parse.ts";
import { stateDirectory } from "./state/location.ts";
import { lockMailbox } from "./state/mailbox-lock.ts";
import type { HeldMail, Note } from "./state/note.ts";
import { recover, uncertaintyReport } from "./state/recovery.ts";
import { emptyState, type State, stateSchema } from "./state/schema.ts";
import { Tasks } from "./tasks/tasks.ts";

/** The host waits four seconds for a stop. These two leave time for the last write. */
const TURN_GRACE_MILLISECONDS = 1200;
const SEND_GRACE_MILLISECONDS = 1800;
const HOUSEKEEPING_MILLISECONDS = 3_600_000;
/** `X-Qwen-Code-Agent` is the mark by which the built-in channel, and we, know another agent's mail. */
const OUR_HEADERS = { "Auto-Submitted": "auto-replied", "X-Qwen-Code-Agent": "email-channel" };

export interface MailboxOptions {
  readonly settings: Settings;
  readonly secrets: Secrets;
  readonly log: Log;
  readonly agent: Agent;
}

export interface Mailbox extends Parts {
  close(): Promise<void>;
}

/** Takes the state folder, recovers, and follows the mailbox until `close`. Nothing stays open when it rejects. */
export async function openMailbox(options: MailboxOptions): Promise<Mailbox> {
  const opened: (() => unknown)[] = [];
  async function close(): Promise<void> {
    for (const closePart of opened.splice(0).reverse()) await closePart();
  }
  try {
    return { ...(await openParts(options, opened)), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function openParts(options: MailboxOptions, opened: (() => unknown)[]): Promise<Parts> {
  const { settings, secrets, log, agent } = options;
  const accounts = accountsOf(settings, secrets);
  let follower: Follower<Note> | undefined;
  const store = await openStateFile({
    directory: stateDirectory(settings),
    schema: stateSchema,
    initial: emptyState,
    onWriteError: (error) => log(`${error.message}. Nothing runs and nothing is sent until it can be.`),
    onLockLost: (error) => {
      log(`${error.message}. The channel reads no more mail; restart it.`);
      follower?.stop();
    },
  });
  opened.push(() => store.close());
  opened.unshift(lockMailbox(settings));
  const context = await joinPackages(options, store, accounts);
  opened.push(() => context.outbox.close({ graceMilliseconds: SEND_GRACE_MILLISECONDS }));
  // Only now, because opening the outbox sets aside a readable copy of each uncertain send.
  const report = settings.onInterrupted === "halt" && uncertaintyReport(store);
  if (report) throw new Error(report.join("\n"));
  await recover(context);

  const parking = new Parking<Note>((ticket) => follower?.redeliver(ticket));
  const requests = new Requests(context, agent);
  const tasks = new Tasks({ ...context, agent, parking, requests });
  const parts: Parts = {
    ...context,
    agent,
    parking,
    requests,
    tasks,
    recall: (mail, note) => follower?.recall(mail, note),
  };
  const intake = new Intake(parts);
  follower = await followFolder({
    account: accounts.imap,
    ledger: context.ledger,
    pollInterval: settings.pollInterval,
    screen(arrival) {
      collectWhileBusy();
      return intake.screen(arrival);
    },
    onMail(mail) {
      collectWhileBusy();
      return intake.onMail(mail);
    },
    onGone: (ticket) => intake.onGone(ticket),
    onEvent: (event) => onFollowEvent(context, event),
  });
  collectWhileBusy();
  context.outbox.start();
  keepHouse(parts);
  const housekeeping = setInterval(keepHouse, HOUSEKEEPING_MILLISECONDS, parts).unref();
  opened.push(() => {
    clearInterval(housekeeping);
    follower?.stop();
    return tasks.stop(TURN_GRACE_MILLISECONDS);
  });
  return parts;
}

async function joinPackages({ settings, secrets, log }: MailboxOptions, store: StateFile<State>, accounts: Accounts) {
  const directory = stateDirectory(settings);
  const domain = settings.address.slice(settings.address.lastIndexOf("@") + 1);
  let context: Context | undefined;
  const packages = {
    ledger: new UidLedger<Note>(store),
    gate: new SenderGate(store, settings),
    routes: new ThreadRoutes(store.state, { storeId: basename(directory), domain }),
    outbox: await openOutbox({
      store,
      directory,
      account: accounts.smtp,
      from: settings.address,
      headers: OUR_HEADERS,
      mayDeliver: (summary) => mayDeliver(summary, settings),
      onEvent(event) {
        collectWhileBusy();
        if (context) onOutboxEvent(context, event);
        else log(event.reason);
      },
    }),
  };
  const base = { settings, secrets, log, store, ...packages };
  context = { ...base, replies: new Replies(base) };
  return context;
}

function keepHouse({ gate, replies, requests, log }: Parts): void {
  for (const { ref, sender } of gate.holds.expire())
    replies.logSkipped((ref as HeldMail).uid, sender, "never confirmed");
  requests.removeOldCalls().catch((error) => log(messageOf(error)));
}
