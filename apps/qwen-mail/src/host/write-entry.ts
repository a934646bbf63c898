import { randomUUID } from "node:crypto";
import { constants, existsSync } from "node:fs";
import { access, chmod, mkdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import type { RawEntry } from "./host-view.ts";
import { BYTE_ORDER_MARK, parseJsonc } from "./settings-json.ts";

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

/** Sets one channel, and leaves the rest of the file as it is. */
export async function writeEntry(path: string, name: string, entry: RawEntry): Promise<void> {
  if (!existsSync(path)) {
    await mkdir(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
    return writeFile(path, withEntry("{}\n", path, name, entry), { mode: PRIVATE_FILE, flush: true });
  }
  const target = await realpath(path);
  await access(target, constants.W_OK);
  const bytes = await readFile(target);
  const text = bytes.toString();
  if (!bytes.equals(Buffer.from(text))) throw new Error(`${path} is not UTF-8, so it was left as it is.`);
  await replaceFile(target, withEntry(text, path, name, entry), (await stat(target)).mode);
}

export async function writePrivateFile(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  await replaceFile(path, text, PRIVATE_FILE);
}

function withEntry(text: string, path: string, name: string, entry: RawEntry): string {
  parseJsonc(text, path);
  const body = text.replace(BYTE_ORDER_MARK, "");
  const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? "  ";
  const edits = modify(body, ["channels", name], entry, {
    formattingOptions: { insertSpaces: !indent.includes("\t"), tabSize: indent.length },
    // At the end, it would come between the last value and the comment beside it.
    getInsertionIndex: () => 0,
  });
  const edited = applyEdits(body, edits);
  const { channels } = parseJsonc(edited, path) as { channels: Record<string, unknown> };
  if (JSON.stringify(channels[name]) !== JSON.stringify(entry)) {
    throw new Error(`${path} has "channels" or "${name}" twice, so it was left as it is. Remove one.`);
  }
  return text.slice(0, text.length - body.length) + edited;
}

async function replaceFile(path: string, text: string, mode: number): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, text, { mode: PRIVATE_FILE, flag: "wx", flush: true });
    await chmod(draft, mode);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
