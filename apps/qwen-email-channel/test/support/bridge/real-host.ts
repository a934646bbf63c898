import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createHost, scratchDirectory, waitUntil } from "@mail/testkit";
import { connectRemote } from "./remote.ts";
import { entryOf } from "./test-channel.ts";

const PLUGIN = pathToFileURL(join(import.meta.dirname, "plugin.ts")).href;

/** Node strips the types as it loads the source, so the extension needs no build. */
function writeExtension() {
  const folder = scratchDirectory();
  const manifest = { name: "probe", version: "1.0.0", channels: { probe: { entry: "entry.mjs" } } };
  writeFileSync(join(folder, "qwen-extension.json"), JSON.stringify(manifest));
  writeFileSync(join(folder, "entry.mjs"), `export * from ${JSON.stringify(PLUGIN)};`);
  return folder;
}

function killAgentsBelow(root) {
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" });
  const rows = table.split("\n").map((row) => row.trim().split(/\s+/));
  const tree = new Set([String(root)]);
  for (const member of tree) for (const [pid, parent] of rows) if (parent === member) tree.add(pid);
  for (const [pid, ...args] of rows) if (tree.has(pid) && args.includes("--acp")) process.kill(Number(pid), "SIGKILL");
}

/** The real `qwen` around a `BridgeChannel`. After `start`, `rig.host` is its host, with every member asynchronous. */
export async function createRealHost({ version, mode, model, settings }) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = { TEST_ENGINE_PORT: String(server.address().port) };
  const qwen = await createHost({ version, model, settings, env, extension: writeExtension() });
  const rig = {
    qwen,
    async start(entry = {}) {
      qwen.writeSettings({ channels: { probe: entryOf(entry) } });
      const engine = { log() {} };
      const connecting = once(server, "connection").then(([socket]) => connectRemote(socket, engine));
      rig.process = qwen.start({ mode });
      await rig.process.ready();
      rig.host = await connecting;
    },
    /** The next host writes its transcript some milliseconds behind, so a kill could take the latest answer with it. */
    transcriptHolds(text) {
      const transcripts = () => globSync(join(qwen.home, "projects", "*", "chats", "*.jsonl"));
      return waitUntil(() => transcripts().some((path) => readFileSync(path, "utf8").includes(text)));
    },
    killAgent: () => killAgentsBelow(rig.process.pid),
    async close() {
      await qwen.close();
      server.close();
    },
  };
  return rig;
}
