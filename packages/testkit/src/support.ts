import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onExit } from "signal-exit";

export const LOOPBACK = "127.0.0.1";
const DEFAULT_WAIT_MILLISECONDS = 120_000;
const POLL_MILLISECONDS = 10;

type Falsy = false | 0 | "" | null | undefined;

/** Polls until `probe` gives a truthy value, and returns it. An error from `probe` ends the wait. */
export async function waitUntil<T>(
  probe: () => T | Falsy | Promise<T | Falsy>,
  timeoutMilliseconds = DEFAULT_WAIT_MILLISECONDS,
  describe: () => string = () => String(probe),
): Promise<T> {
  const deadline = performance.now() + timeoutMilliseconds;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`Waited ${timeoutMilliseconds} ms for ${describe()}`);
    await sleep(POLL_MILLISECONDS);
  }
}

const cleanups = new Set<() => void>();

function cleanUp(): void {
  // Newest first, so that a process ends before its folder goes.
  for (const cleanup of [...cleanups].reverse()) cleanup();
}

// The exit event alone would miss a signal, and vitest ends its workers with one.
onExit(cleanUp);

/** Runs `cleanup` when this process exits. Returns a function that takes it back. */
export function atExit(cleanup: () => void): () => boolean {
  cleanups.add(cleanup);
  return () => cleanups.delete(cleanup);
}

export function removeDirectory(directory: string): void {
  rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
}

/** A new, empty folder that is removed when this process exits. */
export function scratchDirectory(): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "mail-test-")));
  atExit(() => removeDirectory(directory));
  return directory;
}

export interface Listener {
  readonly port: number;
  /** Destroys every open connection. */
  cut(): void;
  close(): Promise<void>;
}

/** Listens on a free loopback port. Closing does not wait for clients to leave. */
export async function listen(
  server: Server,
  destroy = (socket: Socket): unknown => socket.destroy(),
): Promise<Listener> {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => {
    socket.setNoDelay(true);
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
  });
  await once(server.listen(0, LOOPBACK), "listening");
  const cut = () => {
    for (const socket of sockets) destroy(socket);
    sockets.clear();
  };
  return {
    port: (server.address() as AddressInfo).port,
    cut,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        cut();
      }),
  };
}

export async function freePort(): Promise<number> {
  const listener = await listen(createServer());
  await listener.close();
  return listener.port;
}

/** Signals a process, or a group when `pid` is negative. One that has gone already is no error. */
export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
