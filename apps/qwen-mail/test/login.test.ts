import { waitUntil } from "@mail/testkit";
import { expect, test } from "vitest";
import { redirectAfterConsent, startOAuthServer } from "../../../packages/account/test/oauth-server.ts";
import { prepare } from "./rig.ts";

async function prepareOAuth(oauth, installed = false) {
  const server = await startOAuthServer();
  const xoauth2 = { accessToken: (token) => token.startsWith("access-") };
  const rig = await prepare({ installed, imap: xoauth2, smtp: xoauth2 });
  rig.configure({
    imapPassword: undefined,
    smtpPassword: undefined,
    oauth: { clientId: "app", ...oauth, ...server.endpoints },
  });
  return rig;
}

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

test("signs in to Google through a loopback redirect", async () => {
  const rig = await prepareOAuth({ provider: "google", clientSecret: "$CLIENT_SECRET" });
  const run = rig.start(["login"], { env: { CLIENT_SECRET: "right-secret" } });
  const [, url] = await waitUntil(() => /(https:\S+)\n/.exec(run.stdout));
  await fetch(redirectAfterConsent(url));
  expect(await run.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("Both servers accept") });
});

test("a channel with a password needs no sign-in", async () => {
  const rig = await prepare();
  rig.configure({ imapPassword: "$NOT_SET" });
  expect(await rig.run(["login"])).toMatchObject({ code: 1, stderr: expect.stringContaining('no "oauth" setting') });
});
