import { mkdtempSync } from "node:fs";
import { availableParallelism, cpus, loadavg, machine, tmpdir, totalmem, type } from "node:os";
import { join } from "node:path";
import { imapKinds } from "@mail/testkit";
import { wholeNumber } from "@mail/testkit/arguments";
import { Argument, Command, Option } from "commander";
import { privateBundle } from "./bundle.ts";
import { CONTESTANTS, type ContestantName } from "./child/protocol.ts";
import { LOADS } from "./loads.ts";
import { memory, type Options } from "./report.ts";
import { backlog } from "./suites/backlog.ts";
import { HOST_LOADS, host } from "./suites/host.ts";
import { interfaces } from "./suites/interfaces.ts";
import { latency } from "./suites/latency.ts";
import { mime } from "./suites/mime.ts";
import { scale } from "./suites/scale.ts";

const loadNames = LOADS.map(({ name }) => name);
const SUITES = {
  backlog: { run: backlog, cases: loadNames },
  scale: { run: scale, cases: [...loadNames, "junk", "first-start"] },
  host: { run: host, cases: HOST_LOADS.map(({ name }) => name) },
  latency: { run: latency, cases: ["host", "start", "cancel", "idle"] },
  interfaces: { run: interfaces, cases: ["packages", "dkim", "inspect"] },
  mime: { run: mime, cases: [] },
};
const caseList = Object.entries(SUITES).map(([name, { cases }]) => `  ${name.padEnd(12)}${cases.join(" ")}`);

const program = new Command("npm run bench --")
  .description("Prints Markdown tables. Exits with 1 if a reply is wrong, missing or refused as busy.")
  .addArgument(new Argument("[suites...]").choices(Object.keys(SUITES)).default(["backlog"]))
  .option("--only <cases...>", "the cases to run")
  .addOption(new Option("--contestants <names...>", "of the backlog suite").choices(CONTESTANTS).default(CONTESTANTS))
  .option("--repeats <count>", "runs of each case; the median is shown", wholeNumber, 1)
  .option("--profile", "take a CPU profile of our channel on each backlog, which slows it")
  .addHelpText("after", `\nSuites and their cases:\n${caseList.join("\n")}`)
  .parse();
const suites = (program.processedArgs[0] as (keyof typeof SUITES)[]).map((name) => SUITES[name]);
const { only, contestants, repeats, profile } = program.opts<{
  only?: string[];
  contestants: ContestantName[];
  repeats: number;
  profile?: boolean;
}>();

const known: string[] = suites.flatMap(({ cases }) => cases);
const unknown = only?.find((name) => !known.includes(name));
if (unknown) program.error(`error: "${unknown}" is not a case of the chosen suites:\n${caseList.join("\n")}`);
if (!imapKinds.includes("dovecot")) program.error("error: the benchmark needs Dovecot 2.3 (dovecot-imapd)");

const options: Options = {
  extension: privateBundle(),
  contestants,
  repeats,
  profileDirectory: profile ? mkdtempSync(join(tmpdir(), "mail-profiles-")) : undefined,
  wants: (name) => only?.includes(name) ?? true,
};

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory(totalmem())}, ${type()} ${machine()}, ` +
    `Node ${process.version}. Load average before the run: ${loadavg()[0]?.toFixed(1)}. Runs of each case: ${repeats}.`,
);
for (const { run } of suites) await run(options);
