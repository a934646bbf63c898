import { cpSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { State } from "@mail/agent";
import {
  channelEntry,
  type ImapKind,
  scratchDirectory,
  startImap,
  startRelay,
  startSmtp,
  testCertificates,
} from "@mail/testkit";
import { EXTENSION } from "qwen-email-channel/paths";
import { ChannelProcess } from "./channel-process.ts";
import { REFUSED_FILE } from "./smtp-faults.ts";

const POLL_MILLISECONDS = 40;

export type Mode = "halt" | "notify";
export type Rig = Awaited<ReturnType<typeof openRig>>;

export interface RigOptions {
  readonly imapKind?: ImapKind;
  /** The IMAP server answers a fetch for this many mails at most. It must be the embedded one. */
  readonly messageLimit?: number;
  readonly allowedUsers: readonly string[];
  readonly sessionScope?: string;
  /** Changes the source of each file in the rig's copy of the bundle. */
  readonly mutate?: (source: string) => string;
}

/** Mail servers, a home, and a private copy of the bundle that runs in one child process after another. */
export async function openRig({ imapKind, messageLimit, allowedUsers, sessionScope, mutate }: RigOptions) {
  const root = scratchDirectory();
  const extension = join(root, "extension");
  const runsFile = join(root, "runs");
  cpSync(EXTENSION, extension, { recursive: true });
  if (mutate) {
    for (const file of globSync(join(extension, "dist", "*.js")))
      writeFileSync(file, mutate(readFileSync(file, "utf8")));
  }
  writeFileSync(runsFile, "");
  const [imap, smtp] = await Promise.all([startImap({ kind: imapKind, messageLimit }), startSmtp()]);
  const relays = await Promise.all([startRelay({ port: imap.port }), startRelay({ port: smtp.port })]);
  const entry = {
    ...channelEntry({ ...imap, port: relays[0].port }, { ...smtp, port: relays[1].port }, allowedUsers),
    cwd: scratchDirectory(),
    sessionScope,
    pollInterval: POLL_MILLISECONDS,
    maxTasksPerHour: 1_000_000,
  };
  writeFileSync(join(entry.cwd, REFUSED_FILE), "export {};");
  const stateFolders = join(root, "channels", "*", "email-*");
  const env = {
    HOME: root,
    QWEN_HOME: root,
    NODE_COMPILE_CACHE: join(root, "cache"),
    NODE_EXTRA_CA_CERTS: (await testCertificates()).caFile,
  };
  const lives: ChannelProcess[] = [];
  const spawn = () => new ChannelProcess(extension, runsFile, env);
  let spare = spawn();
  /** By workspace, in the order of their first starts. */
  const statePaths = new Map<string, string>();
  const started = new Set<ChannelProcess>();

  const rig = {
    imap,
    smtp,
    /** A pattern. */
    stateFolders,
    /** Where the next start works. Another one means another state folder. */
    cwd: entry.cwd,
    setImapDown: (isDown: boolean) => relays[0].refuse(isDown),
    isRunning: () => [...started].some(({ alive }) => alive),
    cutConnections() {
      for (const relay of relays) relay.cut();
    },
    /** A new process. Its successor loads meanwhile. */
    nextLife(): ChannelProcess {
      const life = spare;
      spare = spawn();
      lives.push(life);
      return life;
    },
    start(life: ChannelProcess, onInterrupted: Mode): Promise<string> {
      started.add(life);
      return life.order({ kind: "start", name: "agent-mail", entry: { ...entry, cwd: rig.cwd, onInterrupted } });
    },
    /** Starts as an operator would: after a halt, it empties the two arrays and tries again. */
    async startAndReconcile(life: ChannelProcess, mode: Mode): Promise<void> {
      let result = await rig.start(life, mode);
      if (result === "refused" && mode === "halt") {
        writeFileSync(rig.statePath(), JSON.stringify({ ...rig.state(), pending: [], outboundPending: [] }));
        result = await rig.start(life, mode);
      }
      if (result === "refused") throw new Error(`The channel did not start:\n${life.output}`);
    },
    /** Takes the baseline. Its clean stop also writes the compile cache, which a killed process never does. */
    async baseline(): Promise<void> {
      const life = rig.nextLife();
      await rig.startAndReconcile(life, "halt");
      if ((await life.end("SIGTERM")) !== 0) throw new Error(`The first start failed:\n${life.output}`);
    },
    statePath(): string {
      const isNew = (path: string) => ![...statePaths.values()].includes(path);
      const path = statePaths.get(rig.cwd) ?? globSync(join(stateFolders, "state.json")).find(isNew);
      if (!path) throw new Error(`No state under ${root}`);
      statePaths.set(rig.cwd, path);
      return path;
    },
    state: (): State => JSON.parse(readFileSync(rig.statePath(), "utf8")),
    /** The channel has read that many mails, and has nothing left to run or to send. */
    isIdle(delivered: number): boolean {
      const state = rig.state();
      return state.lastUid >= delivered && !hasWork(state);
    },
    log: () => lives.map(({ output }) => output).join(""),
    /** What the agent was given, in order, by its own record. */
    runs: () =>
      [...readFileSync(runsFile, "utf8").matchAll(/^(\S+) (\d+)$/gm)].map(([, id = "", at]) => ({
        id,
        at: Number(at),
      })),
    async close(): Promise<void> {
      await Promise.all([...lives, spare].map((life) => life.end("SIGKILL")));
      await Promise.all([...relays, imap, smtp].map((server) => server.close()));
    },
  };
  return rig;
}

export function hasWork({ queued, pending, spool, outboundPending, owed }: State): boolean {
  return [queued, pending, spool, outboundPending, owed].flat().length > 0;
}
