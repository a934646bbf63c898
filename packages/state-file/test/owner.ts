// Run as a process: opens the folder, says how that went, and stays. With a step number it commits, and dies there.
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { z } from "zod";
import { openStateFile } from "../src/index.ts";

const [directory, fatalStep] = process.argv.slice(2);

try {
  const file = await openStateFile({ directory, schema: z.looseObject({}), initial: () => ({}) });
  if (fatalStep) {
    let step = 0;
    const handle = await fs.open(import.meta.filename);
    const prototype = Object.getPrototypeOf(handle);
    await handle.close();
    for (const [owner, name] of [
      [prototype, "writev"],
      [prototype, "sync"],
      [fs, "rename"],
    ]) {
      const original = owner[name];
      owner[name] = function (...args) {
        if (++step === Number(fatalStep)) process.kill(process.pid, "SIGKILL");
        return original.apply(this, args);
      };
    }
    syncBuiltinESMExports();
    file.state.count = 2;
    await file.commit();
  }
  console.log("owner");
  process.stdin.resume().on("end", () => file.close());
} catch (error) {
  console.log(error.code);
}
