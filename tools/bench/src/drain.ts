import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { composeMail, parseReceived } from "@mail/testkit";
import { checkReplies, type Expected, type Verdict } from "./check.ts";
import { answerTo, type ContestantName, fileRemark, type Usage } from "./child/protocol.ts";
import { type Contestant, spawnContestant } from "./contestant.ts";
import type { Load } from "./loads.ts";
import { deliverJunk, fullState, taskFields } from "./mails.ts";
import { printProfile } from "./profile.ts";
import { fail, medianBy, type Options, repeat, time } from "./report.ts";
import { type Servers, startServers, using } from "./servers.ts";

const MAX_SMTP_CONNECTIONS = 4;
/** A contestant has stopped when it is silent for this long, and for a little more with each junk mail. */
const SILENCE_MILLISECONDS = 30_000;
const SILENCE_PER_JUNK_MILLISECONDS = 100;
const CHECK_MILLISECONDS = 20;

export interface Run extends Usage, Verdict {
  /** From `connect()` to the last accepted reply. */
  readonly milliseconds: number;
  readonly firstReplyMilliseconds: number;
  readonly firstStartMilliseconds: number;
  /** The peak before the backlog: the code, and one start. */
  readonly restingBytes: number;
  readonly smtpConnections: number;
  readonly smtpLogins: number;
}

/** Runs a load once, on servers and in a process of its own, and checks every reply. */
export async function drain(name: ContestantName, load: Load, options: Options): Promise<Run> {
  const { extension, profileDirectory } = options;
  const profilePath =
    name === "ours" && profileDirectory ? join(profileDirectory, `${load.name}.cpuprofile`) : undefined;
  const run = await using(startServers(load.roundTripMilliseconds), (servers) =>
    using(spawnContestant(name, extension, load.signer?.nodeOptions), async (contestant) => {
      const result = await measure(name, contestant, servers, load, profilePath);
      if (result.unanswered > 0) console.error(contestant.logTail());
      return result;
    }),
  );
  console.error(`${load.name}, ${name}: ${time(run.milliseconds)}`);
  for (const problem of problemsOf(name, run)) fail(`${load.name}, ${name}: ${problem}`);
  if (profilePath) printProfile(load.name, profilePath, extension);
  return run;
}

/** The run of median time, with the median of the peaks. */
export function medianRun(runs: readonly Run[]): Run {
  const { peakBytes } = medianBy(runs, (run) => run.peakBytes);
  return { ...medianBy(runs, (run) => run.milliseconds), peakBytes };
}

export async function drainOurs(load: Load, options: Options): Promise<Run> {
  return medianRun(await repeat(options.repeats, () => drain("ours", load, options)));
}

function problemsOf(name: ContestantName, { wrong, busy, unanswered, smtpConnections }: Run): string[] {
  const problems = wrong.length > 0 ? [`${wrong.length} wrong replies, first ${wrong[0]}`] : [];
  if (name === "built-in") return problems;
  if (busy > 0) problems.push(`${busy} tasks were refused as busy`);
  if (unanswered > 0) problems.push(`${unanswered} tasks got no reply`);
  if (smtpConnections > MAX_SMTP_CONNECTIONS) problems.push(`${smtpConnections} SMTP connections at once`);
  return problems;
}

async function measure(
  name: ContestantName,
  contestant: Contestant,
  servers: Servers,
  load: Load,
  profilePath: string | undefined,
): Promise<Run> {
  const { imap, smtp, entry } = servers;
  await deliverJunk(imap, load.old ?? 0);
  await buildIndex(servers);
  // A channel answers only mail that comes after its first start. This also loads what it imports lazily.
  const firstStart = await contestant.ask({ call: "start", entry });
  const resting = await contestant.ask({ call: "stop" });
  if (load.fullState && name !== "wire") fillState(contestant.home);
  const expected = await deliverBacklog(servers, load, name !== "wire");
  const earlierLogins = smtp.logins.length;

  const { startedAt } = await contestant.ask({ call: "start", entry, profile: profilePath !== undefined });
  const patience = SILENCE_MILLISECONDS + (load.junk ?? 0) * SILENCE_PER_JUNK_MILLISECONDS;
  const lastReplyAt = () => smtp.received.at(-1)?.at ?? startedAt;
  while (smtp.received.length < expected.length && Date.now() - lastReplyAt() < patience) {
    await sleep(CHECK_MILLISECONDS);
  }
  const usage = await contestant.ask({ call: "usage", profilePath });
  // After the stop, so that a reply too many is seen.
  await contestant.ask({ call: "stop" });
  return {
    ...usage,
    ...checkReplies(expected, await Promise.all(smtp.received.map(parseReceived))),
    milliseconds: lastReplyAt() - startedAt,
    firstReplyMilliseconds: (smtp.received[0]?.at ?? startedAt) - startedAt,
    firstStartMilliseconds: firstStart.elapsedMilliseconds,
    restingBytes: resting.peakBytes,
    smtpConnections: smtp.peakConnections,
    smtpLogins: smtp.logins.length - earlierLogins,
  };
}

/** A provider indexes mail as it arrives. Dovecot does so here for the first client, which must not be a contestant. */
const buildIndex = ({ imap }: Servers) => imap.flags();

export async function deliverBacklog(servers: Servers, load: Load, readsFiles: boolean): Promise<Expected[]> {
  const { tasks, junk = 0, attachmentBytes, signer } = load;
  await deliverJunk(servers.imap, junk);
  const expected: Expected[] = [];
  for (let number = 0; number < tasks; number++) {
    const fields = taskFields(number, attachmentBytes);
    const { raw, messageId } = await (signer?.compose ?? composeMail)(fields);
    await servers.imap.deliver(raw);
    const phrases = [answerTo(fields.text), ...(attachmentBytes && readsFiles ? [fileRemark(attachmentBytes)] : [])];
    expected.push({ messageId, sender: fields.from, phrases });
  }
  await buildIndex(servers);
  return expected;
}

function fillState(home: string): void {
  const file = readdirSync(home, { recursive: true, encoding: "utf8" }).find((name) => name.endsWith("state.json"));
  if (!file) throw new Error(`The first start left no state.json in ${home}`);
  const path = join(home, file);
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...fullState() }));
}
