import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { scratchDirectory, startSmtp, testCertificates, waitUntil } from "@mail/testkit";
import { onTestFinished, vi } from "vitest";
import { emptyOutboxState, openOutbox } from "../src/index.ts";

export const FROM = "agent@example.com";
export const id = (name) => `<${name}@example.com>`;

export function mail(name, fields = {}) {
  const defaults = { to: "you@example.com", subject: `Re: ${name}`, text: `Body of ${name}\n`, kind: "answer" };
  return { messageId: id(name), thread: String(name), ...defaults, ...fields };
}

/** A store with group commit. `disk` is what a crash would leave; `beforeWrite` may stall or fail a write. */
export function memoryStore(state = emptyOutboxState()) {
  let next: Promise<void> | undefined;
  let last = Promise.resolve();
  const store = {
    state,
    disk: structuredClone(state),
    writes: [],
    beforeWrite: () => {},
    afterWrite: () => {},
    commit() {
      next ??= last.then(async () => {
        await nextTurn();
        next = undefined;
        const snapshot = structuredClone(state);
        await store.beforeWrite();
        store.disk = snapshot;
        store.writes.push(snapshot);
        store.afterWrite();
      });
      last = next.catch(() => {});
      return next;
    },
  };
  return store;
}

export async function server(options = {}) {
  const smtp = await startSmtp(options);
  onTestFinished(() => smtp.close());
  return smtp;
}

export async function accountFor(smtp, fields = {}) {
  const { ca } = await testCertificates();
  const credentials = async () => ({ password: smtp.password });
  return { host: smtp.host, port: smtp.port, secure: true, user: smtp.user, credentials, ca, ...fields };
}

export async function setUp({ smtp, account, start = true, onEvent, ...options } = {}) {
  smtp ??= await server();
  const { store = memoryStore(), directory = scratchDirectory() } = options;
  const events = [];
  const outbox = await openOutbox({
    from: FROM,
    ...options,
    store,
    directory,
    account: await accountFor(smtp, account),
    onEvent(event) {
      events.push(event);
      onEvent?.(event);
    },
  });
  onTestFinished(() => outbox.close({ graceMilliseconds: 0 }));
  if (start) outbox.start();
  const ofType = (type) => events.filter((event) => event.type === type);
  return {
    smtp,
    store,
    directory,
    outbox,
    events,
    ofType,
    event: (type, count = 1) =>
      waitUntil(
        () => ofType(type)[count - 1],
        30_000,
        () => `${type}: ${JSON.stringify(events)}`,
      ),
    drain: () => outbox.close({ graceMilliseconds: 60_000 }),
    async reopen(changes = {}) {
      await outbox.close({ graceMilliseconds: 0 });
      return setUp({ smtp, account, directory, store: memoryStore(structuredClone(store.disk)), ...changes });
    },
  };
}

/** Stops the clock for backoff, expiry and timeouts. Sockets, files and `waitUntil` go on in real time. */
export function useManualClock() {
  vi.useFakeTimers({ toFake: ["Date", "hrtime", "setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
}

/** Runs the manual clock until `condition` holds: with the default step, about five times as fast as the real one. */
export function tickUntil(condition, step = 50) {
  return waitUntil(() => {
    vi.advanceTimersByTime(step);
    return condition();
  });
}

export async function receivedIds(smtp) {
  await smtp.settled();
  return smtp.received.map((received) => received.messageId);
}

export function storedFiles(directory) {
  return readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

export function storedText(directory) {
  return storedFiles(directory)
    .map((path) => readFileSync(path, "utf8"))
    .join("");
}

/** The names and contents of a folder's files, while the outbox may be at work in it. */
export function readFiles(directory) {
  try {
    return storedFiles(directory).map((path) => [relative(directory, path), readFileSync(path, "utf8")]);
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
    return readFiles(directory); // A rename came between the listing and the read.
  }
}

/** A new folder with what `readFiles` gave. */
export function folderWith(files) {
  const directory = scratchDirectory();
  for (const [name, content] of files) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

/** A fault that strikes only the first `times` times that `stage` is reached. */
export function faultAt(stage, fault, times = 1) {
  let left = times;
  return (reached) => (reached === stage && left-- > 0 ? fault : undefined);
}
