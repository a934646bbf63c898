import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { ADAPTER, EXTENSION } from "qwen-email-channel/paths";

const CHILD = join(import.meta.dirname, "child", "main.ts");
export const CHILD_FOLDER = "bench";

const tsup = (...args: string[]) => execFileSync("pnpm", ["exec", "tsup", ...args], { cwd: ADAPTER, encoding: "utf8" });

/** Builds the bundle into a folder of its own. A copy of `extension/dist` could be taken halfway through a build. */
export function privateBundle(): string {
  const extension = scratchDirectory();
  cpSync(EXTENSION, extension, { recursive: true, filter: (path) => basename(path) !== "dist" });
  tsup("--out-dir", join(extension, "dist"), "--sourcemap");
  // Node's reader of TypeScript would add 25 MiB to each contestant, and hide as much of its growth.
  tsup(CHILD, "--out-dir", join(extension, CHILD_FOLDER));
  return extension;
}
