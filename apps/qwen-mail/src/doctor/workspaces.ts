import { messageOf } from "@mail/agent";
import { hasCommit, openRepository } from "@mail/git";
import { checkFolders } from "qwen-email-channel/settings/folders";
import type { Settings } from "qwen-email-channel/settings/parse";
import { type Check, failed, ok } from "../check.ts";

export async function checkWorkspaces(settings: Settings): Promise<Check[]> {
  try {
    checkFolders(settings);
  } catch (error) {
    return [failed("Workspace", messageOf(error), "Create the folder, or correct the setting.")];
  }
  const named = Object.entries(settings.workspaces).map(([name, folder]) => ({ check: `Workspace ${name}`, folder }));
  const checks: Check[] = [];
  for (const { check, folder } of [{ check: "Workspace", folder: settings.cwd }, ...named]) {
    checks.push(settings.isolation === "worktree" ? await checkRepository(check, folder) : ok(check, folder));
  }
  return [...checks, ok("qwen serve", `to run the channel there, use\n${serveCommand(settings)}`)];
}

async function checkRepository(check: string, folder: string): Promise<Check> {
  try {
    if (await hasCommit(await openRepository(folder))) return ok(check, `${folder}, with a branch for each thread`);
    return failed(check, `${folder} has no commit to branch from, so no task can run there`, "Make a first commit.");
  } catch (error) {
    return failed(check, messageOf(error), 'Make it a git checkout that you own, or set "isolation" to "none".');
  }
}

/** The daemon opens sessions only in the folders that it was told of. */
function serveCommand({ name, cwd, workspaces }: Settings): string {
  const folders = new Set([cwd, ...Object.values(workspaces)]);
  const words = ["qwen", "serve", "--channel", name, ...[...folders].flatMap((folder) => ["--workspace", folder])];
  return words.map(quotedForShell).join(" ");
}

function quotedForShell(word: string): string {
  if (/^[\w./:-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
