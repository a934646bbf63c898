import { setTimeout as sleep } from "node:timers/promises";
import { type ComposedMail, composeMail, type ImapKind, parseReceived, waitUntil } from "@mail/testkit";
import { checkReplies, type Expected } from "../check.ts";
import { answerTo, ENDLESS } from "../child/protocol.ts";
import { type Contestant, spawnContestant } from "../contestant.ts";
import { LARGE_MAILS, senderOf, taskFields } from "../mails.ts";
import { withQwen } from "../qwen.ts";
import { against, fail, medianBy, medianOf, memory, type Options, printTable, repeat, time, timed } from "../report.ts";
import { type Servers, startServers, using } from "../servers.ts";

/** Lets the channel fall back into IDLE, as it is when real mail arrives. */
const PAUSE_MILLISECONDS = 1000;
/** Long enough for one sweep. */
const IDLE_MILLISECONDS = 65_000;
const MAX_HOLD_UP_MILLISECONDS = 1000;
const REPLY_TIMEOUT_MILLISECONDS = 120_000;
const SAMPLES = 5;
const sender = senderOf(0);

export async function latency(options: Options): Promise<void> {
  if (options.wants("host")) {
    const rows = [await throughHost("embedded", options), await throughHost("dovecot", options)];
    printTable("Through Qwen Code: arrival to reply (Dovecot announces mail half a second late)", rows);
  }
  if (options.wants("start")) printTable("Start-up of the channel alone", [await startUp(options)]);
  if (options.wants("cancel")) printTable("/cancel in another thread of the same sender", await cancels(options));
  if (options.wants("idle")) printTable("Idle", [await withChannel(options, idle)]);
}

/** Delivers the mails together, and gives the time to the checked reply to the last one. */
async function replyTime({ imap, smtp }: Servers, mails: readonly ComposedMail[], phrase: string): Promise<number> {
  const expected: Expected = { messageId: mails.at(-1)?.messageId ?? "", sender, phrases: [phrase] };
  await sleep(PAUSE_MILLISECONDS);
  await imap.deliver(mails.map(({ raw }) => raw));
  const arrivedAt = Date.now();
  const header = `In-Reply-To: ${expected.messageId}`;
  const reply = await smtp.waitFor(({ raw }) => raw.includes(header), REPLY_TIMEOUT_MILLISECONDS);
  const { wrong, busy } = checkReplies([expected], [await parseReceived(reply)]);
  if (wrong.length + busy > 0) fail(wrong[0] ?? "A mail was refused as busy");
  return reply.at - arrivedAt;
}

function throughHost(kind: ImapKind, { extension, repeats }: Options) {
  async function measure(servers: Servers, start: () => Promise<void>) {
    const ask = async (text: string, phrase: string) =>
      replyTime(servers, [await composeMail({ ...taskFields(0), text })], phrase);
    const task = () => ask(taskFields(0).text, answerTo(taskFields(0).text));
    return {
      "IMAP server": kind,
      "`channel start`": time(await timed(start)),
      "First task": time(await task()),
      "Task in a new thread": time(await medianOf(SAMPLES * repeats, task)),
      "/help": time(await medianOf(SAMPLES * repeats, () => ask("/help", "/cancel"))),
    };
  }
  return using(startServers(0, kind), (servers) =>
    withQwen({ extension, channels: { bench: servers.entry } }, (qwen) => measure(servers, () => qwen.start().ready())),
  );
}

function withChannel<T>({ extension }: Options, use: (servers: Servers, ours: Contestant) => Promise<T>): Promise<T> {
  return using(startServers(), (servers) =>
    using(spawnContestant("ours", extension), async (ours) => {
      await ours.ask({ call: "start", entry: servers.entry });
      return use(servers, ours);
    }),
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
  const running = await composeMail({ from: sender, subject: "Endless", text: ENDLESS });
  await servers.imap.deliver(running.raw);
  await waitUntil(async () => (await ours.ask({ call: "usage" })).prompts > 0);
  const thread = { from: sender, subject: "Re: Endless", inReplyTo: running.messageId };
  const cancel = await composeMail({ ...thread, text: "/cancel" });
  const milliseconds = await replyTime(servers, [...ahead, cancel], "Cancelled");
  // A large mail that was turned away would have held nothing up.
  await waitUntil(async () => (await ours.ask({ call: "usage" })).prompts > ahead.length);
  return { milliseconds, peakBytes: (await ours.ask({ call: "usage" })).peakBytes };
}

async function cancels(options: Options) {
  async function measure(...ahead: ComposedMail[]) {
    const once = () => withChannel(options, (servers, ours) => cancelBehind(servers, ours, ahead));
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

async function idle(_servers: Servers, ours: Contestant) {
  await sleep(PAUSE_MILLISECONDS);
  const before = await ours.ask({ call: "usage" });
  await sleep(IDLE_MILLISECONDS);
  const after = await ours.ask({ call: "usage" });
  const cpu = after.cpuMilliseconds - before.cpuMilliseconds;
  return {
    Watched: time(IDLE_MILLISECONDS),
    CPU: time(cpu),
    "Of one core": `${((100 * cpu) / IDLE_MILLISECONDS).toFixed(2)}%`,
    Syncs: after.syncs - before.syncs,
  };
}
