import { drainOurs } from "../drain.ts";
import { describeLoad, LOADS, type Load, resized } from "../loads.ts";
import { memory, type Options, printTable, time } from "../report.ts";

const FACTOR = 10;

function enlarged(load: Load): Load {
  const name = `${load.name}-x${FACTOR}`;
  return load.junk ? { ...load, name, junk: load.junk * FACTOR } : { ...load, name, tasks: load.tasks * FACTOR };
}

/** Each case is a usual size, then a large one. */
const CASES: readonly (readonly [Load, Load])[] = [
  ...LOADS.map((load) => [load, enlarged(load)] as const),
  [
    { name: "junk", tasks: 1, junk: 5000 },
    { name: "junk-x10", tasks: 1, junk: 50_000 },
  ],
  [
    { name: "first-start", tasks: 1, old: 100 },
    { name: "first-start-x1000", tasks: 1, old: 100_000 },
  ],
];

/** Whether our time per mail and our memory stay flat. */
export async function scale(options: Options): Promise<void> {
  const rows = [];
  const loads = CASES.filter(([{ name }]) => options.wants(name)).flat();
  for (const load of loads.map((full) => resized(full, options))) {
    const run = await drainOurs(load, options);
    const mails = load.tasks + (load.junk ?? 0);
    rows.push({
      Load: describeLoad(load),
      "First start": time(run.firstStartMilliseconds),
      Time: time(run.milliseconds),
      "Time per mail": time(run.milliseconds / mails),
      "CPU per mail": time(run.cpuMilliseconds / mails),
      Syncs: run.syncs,
      "Peak memory": memory(run.peakBytes),
    });
  }
  printTable("Scale", rows);
}
