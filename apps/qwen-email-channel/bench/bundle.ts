import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { scratchDirectory } from "@mail/testkit";

const APP = join(import.meta.dirname, "..");
export const CHILD_FOLDER = "bench";

const tsup = (...args: string[]) => execFileSync("pnpm", ["exec", "tsup", ...args], { cwd: APP, encoding: "utf8" });

/** Builds the bundle into a folder of its own. A copy of `extension/dist` could be taken halfway through a build. */
export function privateBundle(): string {
  const extension = scratchDirectory();
  cpSync(join(APP, "extension"), extension, { recursive: true, filter: (path) => basename(path) !== "dist" });
  tsup("--out-dir", join(extension, "dist"), "--sourcemap");
  // Node's reader of TypeScript would add 25 MiB to each contestant, and hide as much of its growth.
  tsup("bench/child/main.ts", "--out-dir", join(extension, CHILD_FOLDER));
  return extension;
}
