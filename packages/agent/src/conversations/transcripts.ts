// What was written in each thread: to tell our words from the sender's in a quote, and to brief a fresh session.
// Nothing is guarded by these files, so they are not synced, and a failure to write one is only logged.
import { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { withoutLabel } from "@mail/thread-routes";
import type { Question } from "../host.ts";
import { type Log, messageOf, paragraphs, startOf } from "../text.ts";

const MIB = 1024 * 1024;
/** Past this size, a thread's oldest entries are dropped. */
const MAX_BYTES = 8 * MIB;
const MAX_TEXT_LENGTH = 2 * MIB;
/** A history file must not itself outgrow the model's context. */
const MAX_HISTORY_ENTRY_LENGTH = 20_000;
const MAX_GUESSED_MAILS = 5;
/** For a thread that has no conversation, such as one that only a notice went to. */
const ORPHAN_MILLISECONDS = 8 * 86_400_000;

export interface Entry {
  readonly from: "sender" | "us";
  readonly text: string;
  /** Of a mail of ours. */
  readonly messageId?: string;
  /** The chapter of the conversation that it belongs to. Absent for a mere notice. */
  readonly chapter?: string;
  /** Those that this mail of ours asked. */
  readonly questions?: readonly Question[];
}

function parseEntries(content: string): Entry[] {
  return content.split("\n").flatMap((line) => {
    try {
      return JSON.parse(line) as Entry;
    } catch {
      return [];
    }
  });
}

export class Transcripts {
  readonly #directory: string;
  readonly #log: Log;

  constructor(stateDirectory: string, log: Log) {
    this.#directory = join(stateDirectory, "transcripts");
    this.#log = log;
  }

  /** Synchronous, which keeps entries in order and costs less than three trips to the thread pool. */
  add(threadId: string, entry: Entry): void {
    const path = this.#pathOf(threadId);
    const saved = { ...entry, text: startOf(entry.text, MAX_TEXT_LENGTH) };
    try {
      const size = statSync(path, { throwIfNoEntry: false })?.size;
      if (size === undefined) mkdirSync(this.#directory, { recursive: true, mode: 0o700 });
      else if (size > MAX_BYTES) writeFileSync(path, readFileSync(path).subarray(-MAX_BYTES / 2));
      appendFileSync(path, `\n${JSON.stringify(saved)}`, { mode: 0o600 });
    } catch (error) {
      this.#log(`A thread's transcript could not be written: ${messageOf(error)}`);
    }
  }

  /** The newest of our mails that a reply names. A provider may have replaced our Message-IDs: then our latest few. */
  async answeredMails(threadId: string, idsOldestFirst: readonly string[]): Promise<Entry[]> {
    if (idsOldestFirst.length === 0) return [];
    const ids = idsOldestFirst.map(withoutLabel);
    const ours = (await this.#read(threadId)).filter(({ from }) => from === "us").reverse();
    const named = ours.find(({ messageId }) => messageId !== undefined && ids.includes(messageId));
    return named ? [named] : ours.slice(0, MAX_GUESSED_MAILS);
  }

  /** One chapter of a thread, as a text for the agent. */
  async history(threadId: string, chapter: string): Promise<string> {
    const entries = (await this.#read(threadId)).filter((entry) => entry.chapter === chapter);
    const texts = entries.map(({ from, text }) => {
      const shown = startOf(text, MAX_HISTORY_ENTRY_LENGTH);
      const cut = shown.length < text.length && `[${text.length - shown.length} more characters are left out.]`;
      return paragraphs(from === "sender" ? "## The sender wrote" : "## You wrote", shown, cut);
    });
    return paragraphs(...texts);
  }

  async removeOrphans(hasConversation: (threadId: string) => boolean): Promise<void> {
    for (const name of await readdir(this.#directory).catch(() => [])) {
      if (hasConversation(name.replace(/\.jsonl$/, ""))) continue;
      const path = join(this.#directory, name);
      if ((await stat(path)).mtimeMs + ORPHAN_MILLISECONDS < Date.now()) await rm(path);
    }
  }

  #read(threadId: string): Promise<Entry[]> {
    return readFile(this.#pathOf(threadId), "utf8").then(parseEntries, () => []);
  }

  #pathOf(threadId: string): string {
    return join(this.#directory, `${encodeURIComponent(threadId)}.jsonl`);
  }
}
