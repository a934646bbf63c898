// Fetches the pinned Node and pnpm through npm, so that a clone needs only Node 20 and npm.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const NODE = "node@24.20.0";
const APP = "qwen-email-channel";
/** It depends on the adapter, so its dependencies are all that the bundle needs. */
const COMMAND = "qwen-mail-command";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const extension = join(root, "apps", APP, "extension");

/** Shows a step's output only when it fails. */
function quietly(env, command, ...args) {
  const options = { cwd: root, env, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY };
  const { status, error, stdout, stderr } = spawnSync(command, args, options);
  if (error) throw error;
  if (status === 0) return stdout;
  console.error(`${stdout}${stderr}\nFailed: ${command} ${args.join(" ")}`);
  process.exit(status ?? 1);
}

/** Installs the dependencies and builds the extension. Returns an environment with the toolchain first on its PATH. */
export function installAndBuild({ testHosts }) {
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  console.error("Installing dependencies (the first time takes a minute)...");
  const npx = ["--yes", "--prefer-offline", "-p", NODE, "-p", packageManager];
  const path = quietly(process.env, "npx", ...npx, "-c", "node -p process.env.PATH").trim();
  const env = {
    ...process.env,
    PATH: [path, join(root, "node_modules", ".bin")].join(delimiter),
    TURBO_TELEMETRY_DISABLED: "1",
    // Or pnpm would complete a partial install before it runs a script.
    pnpm_config_verify_deps_before_run: "false",
  };
  const scope = testHosts ? [] : ["--filter", ".", "--filter-prod", `${COMMAND}...`];
  // With CI set, pnpm replaces a node_modules that npm made without asking.
  quietly({ ...env, CI: "true" }, "pnpm", "install", "--frozen-lockfile", ...scope);
  console.error("Building the extension...");
  quietly(env, "pnpm", "--filter", APP, "run", "build");
  return env;
}
