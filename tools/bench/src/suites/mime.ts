import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fail } from "../report.ts";

const SCRIPT = join(import.meta.dirname, "../../../../packages/mime-normalize/bench/run.ts");

export async function mime(): Promise<void> {
  console.log("\n## mime-normalize\n");
  const { status } = spawnSync(process.execPath, [SCRIPT], { stdio: "inherit" });
  if (status !== 0) fail("The benchmark of mime-normalize");
}
