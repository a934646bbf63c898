import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { testCertificates } from "./certificates.ts";
import { type HostVersion, hostDirectory } from "./host-package.ts";
import { type HostProcess, spawnNode } from "./host-process.ts";
import { type Model, startModel } from "./model.ts";
import { LOOPBACK, removeDirectory, scratchDirectory } from "./support.ts";

type Section = Record<string, unknown>;

export interface HostSettings {
  /** settings.json's `channels`. A channel's `cwd` defaults to the workspace. */
  readonly channels?: Record<string, Section>;
  /** Further sections of settings.json, each merged key by key over the kit's. */
  readonly settings?: Record<string, Section>;
}

export interface HostOptions extends HostSettings {
  /** Default: "stable". */
  readonly version?: HostVersion;
  /** Default: one that echoes the prompt. */
  readonly model?: Pick<Model, "env">;
  readonly env?: NodeJS.ProcessEnv;
  /** A folder for `qwen extensions install`. */
  readonly extension?: string;
}

export interface StartOptions {
  readonly mode?: "start" | "serve";
  readonly name?: string;
  /** Further folders that `serve` is told of. */
  readonly workspaces?: readonly string[];
}

export interface Host {
  /** QWEN_HOME. */
  readonly home: string;
  readonly workspace: string;
  /** The whole environment of each process. */
  readonly env: NodeJS.ProcessEnv;
  /** Runs one `qwen` command to its end. */
  run(args: readonly string[]): Promise<{ code: number | null; output: string }>;
  /** Returns at once; await `ready()` for a connected channel. Defaults: "start", and the first channel. */
  start(options?: StartOptions): HostProcess & { ready(): Promise<void> };
  /** Replaces `channels`, `settings` or both. */
  writeSettings(changes: HostSettings): void;
  /** Kills what still runs, and removes the folders. */
  close(): Promise<void>;
}

const BASE_SETTINGS: Record<string, Section> = {
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false },
  security: { auth: { selectedType: "openai" } },
};

/** Shared between hosts, because most of a start goes into compiling. */
const COMPILE_CACHE = join(import.meta.dirname, "..", "node_modules", ".cache", "host");

const READY = { start: /is running\. Press Ctrl\+C/, serve: /\[Channel\] ".*" connected\./ };

function settingsFile({ channels = {}, settings = {} }: HostSettings, cwd: string): string {
  const sections = Object.entries(settings).map(([name, section]) => [name, { ...BASE_SETTINGS[name], ...section }]);
  const entries = Object.entries(channels).map(([name, channel]) => [name, { cwd, ...channel }]);
  const all = { ...BASE_SETTINGS, ...Object.fromEntries(sections), channels: Object.fromEntries(entries) };
  return JSON.stringify(all, null, 2);
}

export async function createHost(options: HostOptions = {}): Promise<Host> {
  const root = scratchDirectory();
  const home = join(root, "home", ".qwen");
  const workspace = join(root, "workspace");
  const temporary = join(root, "tmp");
  for (const directory of [home, workspace, temporary]) mkdirSync(directory, { recursive: true });
  const ownModel = options.model ? undefined : await startModel();
  const env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: dirname(home),
    QWEN_HOME: home,
    TMPDIR: temporary,
    LANG: "C.UTF-8",
    NO_COLOR: "1",
    NODE_COMPILE_CACHE: COMPILE_CACHE,
    NODE_EXTRA_CA_CERTS: (await testCertificates()).caFile,
    ...(options.model ?? ownModel)?.env,
    ...options.env,
  };
  // Stable's `qwen` launcher blocks on a child and passes no signal on, so we start what it would start.
  const entry = ["--expose-gc", join(hostDirectory(options.version ?? "stable"), "cli.js")];
  const processes: HostProcess[] = [];
  let current: HostSettings = options;

  function qwen(args: readonly string[]): HostProcess {
    const started = spawnNode([...entry, ...args], workspace, env);
    processes.push(started);
    return started;
  }

  const host: Host = {
    home,
    workspace,
    env,
    async run(args) {
      const { exited, output } = qwen(args);
      return { code: await exited, output: output() };
    },
    start({ mode = "start", name = Object.keys(current.channels ?? {})[0] ?? "", workspaces = [] } = {}) {
      const folders = workspaces.length > 0 ? [workspace, ...workspaces].flatMap((path) => ["--workspace", path]) : [];
      const serve = ["serve", "--hostname", LOOPBACK, "--port", "0", ...folders, "--channel"];
      const started = qwen([...(mode === "serve" ? serve : ["channel", "start"]), name]);
      return {
        ...started,
        async ready() {
          await started.waitForOutput(READY[mode]);
        },
      };
    },
    writeSettings(changes) {
      current = { ...current, ...changes };
      writeFileSync(join(home, "settings.json"), settingsFile(current, workspace));
    },
    async close() {
      await Promise.all(processes.map((started) => started.kill()));
      await ownModel?.close();
      removeDirectory(root);
    },
  };
  host.writeSettings({});
  if (options.extension) {
    const { code, output } = await host.run(["extensions", "install", resolve(options.extension), "--consent"]);
    if (code !== 0) {
      await host.close();
      throw new Error(`qwen extensions install failed:\n${output}`);
    }
  }
  return host;
}
