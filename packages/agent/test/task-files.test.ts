import { existsSync } from "node:fs";
import { scratchDirectory } from "@mail/testkit";
import { expect, it } from "vitest";
import { TaskFiles } from "../src/turns/task-files.ts";

it("leaves no file that arrives after its task has ended", async () => {
  const files = new TaskFiles(scratchDirectory());
  await files.remove();
  const path = files.putBack("earlier", "1.txt", Buffer.from("late"));
  await files.written();
  expect(existsSync(path)).toBe(false);
});
