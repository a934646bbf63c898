import { homedir } from "node:os";
import { join, sep } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import { readHostSettings } from "../settings-file.ts";

const rules = z.array(z.string().catch("")).catch([]);
const permissionsSchema = z.object({ deny: rules, ask: rules }).catch({ deny: [], ask: [] });

const READ_RULE = /^(?:Read|ReadFile|read_file)(?:\((.*)\))?$/;

/**
 * Whether the owner's own agent may not read a path, or must ask first. A guest can approve nothing, and must not get
 * further than that agent does.
 */
export function closedByOwner(workspace: string): (path: string) => boolean {
  const patterns = readHostSettings(workspace)
    .map(({ permissions }) => permissionsSchema.parse(permissions))
    .flatMap(({ deny, ask }) => [...deny, ...ask])
    .flatMap((rule) => {
      const match = READ_RULE.exec(rule.trim());
      return match ? [absolutePattern(match[1]?.trim() || "**", workspace)] : [];
    });
  const matches = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true, nocase: true },
  );
  return (path) => matches(withSlashes(path));
}

const withSlashes = (path: string) => path.replaceAll(sep, "/");

/** Qwen Code's prefixes: "//" is the file system's root, "~/" the home folder, and "/" or "./" the project. */
function absolutePattern(written: string, workspace: string): string {
  const pattern = withSlashes(written).replace(/(?<=.)\/$/, "");
  if (/^(?:\/\/)?[a-z]:\//i.test(pattern)) return pattern.replace(/^\/\//, "");
  if (pattern.startsWith("//")) return pattern.slice(1);
  if (pattern.startsWith("~/")) return below(homedir(), pattern.slice(2));
  // A bare name is closed at any depth, which errs on the safe side.
  return below(workspace, pattern.includes("/") ? pattern.replace(/^\.?\//, "") : `**/${pattern}`);
}

/** A folder's name may hold characters that mean something in a pattern. */
function below(folder: string, pattern: string): string {
  return `${withSlashes(join(folder, sep)).replace(/[*?()[\]{}!+@|]/g, "\\$&")}${pattern}`;
}
