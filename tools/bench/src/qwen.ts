import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  createHost,
  type Host,
  type HostOptions,
  type HostProcess,
  type HostVersion,
  type ImapKind,
  type Model,
  type ModelRequest,
  startModel,
} from "@mail/testkit";
import { answerTo, ENDLESS, NO_SHELL_REMARK, ownSettings, turnsRemark } from "./child/protocol.ts";
import { exchange, newTasks } from "./exchange.ts";
import { carryOn, type Options } from "./report.ts";
import { type Servers, startServers, using } from "./servers.ts";

/** Beside a real agent, polling without pause would take a core from the built-in channel's own work. */
const BUILT_IN_POLL_MILLISECONDS = 50;

/** Says what the model was given, so that a reply shows whether the channel did its work. */
function describe({ prompt, messages, tools }: ModelRequest): string {
  const earlierTurns = messages.filter(({ role }) => role === "assistant").length;
  const remarks = [
    answerTo(prompt),
    turnsRemark(earlierTurns),
    !tools.includes("run_shell_command") && NO_SHELL_REMARK,
  ];
  return remarks.filter(Boolean).join("\n");
}

/** The real Qwen Code, not yet started, with a scripted model. */
export function withQwen<Result>(
  { modelMilliseconds = 0, ...options }: HostOptions & { readonly modelMilliseconds?: number },
  use: (qwen: Host, model: Model) => Promise<Result>,
): Promise<Result> {
  async function script(request: ModelRequest) {
    await (request.prompt.includes(ENDLESS) ? once(request.signal, "abort") : sleep(modelMilliseconds));
    return { text: describe(request) };
  }
  return using(startModel(script), (model) => using(createHost({ ...options, model }), (qwen) => use(qwen, model)));
}

/** A channel in a version of Qwen Code. */
export interface Pairing {
  readonly channel: "ours" | "built-in";
  readonly version: HostVersion;
}

/** Only the next version has a built-in channel. */
export function pairingsOf({ hosts, contestants }: Options, channels: readonly Pairing["channel"][]): Pairing[] {
  return channels
    .filter((channel) => contestants.includes(channel))
    .flatMap((channel) => hosts.map((version) => ({ channel, version })))
    .filter(({ channel, version }) => channel === "ours" || version === "next");
}

export interface Rig {
  readonly channel: Pairing["channel"];
  readonly servers: Servers;
  readonly model: Model;
  /** Runs `qwen channel start` with these further settings, and has it answer one task, which loads the agent's code. */
  start(settings?: Record<string, unknown>): Promise<HostProcess>;
}

export interface RigOptions {
  /** Default: "embedded", which announces mail at once. */
  readonly imap?: ImapKind;
  readonly modelMilliseconds?: number;
}

function withRig<Result>(
  { channel, version }: Pairing,
  { extension, imap = "embedded", modelMilliseconds }: RigOptions & Pick<Options, "extension">,
  use: (rig: Rig) => Promise<Result>,
): Promise<Result> {
  const hostOptions = { version, modelMilliseconds, extension: channel === "ours" ? extension : undefined };
  return using(startServers(0, imap), (servers) =>
    withQwen(hostOptions, (qwen, model) => {
      async function start(settings = {}): Promise<HostProcess> {
        const bench = { ...servers.entry, ...ownSettings(channel, BUILT_IN_POLL_MILLISECONDS), ...settings };
        qwen.writeSettings({ channels: { bench } });
        const started = qwen.start();
        await started.ready();
        await exchange(servers, await newTasks(1));
        return started;
      }
      return use({ channel, servers, model, start });
    }),
  );
}

/** Measures each pairing on fresh servers and a fresh Qwen Code. One that fails has no result. */
export async function measureEach<Result>(
  pairings: readonly Pairing[],
  options: RigOptions & Pick<Options, "extension">,
  measure: (rig: Rig) => Promise<Result>,
): Promise<(Pairing & Result)[]> {
  const results = [];
  for (const pairing of pairings) {
    const name = `${pairing.channel} on ${pairing.version}`;
    const result = await carryOn(name, () => withRig(pairing, options, measure));
    console.error(`${name}: ${JSON.stringify(result)}`);
    if (result) results.push({ ...pairing, ...result });
  }
  return results;
}

export const residentBytesOf = (host: HostProcess) =>
  host.tree().reduce((sum, { residentBytes }) => sum + residentBytes, 0);
