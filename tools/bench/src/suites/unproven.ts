import { waitUntil } from "@mail/testkit";
import { peakBytesOf } from "../child/meters.ts";
import { ENDLESS } from "../child/protocol.ts";
import { ask, beginEndlessTask, type Question, repliesTo, timeAtRest } from "../exchange.ts";
import { LARGE_MAILS, senderOf, taskFields } from "../mails.ts";
import { measureEach, pairingsOf, type Rig } from "../qwen.ts";
import { against, memory, type Options, printTable, ratio, time } from "../report.ts";

const MAILS = 10;
const MAX_MEMORY_RATIO = 2;
const MAX_CANCEL_MILLISECONDS = 3000;

/** What large HTML mails that anyone could have forged cost the channel's process, and another sender's `/cancel`. */
export async function unproven(options: Options): Promise<void> {
  const mails: Question[] = [];
  // Each names another sender, so that each is owed a notice, which shows that it was read.
  while (mails.length < options.sized(MAILS)) {
    mails.push(await ask({ ...LARGE_MAILS.HTML(taskFields(mails.length + 1)), verdict: false }, ["This task is held"]));
  }
  const results = await measureEach(pairingsOf(options, ["ours"]), { ...options, imap: "dovecot" }, async (rig) => {
    const host = await rig.start();
    const alone = await timeCancel(rig, []);
    const restingBytes = host.tree()[0]?.residentBytes ?? Number.NaN;
    const behind = await timeCancel(rig, mails);
    await repliesTo(rig.servers, mails, 0);
    return { alone, behind, restingBytes, peakBytes: peakBytesOf(host.pid) };
  });
  const rows = results.map(({ version, alone, behind, restingBytes, peakBytes }) => ({
    "Qwen Code": version,
    "Memory at rest": memory(restingBytes),
    Peak: memory(peakBytes),
    Ratio: ratio(peakBytes, restingBytes),
    "`/cancel` alone": time(alone),
    "Behind the mails": time(behind),
    Targets: [
      against(`${MAX_MEMORY_RATIO}x`, peakBytes < MAX_MEMORY_RATIO * restingBytes),
      against(time(MAX_CANCEL_MILLISECONDS), behind < MAX_CANCEL_MILLISECONDS),
    ].join(", "),
  }));
  printTable(`${mails.length} unproven HTML mails of 10 MB`, rows);
}

async function timeCancel({ servers, model }: Rig, ahead: readonly Question[]): Promise<number> {
  const cancel = await beginEndlessTask(servers, senderOf(0));
  await waitUntil(() => model.requests.some(({ prompt, signal }) => prompt.includes(ENDLESS) && !signal.aborted));
  return timeAtRest(servers, [cancel], { ahead });
}
