import { writeFileSync } from "node:fs";
import { wholeNumber } from "@mail/testkit/arguments";
import { Command } from "commander";
import { runSoak } from "./soak.ts";

const KILLS_PER_PROGRESS_LINE = 50;

const options = new Command("soak")
  .description("Kills the bundled channel again and again under load, and checks that nothing ran twice or was lost")
  .option("--seed <number>", "decides the mail, the faults and where the kills are aimed", wholeNumber, 1)
  .option("--kills <number>", "how often to kill -9", wholeNumber, 100)
  .option("--mails <number>", "how many mails to send; confirmations come on top", wholeNumber, 1000)
  .option("--truncate-fetches", "use an IMAP server that answers a fetch for three mails at most")
  .option("--log <file>", "where to save the channel's log")
  .parse()
  .opts<{ seed: number; kills: number; mails: number; truncateFetches?: boolean; log?: string }>();

const startedAt = performance.now();
const seconds = () => Math.round((performance.now() - startedAt) / 1000);
const { counts, fates, violations, log } = await runSoak({
  ...options,
  onKill: (kills) => kills % KILLS_PER_PROGRESS_LINE === 0 && console.error(`${kills} kills in ${seconds()} s`),
});
if (options.log) writeFileSync(options.log, log);
console.table({ seed: options.seed, seconds: seconds(), ...counts });
console.table(fates);
console.log(violations.length === 0 ? "No violations" : `${violations.length} violations:\n${violations.join("\n")}`);
process.exitCode = violations.length === 0 ? 0 : 1;
