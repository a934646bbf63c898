import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { composeMail, createSigner, type MailFields, scratchDirectory } from "@mail/testkit";
import { drainOurs } from "../drain.ts";
import { describeLoad, type Load, resized } from "../loads.ts";
import { LARGE_MAILS, MIB, SENDER_DOMAIN, taskFields } from "../mails.ts";
import { fail, medianOf, memory, type Options, printTable, time, timed } from "../report.ts";
import { packageCalls } from "./packages.ts";

const MANY_FILES = 1000;

export async function interfaces(options: Options): Promise<void> {
  if (options.wants("packages")) printTable("Packages (mime-normalize has the suite `mime`)", await packageCalls());
  if (options.wants("dkim")) printTable("Our own DKIM check, beside the provider's verdict", await dkim(options));
  if (options.wants("inspect")) printTable("`qwen-mail inspect --json`, with Node's start", await inspect(options));
}

async function dkim(options: Options) {
  const signer = createSigner(SENDER_DOMAIN);
  const small = { tasks: 300 };
  const large = { tasks: 12, attachmentBytes: 4 * MIB };
  const loads: Load[] = [
    { name: "verdict", ...small },
    { name: "dkim", ...small, signer },
    { name: "verdict-large", ...large },
    { name: "dkim-large", ...large, signer },
  ];
  const rows = [];
  for (const load of loads.map((full) => resized(full, options))) {
    const run = await drainOurs(load, options);
    rows.push({
      Load: describeLoad(load),
      Time: time(run.milliseconds),
      CPU: time(run.cpuMilliseconds),
      "Peak memory": memory(run.peakBytes),
    });
  }
  return rows;
}

async function inspect({ extension, repeats }: Options) {
  const inputs: [string, MailFields[]][] = [
    ["2 kB", [taskFields(0)]],
    [`${MANY_FILES} files of 2 kB`, Array.from({ length: MANY_FILES }, (_, number) => taskFields(number))],
  ];
  for (const [shape, enlarge] of Object.entries(LARGE_MAILS))
    inputs.push([`10 MB, ${shape}`, [enlarge(taskFields(0))]]);
  const rows = [];
  for (const [input, mails] of inputs) {
    const cwd = scratchDirectory();
    const files = mails.map((_, number) => `${number}.eml`);
    for (const [number, fields] of mails.entries()) {
      writeFileSync(join(cwd, `${number}.eml`), (await composeMail(fields)).raw);
    }
    const args = [join(extension, "dist", "qwen-mail.js"), "inspect", "--json", ...files];
    async function run(): Promise<void> {
      const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, maxBuffer: Infinity });
      const lines = stdout.split("\n");
      if (!files.every((_, number) => lines[number]?.includes(`task-${number}.`))) {
        fail(`qwen-mail inspect did not print each mail's text for: ${input}`);
      }
    }
    rows.push({ Input: input, Time: time(await medianOf(repeats, () => timed(run))) });
  }
  return rows;
}
