// One contestant, driven over IPC. It loads nothing of the others, so its memory is its own.
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { loadBuiltInEmailPlugin } from "../../../../packages/testkit/src/host-package.ts";
import { InstantAgent } from "./instant-agent.ts";
import { countSyncs, cpuMilliseconds, peakBytes } from "./meters.ts";
import { type Channel, type Command, type ContestantName, type Entry, ownSettings, type Usage } from "./protocol.ts";

const [name, moduleUrl] = process.argv.slice(2) as [ContestantName, string];
/** What Qwen Code adds to each channel's entry. */
const HOST_DEFAULTS = { senderPolicy: "allowlist", sessionScope: "chat_thread", groupPolicy: "disabled", groups: {} };
const agent = new InstantAgent();

async function load(): Promise<(entry: Entry) => Channel> {
  if (name === "wire") return (await import("./wire.ts")).bareWire;
  const plugin = name === "ours" ? (await import(moduleUrl)).plugin : await loadBuiltInEmailPlugin(moduleUrl);
  return (entry) =>
    plugin.createChannel("bench", { ...HOST_DEFAULTS, ...entry, ...ownSettings(name) }, agent.newBridge());
}

const syncs = await countSyncs();
const loadingAt = performance.now();
const create = await load();
const loadMilliseconds = performance.now() - loadingAt;
const profiler = new Session();
let channel: Channel | undefined;
let start = { at: 0, cpu: 0, syncs: 0 };

function usage(): Usage {
  return {
    startedAt: start.at,
    elapsedMilliseconds: Date.now() - start.at,
    cpuMilliseconds: cpuMilliseconds() - start.cpu,
    syncs: syncs() - start.syncs,
    loadMilliseconds,
    prompts: agent.prompts,
    peakBytes: peakBytes(),
  };
}

async function obey(command: Command): Promise<Usage> {
  if (command.call === "start") {
    channel = create(command.entry);
    if (command.profile) {
      profiler.connect();
      await profiler.post("Profiler.enable");
      await profiler.post("Profiler.start");
    }
    agent.prompts = 0;
    start = { at: Date.now(), cpu: cpuMilliseconds(), syncs: syncs() };
    await channel.connect();
  } else if (command.call === "stop") {
    await channel?.disconnect();
    await channel?.waitForDisconnect?.();
  }
  const result = usage();
  if (command.call === "usage" && command.profilePath) {
    writeFileSync(command.profilePath, JSON.stringify((await profiler.post("Profiler.stop")).profile));
  }
  return result;
}

process.on("message", async (command: Command) => process.send?.(await obey(command)));
process.on("disconnect", () => process.exit());
process.send?.(usage());
