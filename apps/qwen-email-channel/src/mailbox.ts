// Opens the packages over one state file, and hands them to the engine.
import { basename } from "node:path";
import type { Secrets } from "@mail/account";
import {
  type AgentHost,
  emptyState,
  type Log,
  type MailAgent,
  type MailState,
  type Store,
  startMailAgent,
  stateSchema,
} from "@mail/agent";
import { openOutbox } from "@mail/durable-outbox";
import { domainOf, SenderGate } from "@mail/sender-policy";
import { openStateFile } from "@mail/state-file";
import { ThreadRoutes } from "@mail/thread-routes";
import { followFolder, UidLedger } from "@mail/uid-cursor";
import { freshSecrets, privatePaths } from "./host/secrets.ts";
import { accountsOf } from "./settings/accounts.ts";
import type { Settings } from "./settings/parse.ts";
import { mailboxId, stateDirectory } from "./state/location.ts";
import { lockMailbox } from "./state/mailbox-lock.ts";
import { adoptSiblings } from "./state/siblings.ts";

/** The mark by which the built-in channel, and we, know another agent's mail. */
const AGENT_MARK = { "X-Qwen-Code-Agent": "email-channel" };
const OWNER_COMMANDS = { status: "qwen-mail status", reconcile: "qwen-mail reconcile", doctor: "qwen-mail doctor" };

export interface MailboxOptions {
  readonly settings: Settings;
  readonly secrets: Secrets;
  readonly log: Log;
  readonly host: AgentHost;
}

export interface Mailbox {
  readonly agent: MailAgent;
  close(): Promise<void>;
}

/** Takes the state folder, and answers the mailbox until `close`. Nothing stays open when it rejects. */
export async function openMailbox(options: MailboxOptions): Promise<Mailbox> {
  const { settings, log } = options;
  const lockLost = Promise.withResolvers<void>();
  const store = await openStateFile({
    directory: stateDirectory(settings),
    schema: stateSchema,
    initial: emptyState,
    onWriteError: (error) => log(`${error.message}. Nothing runs and nothing is sent until it can be.`),
    onLockLost(error) {
      log(`${error.message}. The channel reads no more mail; restart it.`);
      lockLost.resolve();
    },
  });
  const unlock = await lockOrClose(settings, store);
  const release = () => store.close().finally(unlock);
  try {
    const agent = await startAgent(options, store);
    void lockLost.promise.then(agent.stop);
    return { agent, close: () => agent.stop().finally(release) };
  } catch (error) {
    await release();
    throw error;
  }
}

async function lockOrClose(settings: Settings, store: { close(): Promise<void> }): Promise<() => void> {
  try {
    return lockMailbox(settings);
  } catch (error) {
    await store.close();
    throw error;
  }
}

async function startAgent({ settings, secrets, log, host }: MailboxOptions, store: Store): Promise<MailAgent> {
  const { address, folder, imap, pollInterval } = settings;
  const directory = stateDirectory(settings);
  const accounts = accountsOf(settings, secrets);
  const ledger = new UidLedger<MailState>(store);
  await adoptSiblings(settings, ledger, log);
  store.state.mailbox = mailboxId(settings);
  return startMailAgent({
    settings: { ...settings, ownerCommands: OWNER_COMMANDS },
    host,
    privacy: { secrets: freshSecrets(secrets, settings), privatePaths: () => privatePaths(settings) },
    log,
    folderName: `${folder} on ${imap.host}`,
    store,
    ledger,
    gate: new SenderGate(store, settings),
    openRoutes: (hooks) =>
      new ThreadRoutes(store.state, { ...hooks, storeId: basename(directory), domain: domainOf(address) }),
    openOutbox: (hooks) =>
      openOutbox({
        ...hooks,
        store,
        directory,
        account: accounts.smtp,
        from: address,
        headers: { ...hooks.headers, ...AGENT_MARK },
      }),
    follow: (handlers) => followFolder({ ...handlers, ledger, account: accounts.imap, pollInterval }),
  });
}
