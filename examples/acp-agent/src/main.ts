// Usage: node main.ts COMMAND [ARGUMENTS], in the folder that the agent is to work in.
import { Secrets, secretsInEnvironment } from "@mail/account";
import { AcpHost } from "@mail/acp";
import { emptyState, type MailState, startMailAgent, stateSchema } from "@mail/agent";
import { openOutbox } from "@mail/durable-outbox";
import { domainOf, SenderGate } from "@mail/sender-policy";
import { openStateFile } from "@mail/state-file";
import { ThreadRoutes } from "@mail/thread-routes";
import { followFolder, UidLedger } from "@mail/uid-cursor";
import { address, stateDirectory as directory, imap, mode, password, settings, smtp } from "./settings.ts";

const [command, ...args] = process.argv.slice(2);
if (!command) throw new Error("Give the command that starts the agent, such as: qwen --acp");
const host = new AcpHost({ agent: { command, args, env: { ...process.env, MAIL_PASSWORD: undefined } }, mode });

const secrets = new Secrets();
for (const secret of [password, ...secretsInEnvironment(process.env)]) secrets.keep(secret);

const store = await openStateFile({ directory, schema: stateSchema, initial: emptyState });
const ledger = new UidLedger<MailState>(store);
const agent = await startMailAgent({
  settings,
  host,
  privacy: { secrets: () => secrets, privatePaths: () => [directory] },
  log: console.log,
  folderName: `${imap.folder} on ${imap.host}`,
  store,
  ledger,
  gate: new SenderGate(store, settings),
  openRoutes: (hooks) => new ThreadRoutes(store.state, { ...hooks, storeId: address, domain: domainOf(address) }),
  openOutbox: (hooks) => openOutbox({ ...hooks, store, directory, account: smtp, from: address }),
  follow: (handlers) => followFolder({ ...handlers, ledger, account: imap }),
});

async function stop(): Promise<void> {
  await agent.stop();
  await Promise.all([host.close(), store.close()]);
}
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, stop);
