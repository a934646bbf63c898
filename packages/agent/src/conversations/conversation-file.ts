// One line of JSON for each change of a conversation, of which the last counts. Appending keeps a change as cheap with
// thousands of conversations as with one.
import { appendFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { GroupCommit, writeFileAtomically } from "@mail/state-file";
import { type Conversation, conversationSchema } from "./conversation.ts";

/** The file is rewritten once it has this many more lines than there are conversations. */
const MAX_STALE_LINES = 8192;

const pathIn = (directory: string) => join(directory, "conversations.jsonl");
/** Each line begins with its break, so that one that a crash tore does not take the next with it. */
const lineOf = (conversation: Conversation) => `\n${JSON.stringify(conversation)}`;

async function readLines(directory: string): Promise<string[]> {
  try {
    return (await readFile(pathIn(directory), "utf8")).split("\n");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw new Error(`${pathIn(directory)} cannot be read: ${(cause as Error).message}`, { cause });
  }
}

function parseLine(line: string): Conversation | undefined {
  try {
    return conversationSchema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

function latestOf(lines: readonly string[]): Conversation[] {
  const latest = new Map<string, Conversation>();
  for (const conversation of lines.map(parseLine)) {
    if (conversation) latest.set(conversation.key, conversation);
  }
  return [...latest.values()].sort((first, second) => first.usedAt - second.usedAt);
}

/** The conversations in a state folder, least recently used first. It needs no lock. */
export async function readConversations(directory: string): Promise<Conversation[]> {
  return latestOf(await readLines(directory));
}

export class ConversationFile {
  /** Least recently used first. After a change, call `changed`. */
  readonly conversations: Map<string, Conversation>;
  readonly #path: string;
  readonly #writes: GroupCommit;
  readonly #unwritten = new Set<string>();
  #lines: number;

  static async open(directory: string, onWriteError: (error: unknown) => void): Promise<ConversationFile> {
    return new ConversationFile(pathIn(directory), await readLines(directory), onWriteError);
  }

  private constructor(path: string, lines: readonly string[], onWriteError: (error: unknown) => void) {
    this.conversations = new Map(latestOf(lines).map((conversation) => [conversation.key, conversation]));
    this.#path = path;
    this.#lines = lines.length;
    this.#writes = new GroupCommit(() => this.#write(), onWriteError);
  }

  changed(key: string): void {
    this.#unwritten.add(key);
  }

  /** Resolves when every change is on disk. A failed write is retried. */
  commit(): Promise<void> {
    return this.#writes.commit();
  }

  close(): void {
    this.#writes.stop(new Error(`${this.#path} is closed`));
  }

  async #write(): Promise<void> {
    const keys = [...this.#unwritten];
    if (keys.length === 0) return;
    this.#unwritten.clear();
    try {
      // The first write also makes the file's entry in its folder durable.
      if (this.#lines === 0 || this.#lines > this.conversations.size + MAX_STALE_LINES) await this.#rewrite();
      else await this.#append(keys.flatMap((key) => this.conversations.get(key) ?? []));
    } catch (error) {
      for (const key of keys) this.#unwritten.add(key);
      throw error;
    }
  }

  async #append(changed: readonly Conversation[]): Promise<void> {
    await appendFile(this.#path, changed.map(lineOf).join(""), { mode: 0o600, flush: true });
    this.#lines += changed.length;
  }

  async #rewrite(): Promise<void> {
    const lines = [...this.conversations.values()].map(lineOf);
    await writeFileAtomically(this.#path, lines.join(""));
    this.#lines = lines.length;
  }
}
