import { constants, existsSync } from "node:fs";
import { access, readFile, realpath, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { createFolder, writeFileAtomically } from "@mail/state-file";
import { applyEdits, modify } from "jsonc-parser";
import { BYTE_ORDER_MARK, parseOrExplain } from "qwen-email-channel/host/settings-file";
import type { RawEntry } from "./host-view.ts";

/** Sets one channel, and leaves the rest of the file as it is. */
export async function writeEntry(path: string, name: string, entry: RawEntry): Promise<void> {
  if (!existsSync(path)) {
    await createFolder(dirname(path));
    // Not renamed into place: the path may be a link whose target is yet to be made.
    return writeFile(path, withEntry("{}\n", path, name, entry), { mode: 0o600, flush: true });
  }
  const target = await realpath(path);
  await access(target, constants.W_OK);
  const bytes = await readFile(target);
  const text = bytes.toString();
  if (!bytes.equals(Buffer.from(text))) throw new Error(`${path} is not UTF-8, so it was left as it is.`);
  const { mode } = await stat(target);
  await writeFileAtomically(target, withEntry(text, path, name, entry), { mode });
}

export async function writePrivateFile(path: string, text: string): Promise<void> {
  await createFolder(dirname(path));
  await writeFileAtomically(path, text);
}

function withEntry(text: string, path: string, name: string, entry: RawEntry): string {
  parseOrExplain(text, path);
  const body = text.replace(BYTE_ORDER_MARK, "");
  const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? "  ";
  const edits = modify(body, ["channels", name], entry, {
    formattingOptions: { insertSpaces: !indent.includes("\t"), tabSize: indent.length },
    // At the end, it would come between the last value and the comment beside it.
    getInsertionIndex: () => 0,
  });
  const edited = applyEdits(body, edits);
  const { channels } = parseOrExplain(edited, path);
  if (JSON.stringify(channels?.[name]) !== JSON.stringify(entry)) {
    throw new Error(`${path} has "channels" or "${name}" twice, so it was left as it is. Remove one.`);
  }
  return text.slice(0, text.length - body.length) + edited;
}
