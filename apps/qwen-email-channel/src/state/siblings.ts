import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Log, type State, stateSchema } from "@mail/agent";
import { readStateFile } from "@mail/state-file";
import type { UidLedger } from "@mail/uid-cursor";
import type { Settings } from "../settings/parse.ts";
import { channelsDirectory, mailboxId, stateDirectory } from "./location.ts";

export interface Sibling {
  readonly directory: string;
  /** Absent when the folder is this mailbox's by its name, but cannot be read. */
  readonly state?: State;
}

const entriesOf = (directory: string) => readdir(directory).catch(() => []);

/** This mailbox's other state folders: those of another `cwd` or another channel name. */
export async function findSiblings(settings: Settings): Promise<Sibling[]> {
  const own = stateDirectory(settings);
  const siblings: Sibling[] = [];
  for (const workspace of await entriesOf(channelsDirectory())) {
    for (const name of await entriesOf(join(channelsDirectory(), workspace))) {
      const directory = join(channelsDirectory(), workspace, name);
      if (!/^email-[0-9a-f]{64}$/.test(name) || directory === own) continue;
      const state = await readStateFile(directory, stateSchema).catch(() => null);
      const isSameMailbox = name === basename(own) || state?.mailbox === mailboxId(settings);
      if (isSameMailbox && state !== undefined) siblings.push({ directory, state: state ?? undefined });
    }
  }
  return siblings;
}

/** Counts what those folders have read as read, so that moving `cwd` away and back reruns nothing. */
export async function adoptSiblings(settings: Settings, ledger: Pick<UidLedger, "adopt">, log: Log): Promise<void> {
  for (const { directory, state } of await findSiblings(settings)) {
    if (!state) {
      throw new Error(`${directory} has followed this mailbox too, but its state cannot be read. Repair or delete it.`);
    }
    ledger.adopt(state);
    const unfinished = [state.pending, state.queued, state.holds, state.spool, state.outboundPending].flat().length;
    if (unfinished > 0) {
      log(`${directory} has ${unfinished} unfinished mails. They wait for its own cwd and channel name.`);
    }
  }
}
