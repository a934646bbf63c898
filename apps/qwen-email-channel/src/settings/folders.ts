import { statSync } from "node:fs";
import type { Settings } from "./parse.ts";
import { SettingsError } from "./problems.ts";

/** Throws a `SettingsError` unless `cwd` and every workspace is a folder. Only a start needs them to be there. */
export function checkFolders({ name, cwd, workspaces }: Pick<Settings, "name" | "cwd" | "workspaces">): void {
  const named = Object.entries(workspaces).map(([workspace, path]) => ({ key: `workspaces.${workspace}`, path }));
  const problems = [{ key: "cwd", path: cwd }, ...named].flatMap(({ key, path }) => {
    const fault = faultOf(path);
    return fault ? `"${key}" is ${JSON.stringify(path)}, which ${fault}` : [];
  });
  if (problems.length > 0) throw new SettingsError(name, problems);
}

function faultOf(path: string): string | undefined {
  try {
    return statSync(path).isDirectory() ? undefined : "is not a folder";
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? "does not exist" : `cannot be opened (${code})`;
  }
}
