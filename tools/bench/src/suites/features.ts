// The channel's own share of each feature, with an agent that answers at once.
import { composeMail, replyTo } from "@mail/testkit";
import {
  answerTo,
  askForLines,
  earlierFilesRemark,
  numberedLine,
  patchesRemark,
  TYPED_REMARK,
  turnsRemark,
} from "../child/protocol.ts";
import { type Contestant, withChannel } from "../contestant.ts";
import {
  answerOf,
  ask,
  comeToRest,
  exchange,
  followUp,
  newTask,
  newTasks,
  nextTask,
  type OtherMails,
  type Question,
  repliesTo,
} from "../exchange.ts";
import { fill, LINE, MIB } from "../mails.ts";
import { count, medianBy, type Options, printTable, repeat, time } from "../report.ts";
import type { Servers } from "../servers.ts";

const FACTOR = 10;
const PATCH_BYTES = 5000;
const LINES_PER_KILOBYTE = 1000 / `${numberedLine(0)}\n`.length;

interface Timed extends OtherMails {
  readonly question: Question;
}

interface Feature {
  readonly name: string;
  readonly large: number;
  describe(size: string): string;
  prepare(size: number, servers: Servers, ours: Contestant): Promise<Timed>;
}

export const FEATURES: readonly Feature[] = [
  { name: "series", large: 100, describe: (size) => `A series of ${size} patches`, prepare: series },
  { name: "files", large: 16, describe: (size) => `A reply after ${size} attachments of 1 MiB`, prepare: files },
  {
    name: "conversations",
    large: 4096,
    describe: (size) => `A reply in the oldest of ${size} threads`,
    prepare: oldest,
  },
  { name: "quote", large: 1000, describe: (size) => `A line typed into a quote of ${size} kB`, prepare: quote },
];

export async function features(options: Options): Promise<void> {
  const rows = [];
  for (const feature of FEATURES.filter(({ name }) => options.wants(name))) {
    for (const size of [feature.large / FACTOR, feature.large].map(options.sized)) {
      const once = () => withChannel(options, "embedded", (servers, ours) => measure(feature, size, servers, ours));
      const run = medianBy(await repeat(options.repeats, once), ({ milliseconds }) => milliseconds);
      rows.push({
        Mail: feature.describe(count(size)),
        "Arrival to reply": time(run.milliseconds),
        CPU: time(run.cpuMilliseconds),
        "Start before it": time(run.startMilliseconds),
      });
    }
  }
  printTable("Series, earlier files, old threads and quotes", rows);
}

async function measure({ prepare }: Feature, size: number, servers: Servers, ours: Contestant) {
  const { question, ...others } = await prepare(size, servers, ours);
  // The restart shows what the saved state costs, and `/help` opens the connection to SMTP.
  await ours.ask({ call: "stop" });
  const start = await ours.ask({ call: "start", entry: servers.entry });
  await answerOf(servers, await ask({ from: question.sender, text: "/help" }, ["/cancel"]));
  await comeToRest();
  const before = await ours.ask({ call: "usage" });
  const { milliseconds } = await exchange(servers, [question], others);
  const after = await ours.ask({ call: "usage" });
  const cpuMilliseconds = after.cpuMilliseconds - before.cpuMilliseconds;
  return { milliseconds, cpuMilliseconds, startMilliseconds: start.elapsedMilliseconds };
}

function patchText(number: number): string {
  const added = fill(`+${LINE}`, PATCH_BYTES);
  const path = `notes/${number}.txt`;
  const hunk = `@@ -0,0 +1,${added.split("\n").length - 1} @@\n${added}`;
  return `Add a note.\n---\ndiff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n${hunk}`;
}

async function series(patches: number): Promise<Timed> {
  const { from, text } = nextTask();
  const cover = { from, subject: `[PATCH 0/${patches}] Add notes`, text };
  const question = await ask(cover, [answerTo(text), patchesRemark(patches)]);
  const inThread = { from, inReplyTo: question.messageId, references: question.messageId };
  const patch = (number: number) =>
    composeMail({ ...inThread, subject: `[PATCH ${number}/${patches}] Add a note`, text: patchText(number) });
  return { question, behind: await Promise.all(Array.from({ length: patches }, (_, index) => patch(index + 1))) };
}

async function files(attachments: number, servers: Servers): Promise<Timed> {
  let answer = await answerOf(servers, await newTask());
  for (let sent = 0; sent < attachments; sent++) answer = await answerOf(servers, await followUp(answer, [], MIB));
  return { question: await followUp(answer, [earlierFilesRemark(attachments * MIB)]) };
}

async function oldest(threads: number, servers: Servers, ours: Contestant): Promise<Timed> {
  const first = await answerOf(servers, await newTask());
  // As a backlog, since so many at once would be refused as busy.
  await ours.ask({ call: "stop" });
  const others = await newTasks(threads - 1);
  await servers.imap.deliver(others.map(({ raw }) => raw));
  await ours.ask({ call: "start", entry: servers.entry });
  await repliesTo(servers, others, 0);
  return { question: await followUp(first, [turnsRemark(1)]) };
}

async function quote(kilobytes: number, servers: Servers): Promise<Timed> {
  const lines = Math.ceil(kilobytes * LINES_PER_KILOBYTE);
  const task = { ...nextTask(), text: askForLines(lines) };
  const reply = replyTo(await answerOf(servers, await ask(task, [numberedLine(lines - 1)])));
  const [typed = ""] = nextTask().text.split("\n");
  // With its ">", the typed line can be told from ours only by comparing the two texts.
  const middle = numberedLine(Math.floor(lines / 2));
  const text = reply.text?.replace(middle, `${middle}\n> ${typed}`);
  return { question: await ask({ ...reply, text }, [answerTo(typed), TYPED_REMARK]) };
}
