import type { ContestantName } from "../child/protocol.ts";
import { drain, medianRun, type Run } from "../drain.ts";
import { chosenLoads, describeLoad, LOADS } from "../loads.ts";
import { against, memory, type Options, printTable, time } from "../report.ts";

const METHOD = `
Each contestant has fresh servers and a fresh process. It starts once on the empty folder and stops; the backlog is
delivered; the time runs from the next \`connect()\` to the last accepted reply. The built-in channel polls without pause.
Its "busy" replies count as answers, and if it stops, its time ends at its last reply. Both flatter it, so such a
speed-up is a lower bound (≥). "Memory at rest" is the peak before the backlog; the built-in channel's includes the parts
of Qwen Code that it imports.`;

type Results = Partial<Record<ContestantName, Run>>;

/** Ours, the built-in channel and the bare wire, side by side. */
export async function backlog(options: Options): Promise<void> {
  const summary = [];
  const details = [];
  for (const load of chosenLoads(LOADS, options)) {
    const runs = new Map(options.contestants.map((name): [ContestantName, Run[]] => [name, []]));
    // In turns, so that a slow minute of the machine hits all alike.
    for (let round = 0; round < options.repeats; round++) {
      for (const [name, own] of runs) own.push(await drain(name, load, options));
    }
    const medians = [...runs].map(([name, own]) => [name, medianRun(own)] as const);
    summary.push({ Load: describeLoad(load), ...compare(Object.fromEntries(medians), load.target) });
    details.push(...medians.map(([name, run]) => ({ Load: load.name, Contestant: name, ...detail(run) })));
  }
  printTable("Backlog", summary);
  printTable("Backlog, in detail", details);
  if (summary.length > 0) console.log(METHOD);
}

function compare({ ours, "built-in": builtIn, wire }: Results, target: number): Record<string, string> {
  const bound = builtIn && builtIn.busy + builtIn.unanswered > 0 ? "≥ " : "";
  const speedUp = (run: Run, peer: Run) => `${bound}${(peer.milliseconds / run.milliseconds).toFixed(1)}x`;
  return {
    ...(builtIn && { "Built-in": time(builtIn.milliseconds) }),
    ...(ours && { Ours: time(ours.milliseconds) }),
    ...(wire && { "Bare wire": time(wire.milliseconds) }),
    ...(builtIn &&
      ours && {
        "Speed-up": speedUp(ours, builtIn),
        Target: against(`${target}x`, builtIn.milliseconds >= target * ours.milliseconds),
        "Our peak memory": memory(ours.peakBytes),
        "The built-in's": memory(builtIn.peakBytes),
      }),
  };
}

function detail(run: Run) {
  return {
    "First reply": time(run.firstReplyMilliseconds),
    CPU: time(run.cpuMilliseconds),
    "Memory at rest": memory(run.restingBytes),
    "Peak memory": memory(run.peakBytes),
    Syncs: run.syncs,
    "SMTP logins": run.smtpLogins,
    "Peak SMTP connections": run.smtpConnections,
    Busy: run.busy,
    Unanswered: run.unanswered,
    Wrong: run.wrong.length,
  };
}
