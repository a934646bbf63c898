import { waitUntil } from "@mail/testkit";
import { expect, test } from "vitest";
import { redirectAfterConsent } from "../../../packages/account/test/oauth-server.ts";
import { prepare } from "./rig.ts";
import { prepareOAuth } from "./steps.ts";

test.for([
  { provider: "google", clientSecret: "$CLIENT_SECRET" },
  { provider: "microsoft", flow: "pkce" },
])("signs in to $provider through a loopback redirect", async (oauth) => {
  const rig = await prepareOAuth(oauth);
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
