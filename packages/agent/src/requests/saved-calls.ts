import { readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { createFolder, writeFileAtomically } from "@mail/state-file";
import type { ToolCall } from "../host.ts";
import type { SoFar } from "../turns/activity.ts";

export interface SavedCall extends SoFar {
  readonly call: ToolCall;
  /** The text of the mail whose turn made the call. */
  readonly task: string;
  /** The thread that was asked. Release 0.1 did not save it. */
  readonly threadId?: string;
}

/** The tool calls that can still be approved, one file each: a call can be far too large for the state file. */
export class SavedCalls {
  readonly #directory: string;

  constructor(stateDirectory: string) {
    this.#directory = join(stateDirectory, "requests");
  }

  async save(id: string, saved: SavedCall): Promise<void> {
    await createFolder(this.#directory);
    await writeFileAtomically(this.#path(id), JSON.stringify(saved));
  }

  load(id: string): Promise<SavedCall | undefined> {
    return readFile(this.#path(id), "utf8")
      .then(JSON.parse)
      .catch(() => undefined);
  }

  /** A state folder of release 0.1 keeps the task's files here. */
  filesOf(id: string): string {
    return join(this.#directory, id);
  }

  async remove(id: string): Promise<void> {
    for (const path of [this.#path(id), this.filesOf(id)]) await rm(path, { recursive: true, force: true });
  }

  async removeOlderThan(milliseconds: number): Promise<void> {
    for (const name of await readdir(this.#directory).catch(() => [])) {
      const path = join(this.#directory, name);
      if ((await stat(path)).mtimeMs + milliseconds < Date.now()) await rm(path, { recursive: true });
    }
  }

  #path(id: string): string {
    return join(this.#directory, `${id}.json`);
  }
}
