import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { openStateFile } from "../src/index.ts";

export const schema = z.looseObject({ version: z.literal(1, "was written by a newer release"), count: z.int() });

/** A folder that does not exist yet, two levels deep. */
export function newFolder() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "state-file-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return join(root, "channels", "email");
}

export async function openIn(directory, options = {}) {
  const file = await openStateFile({ directory, schema, initial: () => ({ version: 1, count: 0 }), ...options });
  onTestFinished(() => file.close());
  return file;
}

export function startOwner(args, wrapper = []) {
  const [command, ...rest] = [...wrapper, process.execPath, join(import.meta.dirname, "owner.ts"), ...args];
  const child = spawn(command, rest);
  const closed = once(child, "close");
  const owner = {
    said: Promise.race([once(child.stdout, "data").then((data) => String(data).trim()), closed.then(() => "died")]),
    async kill() {
      child.kill("SIGKILL");
      child.stdin.end();
      await closed;
    },
  };
  child.stdin.on("error", () => {});
  child.stderr.resume();
  onTestFinished(owner.kill);
  return owner;
}
