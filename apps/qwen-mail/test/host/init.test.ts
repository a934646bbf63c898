import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { NAME, prepare } from "../rig.ts";
import { onLoopback } from "../steps.ts";

test("init is enough for a conversation through qwen", async () => {
  const rig = await prepare({ installed: true, imap: { password: "$HOME pw" }, smtp: { password: "$HOME pw" } });
  const result = await rig.run([...onLoopback(rig), "--password-stdin"], { input: "$HOME pw\r\n" });
  expect(result.stdout).toMatch(/Next: qwen channel start agent-mail\n$/);
  expect(result.output + readFileSync(rig.settingsPath, "utf8")).not.toContain("$HOME pw");
  expect(statSync(rig.settings().channels[NAME].passwordFile).mode & 0o777).toBe(0o600);

  await rig.startChannel();
  const notice = await rig.ask("Count the files");
  await rig.reply(notice, "/confirm");
  await rig.smtp.waitFor(({ text }) => /^Echo: .*Count the files/s.test(text));
});
