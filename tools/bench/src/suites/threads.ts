import type { HostProcess } from "@mail/testkit";
import { comeToRest, exchange, newTasks } from "../exchange.ts";
import { measureEach, pairingsOf, type Rig, residentBytesOf } from "../qwen.ts";
import { against, count, memory, type Options, printTable, time, timed } from "../report.ts";

const EARLY_THREADS = 200;
const THREADS = 1000;
const TASKS_AT_ONCE = 10;
const MAX_RECOVERY_MILLISECONDS = 5000;

/** The memory of all processes as threads add up, and then the time from a crash of the agent to the next answer. */
export async function threads(options: Options): Promise<void> {
  const [early, all] = [options.sized(EARLY_THREADS), options.sized(THREADS)];
  const results = await measureEach(pairingsOf(options, ["ours", "built-in"]), options, async (rig) => {
    const host = await rig.start();
    const startBytes = residentBytesOf(host);
    await addThreads(rig, early);
    const earlyBytes = residentBytesOf(host);
    await addThreads(rig, all - early);
    const lateBytes = residentBytesOf(host);
    const agentBytes = Math.max(...agentsOf(host).map(({ residentBytes }) => residentBytes));
    console.error(`After ${count(all)} threads: ${memory(lateBytes)}`);
    const recovery = await timeRecovery(rig, host).catch((error) => {
      // The built-in channel may never answer, and its memory is still worth showing.
      if (rig.channel === "ours") throw error;
      return Number.POSITIVE_INFINITY;
    });
    return { startBytes, earlyBytes, lateBytes, agentBytes, recovery };
  });
  const rows = results.map(({ channel, version, startBytes, earlyBytes, lateBytes, agentBytes, recovery }) => ({
    Channel: channel,
    "Qwen Code": version,
    "After one thread": memory(startBytes),
    [`After ${count(early)}`]: memory(earlyBytes),
    [`After ${count(all)}`]: memory(lateBytes),
    "Of that, the agent": memory(agentBytes),
    "From a crash to the next answer": Number.isFinite(recovery) ? time(recovery) : "no answer",
    Target: channel === "ours" ? against(time(MAX_RECOVERY_MILLISECONDS), recovery < MAX_RECOVERY_MILLISECONDS) : "",
  }));
  printTable("Many threads: the memory of all processes, and a crash of the agent", rows);
}

async function addThreads({ servers, model }: Rig, total: number): Promise<void> {
  for (let done = 0; done < total; done += TASKS_AT_ONCE) {
    await exchange(servers, await newTasks(Math.min(TASKS_AT_ONCE, total - done)));
    // Each request holds a whole system prompt.
    model.requests.length = 0;
    model.sideRequests.length = 0;
  }
  await comeToRest();
}

/** The agent, and the process that launched it. */
function agentsOf(host: HostProcess) {
  const agents = host.tree().filter(({ command }) => command.includes("--acp"));
  if (agents.length === 0) throw new Error("Qwen Code has no agent process");
  return agents;
}

async function timeRecovery({ servers }: Rig, host: HostProcess): Promise<number> {
  const task = await newTasks(1);
  const agents = agentsOf(host);
  return timed(async () => {
    for (const { pid } of agents) process.kill(pid, "SIGKILL");
    // A task that came any sooner might be given to the dying agent, and fail.
    await host.waitForOutput(/Bridge crashed/);
    await exchange(servers, task);
  });
}
