// The bundled channel on a stub agent, in a process that can be killed. `ChannelProcess` gives the orders.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { StubBridge, type StubTurn } from "@mail/testkit";
import { crashAtPoint } from "./crash-points.ts";
import { breakDisk, type DiskFault, setClockBack, trueNow } from "./machine-faults.ts";

export type Order =
  | { readonly kind: "start"; readonly name: string; readonly entry: object }
  | { readonly kind: "crash"; readonly atPoint: number }
  | { readonly kind: "break-disk"; readonly code: DiskFault; readonly milliseconds: number }
  | { readonly kind: "set-clock-back"; readonly milliseconds: number }
  | { readonly kind: "stall"; readonly atRun: number };

export type Report = "ready" | "done" | "refused" | "stalled";

const [extension = "", runsFile = ""] = process.argv.slice(2);
const { plugin } = await import(pathToFileURL(join(extension, "dist", "mail.js")).href);
const report = (what: Report) => process.send?.(what);
const record = (id: string) => appendFileSync(runsFile, `${id} ${trueNow()}\n`, { flush: true });
let runsUntilStall = Number.POSITIVE_INFINITY;
let channel: { connect(): Promise<void>; disconnect(): Promise<void> } | undefined;

/** Like the real agent's, these outlive the process. */
class SavedSessions extends Set<string> {
  readonly #file = `${runsFile}.sessions`;

  override add(id: string): this {
    appendFileSync(this.#file, `${id}\n`);
    return this;
  }

  override has(id: string): boolean {
    return readFileSync(this.#file, "utf8").includes(id);
  }
}

/** A series is one file, which must have each of its patches once, in order. */
function isWholeSeries(text: string, id: string): boolean {
  const mbox = readFileSync(/saved to: (.*\.mbox)$/m.exec(text)?.[1] ?? "", "utf8");
  return mbox.match(/^PATCH \d of \w+/gm)?.join() === `PATCH 1 of ${id},PATCH 2 of ${id}`;
}

/** "TASK id" names a task. "WORK milliseconds", "ASK", "SEND file" and "SERIES" say what it does. */
async function answer({ text, askPermission }: StubTurn): Promise<string> {
  const id = /^TASK (\S+)/m.exec(text)?.[1] ?? "unnamed";
  // The turn of a late approval quotes the task and its tool call.
  record(text.includes(`touch ${id}`) ? `${id}/late` : id);
  if (/^SERIES$/m.test(text) && !isWholeSeries(text, id)) record(`${id}/in-part`);
  if (--runsUntilStall === 0) await new Promise(() => report("stalled"));
  await sleep(Number(/^WORK (\d+)/m.exec(text)?.[1] ?? 0));
  if (/^ASK$/m.test(text)) {
    const call = { title: `touch ${id}`, rawInput: { command: `touch ${id}` }, _meta: { toolName: "shell" } };
    const { outcome } = await askPermission(call);
    if (outcome.outcome === "selected" && outcome.optionId === "proceed_once") record(`${id}/tool`);
  }
  const file = /^SEND (\S+)/m.exec(text)?.[1];
  return file ? `Done ${id}\n\n[FILE: ${file}]` : `Done ${id}`;
}

async function obey(order: Order): Promise<void> {
  if (order.kind === "crash") await crashAtPoint(order.atPoint);
  else if (order.kind === "stall") runsUntilStall = order.atRun;
  else if (order.kind === "break-disk") breakDisk(order.code, order.milliseconds);
  else if (order.kind === "set-clock-back") setClockBack(order.milliseconds);
  else {
    channel = plugin.createChannel(order.name, order.entry, new StubBridge(answer, new SavedSessions()));
    await channel?.connect();
  }
}

process.on("message", (order: Order) =>
  obey(order).then(
    () => report("done"),
    (error) => process.stderr.write(`${error.message}\n`, () => report("refused")),
  ),
);
process.on("SIGTERM", async () => {
  await channel?.disconnect();
  process.exit(0);
});
process.on("disconnect", () => process.exit(1));
report("ready");
