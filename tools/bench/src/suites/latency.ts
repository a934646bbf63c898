import { setTimeout as sleep } from "node:timers/promises";
import { type ComposedMail, composeMail, type ImapKind, waitUntil } from "@mail/testkit";
import { type Contestant, spawnContestant, withChannel } from "../contestant.ts";
import { ask, beginEndlessTask, comeToRest, newTask, timeAtRest } from "../exchange.ts";
import { LARGE_MAILS, senderOf, taskFields } from "../mails.ts";
import { withQwen } from "../qwen.ts";
import { against, medianBy, medianOf, memory, type Options, printTable, repeat, time, timed } from "../report.ts";
import { type Servers, startServers, using } from "../servers.ts";

/** Long enough for one sweep. */
const IDLE_MILLISECONDS = 65_000;
const MAX_HOLD_UP_MILLISECONDS = 1000;
const SAMPLES = 5;
const sender = senderOf(0);

export async function latency(options: Options): Promise<void> {
  if (options.wants("host")) {
    const rows = [await throughHost("embedded", options), await throughHost("dovecot", options)];
    printTable("Through Qwen Code: arrival to reply (Dovecot announces mail half a second late)", rows);
  }
  if (options.wants("start")) printTable("Start-up of the channel alone", [await startUp(options)]);
  if (options.wants("cancel")) printTable("/cancel in another thread of the same sender", await cancels(options));
  if (options.wants("idle"))
    printTable("Idle", [
      await withChannel(options, "dovecot", (_servers, ours) => idle(ours, options.sized(IDLE_MILLISECONDS))),
    ]);
}

function throughHost(kind: ImapKind, { extension, repeats }: Options) {
  async function measure(servers: Servers, start: () => Promise<void>) {
    const task = async () => timeAtRest(servers, [await newTask(sender)]);
    const help = async () => timeAtRest(servers, [await ask({ from: sender, text: "/help" }, ["/cancel"])]);
    return {
      "IMAP server": kind,
      "`channel start`": time(await timed(start)),
      "First task": time(await task()),
      "Task in a new thread": time(await medianOf(SAMPLES * repeats, task)),
      "/help": time(await medianOf(SAMPLES * repeats, help)),
    };
  }
  return using(startServers(0, kind), (servers) =>
    withQwen({ extension, channels: { bench: servers.entry } }, (qwen) => measure(servers, () => qwen.start().ready())),
  );
}

async function startUp({ extension, repeats }: Options) {
  const runs = await repeat(SAMPLES * repeats, () =>
    using(startServers(), ({ entry }) =>
      using(spawnContestant("ours", extension), (ours) => ours.ask({ call: "start", entry })),
    ),
  );
  const run = medianBy(runs, ({ loadMilliseconds, elapsedMilliseconds }) => loadMilliseconds + elapsedMilliseconds);
  return {
    "Loading the bundle": time(run.loadMilliseconds),
    "First `connect()`": time(run.elapsedMilliseconds),
    "Peak memory": memory(run.peakBytes),
  };
}

async function cancelBehind(servers: Servers, ours: Contestant, ahead: readonly ComposedMail[]) {
  const cancel = await beginEndlessTask(servers, sender);
  await waitUntil(async () => (await ours.ask({ call: "usage" })).prompts > 0);
  const milliseconds = await timeAtRest(servers, [cancel], { ahead });
  // A large mail that was turned away would have held nothing up.
  await waitUntil(async () => (await ours.ask({ call: "usage" })).prompts > ahead.length);
  return { milliseconds, peakBytes: (await ours.ask({ call: "usage" })).peakBytes };
}

async function cancels(options: Options) {
  async function measure(...ahead: ComposedMail[]) {
    const once = () => withChannel(options, "dovecot", (servers, ours) => cancelBehind(servers, ours, ahead));
    return medianBy(await repeat(options.repeats, once), ({ milliseconds }) => milliseconds);
  }
  const alone = await measure();
  const rows: Record<string, string>[] = [
    { Behind: "nothing", "Arrival to reply": time(alone.milliseconds), "Peak memory": memory(alone.peakBytes) },
  ];
  for (const [shape, enlarge] of Object.entries(LARGE_MAILS)) {
    const { milliseconds, peakBytes } = await measure(await composeMail(enlarge(taskFields(0))));
    const holdUp = Math.max(0, milliseconds - alone.milliseconds);
    rows.push({
      Behind: `10 MB, ${shape}`,
      "Arrival to reply": time(milliseconds),
      "Peak memory": memory(peakBytes),
      "Held up by": time(holdUp),
      Target: against(time(MAX_HOLD_UP_MILLISECONDS), holdUp <= MAX_HOLD_UP_MILLISECONDS),
    });
  }
  return rows;
}

async function idle(ours: Contestant, milliseconds: number) {
  await comeToRest();
  const before = await ours.ask({ call: "usage" });
  await sleep(milliseconds);
  const after = await ours.ask({ call: "usage" });
  const cpu = after.cpuMilliseconds - before.cpuMilliseconds;
  return {
    Watched: time(milliseconds),
    CPU: time(cpu),
    "Of one core": `${((100 * cpu) / milliseconds).toFixed(2)}%`,
    Syncs: after.syncs - before.syncs,
  };
}
