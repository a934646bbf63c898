import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { scratchDirectory } from "@mail/testkit";
import { fill, LINE } from "./mails.ts";

const FILES_PER_FOLDER = 100;
const FILE_BYTES = 2000;
const IDENTITY = ["-c", "user.name=Ann", "-c", "user.email=ann@example.org"];

/** Without the user's own settings, which the channel's scratch home does not have either. */
export async function git(cwd: string, ...args: string[]): Promise<string> {
  const env = { PATH: process.env.PATH, HOME: cwd };
  return (await promisify(execFile)("git", [...IDENTITY, ...args], { cwd, env })).stdout;
}

/** One commit of files that all differ, packed as in a clone. */
export async function createRepository(files: number): Promise<string> {
  const root = scratchDirectory();
  for (let number = 0; number < files; number++) {
    const path = join(root, "src", String(Math.floor(number / FILES_PER_FOLDER)), `${number}.txt`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `File ${number}\n${fill(LINE, FILE_BYTES)}`);
  }
  await git(root, "init", "--quiet");
  await git(root, "add", ".");
  await git(root, "-c", "gc.auto=0", "-c", "maintenance.auto=false", "commit", "--quiet", "--message", "Begin");
  await git(root, "repack", "-adq");
  return root;
}

/** The number of the commit's files in each worktree, the main one first. */
export async function filesInWorktrees(root: string): Promise<number[]> {
  const list = await git(root, "worktree", "list", "--porcelain");
  return [...list.matchAll(/^worktree (.*)/gm)].map(([, path = ""]) => {
    const names = readdirSync(join(path, "src"), { recursive: true, encoding: "utf8" });
    return names.filter((name) => name.endsWith(".txt")).length;
  });
}
