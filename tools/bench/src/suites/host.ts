import { type Host, parseReceived, waitUntil } from "@mail/testkit";
import { checkReplies } from "../check.ts";
import { peakBytesOf } from "../child/meters.ts";
import { ownSettings } from "../child/protocol.ts";
import { deliverBacklog } from "../drain.ts";
import { chosenLoads, describeLoad, type Load } from "../loads.ts";
import { MIB } from "../mails.ts";
import { withQwen } from "../qwen.ts";
import { fail, medianOf, memory, type Options, printTable } from "../report.ts";
import { type Servers, startServers, using } from "../servers.ts";

const DRAIN_TIMEOUT_MILLISECONDS = 180_000;

/** No more tasks than there are slots, because this agent is not instant. */
export const HOST_LOADS: readonly Load[] = [
  { name: "tasks", tasks: 30 },
  { name: "strangers", tasks: 1, junk: 500 },
  { name: "large", tasks: 12, attachmentBytes: 4 * MIB },
];

/** Peak memory as a user sees it: of the `qwen channel start` process, without the agent's. */
export async function host(options: Options): Promise<void> {
  const { extension, repeats } = options;
  const rows = [];
  for (const load of chosenLoads(HOST_LOADS, options)) {
    const ours = await medianOf(repeats, () => peakInHost(load, extension));
    const builtIn = await medianOf(repeats, () => peakInHost(load));
    rows.push({
      Load: describeLoad(load),
      "Our peak memory": memory(ours),
      "The built-in's": memory(builtIn),
    });
  }
  printTable("Through Qwen Code: peak memory", rows);
}

/** Without an extension, it is the built-in channel's. */
function peakInHost(load: Load, extension?: string): Promise<number> {
  return using(startServers(), (servers) => {
    const channels = { bench: { ...servers.entry, ...ownSettings(extension ? "ours" : "built-in") } };
    return withQwen({ version: "next", extension, channels }, (qwen) => drainIn(qwen, servers, load));
  });
}

async function drainIn(qwen: Host, servers: Servers, load: Load): Promise<number> {
  const firstStart = qwen.start();
  await firstStart.ready();
  await firstStart.stop();
  const expected = await deliverBacklog(servers, load, false);
  const { pid, output } = qwen.start();
  const { received } = servers.smtp;
  await waitUntil(() => received.length >= expected.length, DRAIN_TIMEOUT_MILLISECONDS, output);
  const peak = peakBytesOf(pid);
  const { wrong, busy } = checkReplies(expected, await Promise.all(received.map(parseReceived)));
  if (wrong.length + busy > 0) fail(`${load.name}: ${wrong[0] ?? "a mail was refused as busy"}`);
  return peak;
}
