// What a person waits for, through the real Qwen Code.
import assert from "node:assert/strict";
import { scratchDirectory } from "@mail/testkit";
import { NO_SHELL_REMARK, turnsRemark } from "../child/protocol.ts";
import { exchange, followUp, newTask, newTasks, timeAtRest } from "../exchange.ts";
import { SENDERS, senderOf } from "../mails.ts";
import { measureEach, pairingsOf, type Rig, residentBytesOf } from "../qwen.ts";
import { against, count, medianBy, medianOf, memory, type Options, printTable, ratio, time, timed } from "../report.ts";
import { createRepository, filesInWorktrees, git } from "../repository.ts";

const SAMPLES = 3;
const EARLIER_TURNS = 50;
const MAX_RESUME_RATIO = 2;
const REPOSITORY_FILES = 20_000;
const MAX_WORKTREE_RATIO = 1.5;
const TASKS_AT_ONCE = 32;
const MODEL_MILLISECONDS = 1000;
const MAX_GUEST_MILLISECONDS = 5000;

export const TURN_CASES = { resume, worktree, burst, guest };

export async function turns(options: Options): Promise<void> {
  for (const [name, run] of Object.entries(TURN_CASES)) if (options.wants(name)) await run(options);
}

const samplesOf = ({ repeats }: Options) => SAMPLES * repeats;

function timeNewThread({ servers }: Rig, options: Options, ...task: Parameters<typeof newTask>): Promise<number> {
  return medianOf(samplesOf(options), async () => timeAtRest(servers, [await newTask(...task)]));
}

async function resume(options: Options): Promise<void> {
  const earlierTurns = options.sized(EARLIER_TURNS);
  const results = await measureEach(pairingsOf(options, ["ours"]), options, async (rig) => {
    const { servers } = rig;
    const host = await rig.start();
    let { replies } = await exchange(servers, await newTasks(samplesOf(options)));
    for (let turn = 1; turn < earlierTurns; turn++) {
      ({ replies } = await exchange(servers, await Promise.all(replies.map((reply) => followUp(reply, [])))));
    }
    // After a restart, every session is certainly closed.
    await host.stop();
    await rig.start();
    const fresh = await timeNewThread(rig, options);
    const times = [];
    for (const reply of replies)
      times.push(await timeAtRest(servers, [await followUp(reply, [turnsRemark(earlierTurns)])]));
    return { fresh, resumed: medianBy(times, Number) };
  });
  const rows = results.map(({ version, fresh, resumed }) => ({
    "Qwen Code": version,
    "New thread": time(fresh),
    [`Closed session of ${earlierTurns} turns`]: time(resumed),
    Ratio: ratio(resumed, fresh),
    Target: against(`${MAX_RESUME_RATIO}x`, resumed <= MAX_RESUME_RATIO * fresh),
  }));
  printTable("A reply in an old thread", rows);
}

async function worktree(options: Options): Promise<void> {
  const files = options.sized(REPOSITORY_FILES);
  const cwd = await createRepository(files);
  const results = await measureEach(pairingsOf(options, ["ours"]), options, async (rig) => {
    const host = await rig.start({ cwd });
    const plain = await timeNewThread(rig, options);
    await host.stop();
    await rig.start({ cwd, isolation: "worktree" });
    const earlier = (await filesInWorktrees(cwd)).length;
    const [gitTimes, turnTimes]: [number[], number[]] = [[], []];
    // In turns, so that the disk's state hits both alike.
    while (turnTimes.length < samplesOf(options)) {
      turnTimes.push(await timeAtRest(rig.servers, [await newTask()]));
      gitTimes.push(await timed(() => git(cwd, "worktree", "add", "--quiet", "--detach", scratchDirectory())));
    }
    const expected = Array(earlier + turnTimes.length + gitTimes.length).fill(files);
    assert.deepEqual(await filesInWorktrees(cwd), expected, "Each thread must get a whole worktree of its own");
    return { plain, add: medianBy(gitTimes, Number), first: medianBy(turnTimes, Number) };
  });
  const rows = results.map(({ version, plain, add, first }) => ({
    "Qwen Code": version,
    "`git worktree add`": time(add),
    "Plain turn": time(plain),
    "First turn in a worktree": time(first),
    "Ratio to their sum": ratio(first, add + plain),
    Target: against(`${MAX_WORKTREE_RATIO}x`, first <= MAX_WORKTREE_RATIO * (add + plain)),
  }));
  printTable(`A new worktree, in a repository of ${count(files)} files`, rows);
}

async function burst(options: Options): Promise<void> {
  const tasks = options.sized(TASKS_AT_ONCE);
  const pairings = pairingsOf(options, ["ours", "built-in"]);
  const results = await measureEach(pairings, { ...options, modelMilliseconds: MODEL_MILLISECONDS }, async (rig) => {
    await rig.start();
    return { last: await medianOf(samplesOf(options), async () => timeAtRest(rig.servers, await newTasks(tasks))) };
  });
  const rows = results.map(({ channel, version, last }) => {
    const peer = results.find((other) => other.channel === "built-in" && other.version === version);
    return {
      Channel: channel,
      "Qwen Code": version,
      "Until the last reply": time(last),
      Target: peer && channel === "ours" ? against("the built-in's", last <= peer.last) : "",
    };
  });
  printTable(`${tasks} tasks at once, with a model that takes ${time(MODEL_MILLISECONDS)}`, rows);
}

async function guest(options: Options): Promise<void> {
  const [operator, visitor] = [senderOf(0), "guest@example.org"];
  const results = await measureEach(pairingsOf(options, ["ours"]), options, async (rig) => {
    const host = await rig.start({ allowedUsers: [...SENDERS, visitor], operators: SENDERS });
    const operators = await timeNewThread(rig, options, operator);
    assert(
      rig.model.requests.every(({ tools }) => tools.includes("run_shell_command")),
      "An operator has a shell",
    );
    const bytesBefore = residentBytesOf(host);
    const first = await timeAtRest(rig.servers, [await newTask(visitor, [NO_SHELL_REMARK])]);
    const later = await timeNewThread(rig, options, visitor, [NO_SHELL_REMARK]);
    return { operators, first, later, addedBytes: residentBytesOf(host) - bytesBefore };
  });
  const rows = results.map(({ version, operators, first, later, addedBytes }) => ({
    "Qwen Code": version,
    "A guest's first turn": time(first),
    "Later ones": time(later),
    "An operator's": time(operators),
    "Added memory": memory(addedBytes),
    Target: against(time(MAX_GUEST_MILLISECONDS), first < MAX_GUEST_MILLISECONDS),
  }));
  printTable("Guests", rows);
}
