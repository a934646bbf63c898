import { isAbsolute, relative, sep } from "node:path";

/** The names that lead from `folder` down to `path`. None for the folder itself, and undefined when it lies elsewhere. */
export function namesBelow(folder: string, path: string): string[] | undefined {
  const route = relative(folder, path);
  const names = route.split(sep).filter(Boolean);
  return isAbsolute(route) || names[0] === ".." ? undefined : names;
}
