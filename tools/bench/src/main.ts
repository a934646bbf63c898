import { mkdtempSync } from "node:fs";
import { availableParallelism, cpus, loadavg, machine, tmpdir, totalmem, type } from "node:os";
import { join } from "node:path";
import { type HostVersion, hostVersions, imapKinds } from "@mail/testkit";
import { wholeNumber } from "@mail/testkit/arguments";
import { Argument, Command, Option } from "commander";
import { privateBundle } from "./bundle.ts";
import { CONTESTANTS, type ContestantName } from "./child/protocol.ts";
import { LOADS } from "./loads.ts";
import { carryOn, memory, type Options, time, timed } from "./report.ts";
import { backlog } from "./suites/backlog.ts";
import { FEATURES, features } from "./suites/features.ts";
import { HOST_LOADS, host } from "./suites/host.ts";
import { interfaces } from "./suites/interfaces.ts";
import { latency } from "./suites/latency.ts";
import { mime } from "./suites/mime.ts";
import { SCALE_LOADS, scale } from "./suites/scale.ts";
import { threads } from "./suites/threads.ts";
import { TURN_CASES, turns } from "./suites/turns.ts";
import { unproven } from "./suites/unproven.ts";

const loadNames = LOADS.map(({ name }) => name);
const SUITES = {
  threads: { run: threads, cases: [] },
  turns: { run: turns, cases: Object.keys(TURN_CASES) },
  unproven: { run: unproven, cases: [] },
  features: { run: features, cases: FEATURES.map(({ name }) => name) },
  backlog: { run: backlog, cases: loadNames },
  scale: { run: scale, cases: [...SCALE_LOADS.map(({ name }) => name), "first-start"] },
  host: { run: host, cases: HOST_LOADS.map(({ name }) => name) },
  latency: { run: latency, cases: ["host", "start", "cancel", "idle"] },
  interfaces: { run: interfaces, cases: ["packages", "dkim", "inspect"] },
  mime: { run: mime, cases: [] },
};
const caseList = Object.entries(SUITES).map(([name, { cases }]) => `  ${name.padEnd(12)}${cases.join(" ")}`);

const program = new Command("npm run bench --")
  .description("Prints Markdown tables. Exits with 1 if a reply is wrong, missing or refused as busy.")
  .addArgument(new Argument("[suites...]").choices([...Object.keys(SUITES), "all"]).default(["backlog"]))
  .option("--only <cases...>", "the cases to run")
  .addOption(new Option("--contestants <names...>", "who takes part").choices(CONTESTANTS).default(CONTESTANTS))
  .addOption(new Option("--hosts <versions...>", "of Qwen Code").choices(hostVersions).default(hostVersions))
  .option("--size <percent>", "of each load, for a quick look; the targets hold at 100", wholeNumber, 100)
  .option("--repeats <count>", "runs of each case; the median is shown", wholeNumber, 1)
  .option("--profile", "take a CPU profile of our channel on each backlog, which slows it")
  .addHelpText("after", `\nSuites and their cases:\n${caseList.join("\n")}`)
  .parse();
const named: string[] = program.processedArgs[0];
const suites = Object.entries(SUITES).filter(([name]) => named.includes(name) || named.includes("all"));
const { only, contestants, hosts, size, repeats, profile } = program.opts<{
  only?: string[];
  contestants: ContestantName[];
  hosts: HostVersion[];
  size: number;
  repeats: number;
  profile?: boolean;
}>();

const known: string[] = suites.flatMap(([, { cases }]) => cases);
const unknown = only?.find((name) => !known.includes(name));
if (unknown) program.error(`error: "${unknown}" is not a case of the chosen suites:\n${caseList.join("\n")}`);
if (!imapKinds.includes("dovecot")) program.error("error: the benchmark needs Dovecot 2.3 (dovecot-imapd)");

const options: Options = {
  extension: privateBundle(),
  contestants,
  hosts,
  repeats,
  profileDirectory: profile ? mkdtempSync(join(tmpdir(), "mail-profiles-")) : undefined,
  wants: (name) => only?.includes(name) ?? true,
  sized: (full) => Math.ceil((full * size) / 100),
};

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory(totalmem())}, ${type()} ${machine()}, ` +
    `Node ${process.version}. Load average before the run: ${loadavg()[0]?.toFixed(1)}. ` +
    `Runs of each case: ${repeats}. Size: ${size}%.`,
);
for (const [name, { run }] of suites) {
  const milliseconds = await timed(() => carryOn(name, () => run(options)));
  console.error(`The suite "${name}" took ${time(milliseconds)}`);
}
