import { fork } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findBuiltInEmailModule, type ImapKind, scratchDirectory, testCertificates } from "@mail/testkit";
import { CHILD_FOLDER } from "./bundle.ts";
import type { Command, ContestantName, Usage } from "./child/protocol.ts";
import type { Options } from "./report.ts";
import { type Servers, startServers, using } from "./servers.ts";

const LOG_TAIL_LENGTH = 2000;

export interface Contestant {
  /** QWEN_HOME. */
  readonly home: string;
  ask(command: Command): Promise<Usage>;
  logTail(): string;
  close(): Promise<void>;
}

/** A fresh process that has loaded its channel, and not yet started it. */
export async function spawnContestant(name: ContestantName, extension: string, nodeOptions = ""): Promise<Contestant> {
  const home = scratchDirectory();
  const logPath = join(home, "output.log");
  const log = openSync(logPath, "a");
  const { caFile } = await testCertificates();
  // Searched for here, so that the search does not count as the built-in channel's memory.
  const moduleUrl =
    name === "built-in" ? await findBuiltInEmailModule() : pathToFileURL(join(extension, "dist", "mail.js")).href;
  const child = fork(join(extension, CHILD_FOLDER, "main.js"), [name, moduleUrl], {
    cwd: home,
    env: {
      PATH: process.env.PATH,
      HOME: home,
      QWEN_HOME: home,
      NODE_EXTRA_CA_CERTS: caFile,
      NODE_OPTIONS: nodeOptions,
    },
    // As Qwen Code starts its own process.
    execArgv: ["--expose-gc"],
    stdio: ["ignore", log, log, "ipc"],
  });
  closeSync(log);
  const logTail = () => readFileSync(logPath, "utf8").slice(-LOG_TAIL_LENGTH);
  const exited = once(child, "exit");
  const died = exited.then(() => Promise.reject(new Error(`The process of "${name}" ended:\n${logTail()}`)));
  const answer = async (): Promise<Usage> => (await Promise.race([once(child, "message"), died]))[0];
  await answer();
  return {
    home,
    logTail,
    ask(command) {
      if (child.connected) child.send(command);
      return answer();
    },
    async close() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** Our channel, started on fresh servers, with the agent that answers at once. */
export function withChannel<Result>(
  { extension }: Options,
  kind: ImapKind,
  use: (servers: Servers, ours: Contestant) => Promise<Result>,
): Promise<Result> {
  return using(startServers(0, kind), (servers) =>
    using(spawnContestant("ours", extension), async (ours) => {
      await ours.ask({ call: "start", entry: servers.entry });
      return use(servers, ours);
    }),
  );
}
