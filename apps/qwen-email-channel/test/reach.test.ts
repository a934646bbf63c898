import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { expect, it } from "vitest";
import { Reach } from "../src/host/guests/reach.ts";

it.each([
  ["src", undefined],
  [".mail-worktrees/thread", "it is private to the owner"],
  ["inner-workspace/.mail-worktrees/thread", "it is private to the owner"],
  [".qwen/worktrees/thread", "it is private to the owner"],
])("keeps operators' worktrees from a guest, whichever host made them: %s", (folder, why) => {
  const workspace = scratchDirectory();
  const file = join(workspace, folder, "a.txt");
  mkdirSync(join(workspace, folder), { recursive: true });
  writeFileSync(file, "work");
  expect(new Reach(workspace, []).whyClosed(file)).toBe(why);
});
