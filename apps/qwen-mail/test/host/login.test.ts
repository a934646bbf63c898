import { expect, test } from "vitest";
import { prepareOAuth } from "../steps.ts";

test("a sign-in by device code lets the real channel run on XOAUTH2", async () => {
  const rig = await prepareOAuth({ provider: "microsoft" }, true);
  expect((await rig.run(["doctor"], { env: { PATH: "" } })).stdout).toMatch(/FAILED +IMAP login.*qwen-mail login/s);
  const { code, output } = await rig.run(["login"]);
  expect(output).toMatch(/https:\/\/example.com\/device.*AB-CD/s);
  expect(output).not.toMatch(/(access|refresh)-\d/);
  expect(code).toBe(0);

  await rig.startChannel();
  expect((await rig.ask("Hello")).text).toMatch(/^Echo: .*Hello/s);
  expect([...rig.imap.logins, ...rig.smtp.logins].join()).toMatch(/^(access-\d+,?){4,}$/);
});
