import assert from "node:assert/strict";
import { randomBytes, randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Secrets } from "@mail/account";
import { emptyOutboxState, type OutboxEvent, openOutbox } from "@mail/durable-outbox";
import { readHeaders } from "@mail/mime-normalize";
import { collectFiles, renderHtml } from "@mail/reply-content";
import { proveSender } from "@mail/sender-policy";
import { openStateFile } from "@mail/state-file";
import {
  AGENT,
  composeMail,
  createSigner,
  type ImapServer,
  scratchDirectory,
  TRUSTED_AUTH_SERVER,
  testCertificates,
} from "@mail/testkit";
import { emptyRoutesState, routesStateShape, ThreadRoutes } from "@mail/thread-routes";
import { emptyUidState, followFolder, UidLedger } from "@mail/uid-cursor";
import { z } from "zod";
import { deliverJunk, fill, fullState, LARGE_MAILS, LINE, MIB, SENDER_DOMAIN, senderOf, taskFields } from "../mails.ts";
import { time, timed } from "../report.ts";
import { startServers, using } from "../servers.ts";

const MEASURED_MILLISECONDS = 300;
const sender = senderOf(0);

/** The mean of as many calls as fit, after one that loads the code. */
async function perCall(call: () => unknown): Promise<number> {
  await call();
  let calls = 0;
  const start = performance.now();
  for (; performance.now() - start < MEASURED_MILLISECONDS; calls++) await call();
  return (performance.now() - start) / calls;
}

const inMemory = <State>(state: State) => ({ state, commit: async () => {} });

async function accountOf({ host, port, user, password }: Pick<ImapServer, "host" | "port" | "user" | "password">) {
  const { ca } = await testCertificates();
  return { host, port, user, ca, secure: true, credentials: async () => ({ password }) };
}

function redact(large: boolean) {
  const secrets = new Secrets();
  for (let count = 0; count < 20; count++) secrets.add(randomUUID());
  secrets.add("example-password");
  const text = `${fill(LINE, large ? 10e6 : 2000)}example-password`;
  return perCall(() => assert(secrets.redact(text).endsWith("[redacted]")));
}

function render(large: boolean) {
  const markdown = fill(`## Result\n\n- **Fixed** \`build\`\n\n${LINE}\n`, large ? 1e6 : 2000);
  return perCall(async () => assert(await renderHtml(markdown)));
}

function collect(large: boolean) {
  const workspace = scratchDirectory();
  writeFileSync(join(workspace, "report.bin"), randomBytes(large ? 4 * MIB : 2000));
  const rules = { workspace, forbidden: [], holdsSecret: (bytes: Buffer) => bytes.includes("example-password") };
  return perCall(async () => assert.equal((await collectFiles("[FILE: report.bin]", rules)).attachments.length, 1));
}

async function prove(large: boolean, signed: boolean) {
  const signer = createSigner(SENDER_DOMAIN);
  const fields = large ? LARGE_MAILS.attachment(taskFields(0)) : taskFields(0);
  const { raw } = await (signed ? signer.compose : composeMail)(fields);
  const mail = { sender, headers: readHeaders(raw), source: raw, arrivedAt: new Date() };
  const policy = { address: AGENT, trustedAuthServers: [TRUSTED_AUTH_SERVER] };
  const options = { resolver: signer.resolveTxt };
  return perCall(async () => assert.equal((await proveSender(mail, policy, options)).kind, "proven"));
}

const routesSchema = z.looseObject(routesStateShape);
const routesState = (full: boolean) => routesSchema.parse({ ...emptyRoutesState(), ...(full && fullState()) });

function route(large: boolean) {
  const routes = new ThreadRoutes(routesState(large), { storeId: "bench", domain: "example.com" });
  const references = ["<root@client.example>"];
  return perCall(() => {
    const mail = { messageId: `<${randomUUID()}@client.example>`, inReplyTo: references, references, subject: "Build" };
    const { thread } = routes.locate(sender, mail);
    routes.save(thread);
    routes.noteSent(thread, routes.reply(thread).messageId);
  });
}

function commit(large: boolean) {
  const file = { directory: scratchDirectory(), schema: routesSchema, initial: () => routesState(large) };
  return using(openStateFile(file), (store) => perCall(() => store.commit()));
}

function send(large: boolean) {
  return using(startServers(), async ({ smtp }) => {
    let outcome = Promise.withResolvers<OutboxEvent>();
    const outbox = await openOutbox({
      store: inMemory(emptyOutboxState()),
      directory: scratchDirectory(),
      account: await accountOf(smtp),
      from: AGENT,
      onEvent: (event) => outcome.resolve(event),
    });
    outbox.start();
    const attachments = large ? [{ name: "report.bin", content: randomBytes(4 * MIB) }] : [];
    const mail = { to: sender, subject: "Re: Build", thread: "build", text: fill(LINE, 2000), attachments };
    return perCall(async () => {
      outcome = Promise.withResolvers();
      await outbox.enqueue({ ...mail, kind: "answer", messageId: `<${randomUUID()}@example.com>` });
      const { type, reason } = await outcome.promise;
      assert.equal(type, "accepted", reason);
    }).finally(() => outbox.close({ graceMilliseconds: 1000 }));
  });
}

function follow(large: boolean) {
  return using(startServers(), async ({ imap }) => {
    let unread = large ? 5000 : 1;
    const allRead = Promise.withResolvers<void>();
    const account = { ...(await accountOf(imap)), folder: "INBOX" };
    const ledger = new UidLedger(inMemory(emptyUidState()));
    const start = () =>
      followFolder({
        account,
        ledger,
        screen: () => ({ value: undefined, maxBytes: MIB }),
        async onMail({ ticket }) {
          ticket.finish();
          if (--unread === 0) allRead.resolve();
        },
        onGone: ({ uid }) => allRead.reject(new Error(`UID ${uid} is gone`)),
        onEvent: () => {},
      });
    (await start()).stop();
    await deliverJunk(imap, unread);
    await imap.flags();
    return timed(async () => {
      const follower = await start();
      await allRead.promise.finally(() => follower.stop());
    });
  });
}

const CALLS: readonly [call: string, small: string, large: string, measure: (large: boolean) => Promise<number>][] = [
  ["account: `Secrets.redact`", "2 kB", "10 MB", redact],
  ["durable-outbox: `enqueue`, until accepted", "2 kB", "4 MiB attached", send],
  ["reply-content: `collectFiles`", "2 kB", "4 MiB", collect],
  ["reply-content: `renderHtml`", "2 kB", "1 MB", render],
  ["sender-policy: `proveSender`, by verdict", "2 kB", "10 MB", (large) => prove(large, false)],
  ["sender-policy: `proveSender`, by DKIM", "2 kB", "10 MB", (large) => prove(large, true)],
  ["state-file: `commit`", "empty", "at its limits", commit],
  ["thread-routes: `locate`, `save`, `reply`, `noteSent`", "one route", "at its limits", route],
  ["uid-cursor: `followFolder`, until all is read", "1 mail", "5,000 mails", follow],
];

export async function packageCalls() {
  const rows = [];
  for (const [call, small, large, measure] of CALLS) {
    const [smallTime, largeTime] = [time(await measure(false)), time(await measure(true))];
    rows.push({ Call: call, "Small input": `${small}: ${smallTime}`, "Large input": `${large}: ${largeTime}` });
  }
  return rows;
}
