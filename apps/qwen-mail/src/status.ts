import { emptyState, type HeldMail, type State, stateFrom, stateSchema } from "@mail/agent";
import { listUndelivered } from "@mail/durable-outbox";
import { readStateFile } from "@mail/state-file";
import { stateDirectory } from "qwen-email-channel/state/location";
import { findSiblings } from "qwen-email-channel/state/siblings";
import { describeBranch, readBranches } from "./branches.ts";
import { chooseChannel, settingsWithoutSecrets } from "./channel.ts";
import { print, printJson, printSection, type ReportOptions } from "./output.ts";
import { aboutMail, describeRecord, listUncertain, type Uncertain } from "./uncertain.ts";

const LATEST_SHOWN = 20;

const isoTime = (milliseconds: number) => new Date(milliseconds).toISOString();

export async function status(name: string | undefined, { json }: ReportOptions): Promise<void> {
  const report = await readStatus(name);
  if (json) printJson(report);
  else show(report);
}

/** Takes no lock, so it works while the channel runs. */
async function readStatus(name: string | undefined) {
  const settings = settingsWithoutSecrets(chooseChannel(name));
  const directory = stateDirectory(settings);
  const saved = await readStateFile(directory, stateSchema);
  const state = saved ?? emptyState();
  const undelivered = await listUndelivered(directory);
  return {
    channel: settings.name,
    address: settings.address,
    directory,
    cursor: saved ? { folder: settings.folder, uidValidity: saved.uidValidity, lastUid: saved.lastUid } : null,
    ...sortQueue(state),
    held: state.holds.map(({ ref, sender, heldAt }) => {
      const { uid, note } = ref as HeldMail;
      return { at: isoTime(heldAt), uid, ...aboutMail(note), sender };
    }),
    spooled: state.spool.length,
    uncertain: await listUncertain(directory, state),
    undelivered: undelivered.map(({ at, messageId, to, subject, outcome, reason, path }) => {
      return { at: isoTime(at), messageId, to, subject, outcome, reason, path };
    }),
    skipped: state.skipped,
    history: state.history,
    unattended: state.unattended.map(({ kind, label, thread: { sender, subject } }) => ({
      kind,
      label,
      sender,
      subject,
    })),
    branches: await readBranches(directory, settings),
    otherDirectories: (await findSiblings(settings)).map((sibling) => sibling.directory),
  };
}

/** Not all mail in the queue waits for the agent. */
function sortQueue({ queued: queue }: State) {
  const queued: Uncertain[] = [];
  const passedOver: Uncertain[] = [];
  const seriesParts: (Uncertain & { readonly number: number; readonly total: number })[] = [];
  for (const entry of queue) {
    const mail = { uid: entry.uid, ...aboutMail(entry.note) };
    const state = stateFrom(entry.note);
    if (entry.passedOver || state.stage === "passed-over") passedOver.push(mail);
    else if (state.stage === "gathering") {
      const { number, total, subject } = state.part;
      seriesParts.push({ ...mail, subject, number, total });
    } else queued.push(mail);
  }
  return { queued, passedOver, seriesParts };
}

function describeWork(work: string, { sender, subject }: Pick<Uncertain, "sender" | "subject">): string {
  return `${work}, in the thread of ${sender}: ${subject}`;
}

function printList<Item>(title: string, items: readonly Item[], describe: (item: Item) => string | string[]): void {
  const cut = items.length > LATEST_SHOWN ? ` (the latest ${LATEST_SHOWN} of ${items.length}; --json has all)` : "";
  printSection(`${title}${cut}`, items.slice(-LATEST_SHOWN).flatMap(describe));
}

function show(report: Awaited<ReturnType<typeof readStatus>>): void {
  const { cursor, queued, held, spooled, uncertain } = report;
  print(`Channel: ${report.channel} (${report.address})`, `State:   ${report.directory}`);
  if (cursor) {
    print(`Cursor:  ${cursor.folder} is read up to UID ${cursor.lastUid} (UIDVALIDITY ${cursor.uidValidity})`);
    print(`Waiting: ${queued.length} queued, ${held.length} held, ${spooled} replies spooled`);
  } else print(`It has not run here yet. Start it with \`qwen channel start ${report.channel}\`.`);
  printSection(
    "In progress, or uncertain if the channel has stopped (then run `qwen-mail reconcile`)",
    uncertain.map(describeRecord),
  );
  printList("Queued", queued, describeRecord);
  printList("Patches that wait for the rest of their series", report.seriesParts, describeRecord);
  printList(
    "Skipped by a new baseline, and never run (proven senders are asked to resend)",
    report.passedOver,
    describeRecord,
  );
  printList("Background work and jobs under way, or cut off if the channel has stopped", report.unattended, (work) =>
    describeWork(`The ${work.kind} "${work.label}"`, work),
  );
  printList("Held for /confirm", held, (hold) => `${hold.at}  ${describeRecord(hold)}`);
  printList("Replies that did not arrive, or may not have", report.undelivered, (mail) => [
    `${mail.at}  ${describeRecord({ ...mail, sender: mail.to })}`,
    `  ${mail.outcome}: ${mail.reason}`,
    `  ${mail.path}`,
  ]);
  printList("Mail that did not run", report.skipped, (mail) => `${mail.at}  ${describeRecord(mail)}: ${mail.reason}`);
  const interrupted = report.history.filter(({ work }) => !work);
  printList("Interrupted, and not repeated", interrupted, (record) => `${record.at}  ${describeRecord(record)}`);
  const fruitless = report.history.flatMap(({ at, work, ...thread }) =>
    work ? `${at}  ${describeWork(work, thread)}` : [],
  );
  printList("Background work and jobs that came to nothing", fruitless, (line) => line);
  printList("Branches", report.branches, describeBranch);
  printSection("This mailbox also has state under another cwd or channel name", report.otherDirectories);
}
