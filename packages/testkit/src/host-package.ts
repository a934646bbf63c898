import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export const hostVersions = ["stable", "next"] as const;
export type HostVersion = (typeof hostVersions)[number];

export function hostDirectory(version: HostVersion): string {
  return dirname(createRequire(import.meta.url).resolve(`qwen-${version}/package.json`));
}

export interface BuiltInPlugin {
  readonly channelType: string;
  createChannel(
    name: string,
    config: object,
    bridge: object,
    options?: object,
  ): { connect(): Promise<void>; disconnect(): void | Promise<void> };
}

/** The URL of the module that exports the next host's own email channel. Finding it reads much of the host. */
export async function findBuiltInEmailModule(): Promise<string> {
  const chunks = join(hostDirectory("next"), "chunks");
  for (const name of await readdir(chunks)) {
    const file = join(chunks, name);
    if (name.endsWith(".js") && (await readFile(file)).includes('channelType:"email"')) return pathToFileURL(file).href;
  }
  throw new Error(`No chunk in ${chunks} holds the built-in email plugin`);
}

/** The plugin object of that channel. */
export async function loadBuiltInEmailPlugin(url?: string): Promise<BuiltInPlugin> {
  const exported: Record<string, BuiltInPlugin | undefined> = await import(url ?? (await findBuiltInEmailModule()));
  const plugin = Object.values(exported).find((value) => value?.channelType === "email");
  if (!plugin) throw new Error("The module does not export the built-in email plugin");
  return plugin;
}
