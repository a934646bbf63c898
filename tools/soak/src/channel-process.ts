import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import type { Order, Report } from "./child.ts";

/** One life of the channel. It loads the bundle at once, and touches nothing until it is told to start. */
export class ChannelProcess {
  /** The exit code, or null after a kill. Resolves when the output has ended too. */
  readonly exited: Promise<number | null>;
  /** Resolves when the agent has stalled, as it was told to. */
  readonly stalled: Promise<unknown>;
  output = "";
  alive = true;
  readonly #child: ChildProcess;
  readonly #ready: Promise<unknown>;

  constructor(extension: string, runsFile: string, env: NodeJS.ProcessEnv) {
    const script = join(import.meta.dirname, "child.ts");
    this.#child = fork(script, [extension, runsFile], {
      env,
      execArgv: [],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#child.stderr?.setEncoding("utf8").on("data", (chunk) => {
      this.output += chunk;
    });
    this.exited = new Promise((resolve) =>
      this.#child.on("close", (code) => {
        this.alive = false;
        resolve(code);
      }),
    );
    this.#ready = Promise.race([this.#next("ready"), this.exited]);
    this.stalled = this.#next("stalled");
  }

  /** One order at a time. */
  async order(order: Order): Promise<Report | "dead"> {
    await this.#ready;
    const answer = this.#next("done", "refused");
    // A child that is killed just now cannot be written to, and `exited` says so.
    this.#child.send(order, () => {});
    return Promise.race([answer, this.exited.then(() => "dead" as const)]);
  }

  /** SIGTERM is a clean stop. */
  end(signal: "SIGKILL" | "SIGTERM"): Promise<number | null> {
    this.#child.kill(signal);
    return this.exited;
  }

  #next(...wanted: Report[]): Promise<Report> {
    return new Promise((resolve) => {
      const listener = (report: Report) => {
        if (!wanted.includes(report)) return;
        this.#child.off("message", listener);
        resolve(report);
      };
      this.#child.on("message", listener);
    });
  }
}
