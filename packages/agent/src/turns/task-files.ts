import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, extname, join, resolve } from "node:path";
import type { Attachment } from "@mail/mime-normalize";

export const attachmentsDirectory = (stateDirectory: string) => join(stateDirectory, "attachments");

export interface TaskFile extends Omit<Attachment, "content"> {
  readonly path: string;
}

async function writePrivately(path: string, content: Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(path, content, { mode: 0o600 });
}

/** One task's private folder. File names are generated: of the sender's name, only a plain extension reaches a path. */
export class TaskFiles {
  readonly folder = randomUUID();
  readonly #parent: string;
  readonly #files: TaskFile[] = [];
  /** Its own folder once that has a file, and those of earlier tasks in the thread. */
  readonly #directories = new Set<string>();
  readonly #writes: Promise<void>[] = [];
  #isRemoved = false;

  constructor(stateDirectory: string) {
    this.#parent = attachmentsDirectory(stateDirectory);
  }

  get all(): readonly TaskFile[] {
    return this.#files;
  }

  /** The file is written in the background; `written` reports a failure. */
  add({ content, ...described }: Attachment): TaskFile {
    const extension = /^\.[a-z\d]{1,12}$/i.exec(extname(described.name)) ?? "";
    const file = { ...described, path: this.putBack(this.folder, `${this.#files.length + 1}${extension}`, content) };
    this.#files.push(file);
    return file;
  }

  addText(name: string, text: string): TaskFile {
    return this.add({ name, mimeType: "text/plain", content: Buffer.from(text), image: false });
  }

  /** Writes a file under the path that an earlier task gave it, which is returned. */
  putBack(folder: string, fileName: string, content: Buffer): string {
    const path = join(this.#parent, folder, fileName);
    // A fetch may outlast a cancelled task, and nothing would remove its file.
    if (this.#isRemoved) return path;
    const write = writePrivately(path, content);
    write.catch(() => {});
    this.#writes.push(write);
    this.#directories.add(dirname(path));
    return path;
  }

  /** Moves back the folders that were set aside in `store`, and gives their paths. */
  async takeOver(store: string): Promise<string[]> {
    const names = await readdir(store).catch(() => []);
    for (const name of names) {
      await mkdir(this.#parent, { recursive: true, mode: 0o700 });
      await rename(join(store, name), join(this.#parent, name));
      this.#directories.add(join(this.#parent, name));
    }
    return names.map((name) => join(this.#parent, name));
  }

  holds(path: string): boolean {
    return this.#directories.has(dirname(resolve(path)));
  }

  async written(): Promise<void> {
    await Promise.all(this.#writes);
  }

  async remove(): Promise<void> {
    this.#isRemoved = true;
    await Promise.allSettled(this.#writes);
    for (const directory of this.#directories) await rm(directory, { recursive: true, force: true });
  }
}
