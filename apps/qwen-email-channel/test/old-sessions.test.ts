import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { expect, it } from "vitest";
import { removeOldSessions } from "../src/host/guests/old-sessions.ts";

it("removes guests' least recently used sessions beyond the limit", async () => {
  const home = scratchDirectory();
  const chats = join(home, "projects", "shop", "chats");
  await removeOldSessions(home);
  mkdirSync(chats, { recursive: true });
  for (const [name, usedAt] of Object.entries({ a: 3000, b: 1000, c: 2000 })) {
    writeFileSync(join(chats, name), "12345");
    utimesSync(join(chats, name), usedAt, usedAt);
  }
  await removeOldSessions(home, 10);
  expect(readdirSync(chats).sort()).toEqual(["a", "c"]);
});
