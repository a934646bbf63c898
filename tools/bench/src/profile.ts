import { readFileSync } from "node:fs";
import type { Profiler, Runtime } from "node:inspector";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { printTable, time } from "./report.ts";

const ROWS = 20;

const sourceMapOf = (url: string) => new SourceMap(JSON.parse(readFileSync(`${fileURLToPath(url)}.map`, "utf8")));

/** Relative to `node_modules` or to the repository. */
function sourceAt(map: SourceMap | undefined, { lineNumber, columnNumber }: Runtime.CallFrame): string | undefined {
  const entry = map?.findEntry(lineNumber, columnNumber);
  if (!entry || !("originalSource" in entry)) return undefined;
  return entry.originalSource.replace(/^.*node_modules\/|^.*\/(?=packages\/|apps\/)/, "");
}

/** Time in Node's own code is charged to the function of the bundle that called it. */
export function printProfile(title: string, path: string, extension: string): void {
  const { nodes, samples = [], timeDeltas = [] }: Profiler.Profile = JSON.parse(readFileSync(path, "utf8"));
  const bundle = pathToFileURL(join(extension, "dist")).href;
  const urls = new Set(nodes.map(({ callFrame }) => callFrame.url).filter((url) => url.startsWith(bundle)));
  const maps = new Map([...urls].map((url) => [url, sourceMapOf(url)]));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const parents = new Map(nodes.flatMap((node) => (node.children ?? []).map((id) => [id, node])));

  function ownerOf(id: number): { source: string; name: string } {
    for (let node = byId.get(id); node; node = parents.get(node.id)) {
      const { callFrame } = node;
      const source = sourceAt(maps.get(callFrame.url), callFrame);
      if (source) return { source, name: callFrame.functionName || "(anonymous)" };
    }
    const { url, functionName = "" } = byId.get(id)?.callFrame ?? {};
    return { source: url || "runtime", name: functionName };
  }

  const all = samples
    .map((id, index) => ({ ...ownerOf(id), milliseconds: (timeDeltas[index] ?? 0) / 1000 }))
    .filter(({ source }) => source !== "node:inspector");
  const sum = (some: typeof all) => some.reduce((total, { milliseconds }) => total + milliseconds, 0);
  const total = sum(all);
  const top = (column: string, key: (sample: (typeof all)[number]) => string) =>
    [...Map.groupBy(all, key)]
      .map(([name, some]) => ({ name, spent: sum(some) }))
      .sort((a, b) => b.spent - a.spent)
      .slice(0, ROWS)
      .map(({ name, spent }) => ({
        [column]: name,
        Time: time(spent),
        Share: `${((100 * spent) / total).toFixed(1)}%`,
      }));
  const packages = top("Package", ({ source, name }) =>
    source === "runtime" ? name : (/^(?:packages\/|@[^/]+\/)?[^/:]+/.exec(source)?.[0] ?? source),
  );
  const functions = top("Function", ({ source, name }) => `${source} ${name}`);
  printTable(`Profile of ${title}, by package`, packages);
  printTable(`Profile of ${title}, by function (${path})`, functions);
}
