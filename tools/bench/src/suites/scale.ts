import { drainOurs } from "../drain.ts";
import { chosenLoads, describeLoad, LOADS, type Load } from "../loads.ts";
import { count, memory, type Options, printTable, time } from "../report.ts";

const FACTOR = 10;
const FOLDER_SIZES = [100, 100_000];

export const SCALE_LOADS: readonly Load[] = [...LOADS, { name: "junk", tasks: 1, junk: 5000 }];

function enlarged(load: Load): Load {
  const name = `${load.name}-x${FACTOR}`;
  return load.junk ? { ...load, name, junk: load.junk * FACTOR } : { ...load, name, tasks: load.tasks * FACTOR };
}

/** Whether our time per mail and our memory stay flat. */
export async function scale(options: Options): Promise<void> {
  const rows = [];
  for (const load of chosenLoads(SCALE_LOADS, options)) {
    const [usual, large] = [await perMail(load, options), await perMail(enlarged(load), options)];
    rows.push({
      Load: describeLoad(load),
      "Time per mail": time(usual.milliseconds),
      "Time at ten times": time(large.milliseconds),
      "Peak memory": memory(usual.peakBytes),
      "Memory at ten times": memory(large.peakBytes),
    });
  }
  printTable("Ten times the load", rows);
  if (options.wants("first-start")) await firstStart(options);
}

async function perMail(load: Load, options: Options) {
  const { milliseconds, peakBytes } = await drainOurs(load, options);
  return { milliseconds: milliseconds / (load.tasks + (load.junk ?? 0)), peakBytes };
}

async function firstStart(options: Options): Promise<void> {
  const rows = [];
  for (const old of FOLDER_SIZES.map(options.sized)) {
    const run = await drainOurs({ name: "first-start", tasks: 1, old }, options);
    rows.push({
      "Mails in the folder": count(old),
      "First start": time(run.firstStartMilliseconds),
      "Peak memory": memory(run.restingBytes),
    });
  }
  printTable("A first start", rows);
}
