import { multiselect } from "@clack/prompts";
import { emptyState, messageOf, type State, stateFrom, stateSchema } from "@mail/agent";
import { readHeaders, readThreading } from "@mail/mime-normalize";
import { screenSender } from "@mail/sender-policy";
import { openStateFile, readStateFile, StateFileError } from "@mail/state-file";
import { probeFolder } from "@mail/uid-cursor";
import { stateDirectory } from "qwen-email-channel/state/location";
import * as z from "zod";
import { type Channel, chooseChannel, openAccounts, settingsOf, settingsWithoutSecrets } from "./channel.ts";
import { print, printable, printJson, printSection, type ReportOptions, remark } from "./output.ts";
import { answer, hasTerminal } from "./prompts.ts";
import { describeRecord, listUncertain, type Uncertain } from "./uncertain.ts";

interface ReconcileOptions extends ReportOptions {
  readonly uid?: readonly string[];
  readonly messageId?: readonly string[];
  readonly all?: boolean;
}

interface Outcome {
  readonly settled: readonly Uncertain[];
  readonly remaining: readonly Uncertain[];
  /** Who gets a mail about a settled task at the next start. */
  readonly sendersToTell: readonly string[];
}

export async function reconcile(name: string | undefined, options: ReconcileOptions): Promise<void> {
  const channel = chooseChannel(name);
  const directory = stateDirectory(settingsWithoutSecrets(channel));
  if (!(await readStateFile(directory, stateSchema))) {
    throw new Error(
      `Channel "${channel.name}" has no state in ${directory}. \`qwen-mail status\` lists other folders.`,
    );
  }
  const outcome = await settle(channel, directory, options);
  if (options.json) return printJson({ directory, ...outcome });
  const describe = (record: Uncertain) => [describeRecord(record), ...(record.path ? [`  ${record.path}`] : [])];
  print(`State: ${directory}`);
  printSection("Settled, and never repeated", outcome.settled.map(describeRecord));
  for (const sender of outcome.sendersToTell) {
    print(`At the next start, ${sender} is told by mail that their task was interrupted.`);
  }
  printSection(
    "Uncertain: the task may have run, or the reply may have been sent",
    outcome.remaining.flatMap(describe),
  );
  print(
    "",
    outcome.remaining.length > 0
      ? "Check their side effects, then settle them with --uid, --message-id or --all."
      : `Nothing is uncertain. Next: qwen channel start ${channel.name}`,
  );
}

async function settle(channel: Channel, directory: string, options: ReconcileOptions): Promise<Outcome> {
  const file = await lockState(directory);
  try {
    const state = stateSchema.parse(file.state);
    const records = await addFromMailbox(await listUncertain(directory, state), channel);
    const settled = await choose(records, options);
    const remaining = records.filter((record) => !settled.includes(record));
    if (settled.length > 0) {
      // `claims` stays: the next start needs it to hold the mail that is queued behind an interrupted turn.
      file.state.pending = remaining.flatMap(({ uid }) => uid ?? []);
      file.state.outboundPending = remaining.flatMap(({ messageId }) => messageId ?? []);
      await file.commit();
    }
    return { settled, remaining, sendersToTell: sendersToTell(settled, state) };
  } finally {
    await file.close();
  }
}

/** The built-in channel saves no thread with a task, so there is nowhere to send a notice of one of its tasks. */
function sendersToTell(settled: readonly Uncertain[], { claims }: State): string[] {
  const notes = claims
    .filter((claim) => settled.some(({ uid }) => uid === claim.uid))
    .map(({ note }) => stateFrom(note));
  const untold = notes.filter(({ stage }) => stage !== "interrupted");
  return [...new Set(untold.flatMap(({ thread }) => thread?.sender ?? []))];
}

async function lockState(directory: string) {
  try {
    return await openStateFile({
      directory,
      // Our own schema would fill in defaults, and those would be written.
      schema: z.record(z.string(), z.unknown()),
      initial: emptyState,
      onWriteError: (error) => remark(`${error.message}. Trying again; Ctrl+C gives up.`),
    });
  } catch (cause) {
    if (!(cause instanceof StateFileError && cause.code === "STATE_LOCKED")) throw cause;
    const advice = "The channel is running, so its records may be work in progress. Stop it, and try again.";
    throw new Error(`${advice}\n${cause.message}`, { cause });
  }
}

/** The built-in channel saves no more than a task's UID. */
async function addFromMailbox(records: Uncertain[], channel: Channel): Promise<Uncertain[]> {
  const uids = records.flatMap(({ uid, sender }) => (uid && !sender ? uid : []));
  if (uids.length === 0) return records;
  try {
    const settings = settingsOf(channel);
    remark(`Looking up senders and subjects on ${settings.imap.host}…`);
    const { mails, uidValidity } = await probeFolder(openAccounts(settings).imap, { uids });
    return records.map((record) => {
      const mail = mails.find(({ uid }) => uid === record.uid && uidValidity === record.uidValidity);
      if (!mail || record.sender) return record;
      const headers = readHeaders(mail.header);
      return { ...record, sender: screenSender(headers, settings).sender, subject: readThreading(headers).subject };
    });
  } catch (error) {
    remark(`Some senders and subjects are unknown, as the mailbox cannot be read. ${messageOf(error)}`);
    return records;
  }
}

async function choose(records: Uncertain[], options: ReconcileOptions): Promise<Uncertain[]> {
  const { all, json, uid: uids = [], messageId: messageIds = [] } = options;
  if (all) return records;
  const keyOf = ({ uid, messageId }: Uncertain) => messageId ?? `UID ${uid}`;
  const named = [
    ...uids.map((uid) => `UID ${uid.trim()}`),
    ...messageIds.map((id) => id.trim().replace(/^<?(.*?)>?$/, "<$1>")),
  ];
  const unknown = named.filter((key) => !records.some((record) => keyOf(record) === key));
  if (unknown.length > 0) throw new Error(`No uncertain record is ${unknown.join(" or ")}. Nothing was changed.`);
  if (named.length > 0 || json || records.length === 0 || !hasTerminal()) {
    return records.filter((record) => named.includes(keyOf(record)));
  }
  return answer(
    multiselect({
      message: "These tasks may have run, and these replies may have been sent. Which have you checked?",
      options: records.map((record) => ({ value: record, label: printable(describeRecord(record)) })),
      required: false,
    }),
  );
}
