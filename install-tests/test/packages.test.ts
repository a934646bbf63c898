import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory, startImap, startSmtp, testCertificates } from "@mail/testkit";
import { expect, onTestFinished, test } from "vitest";
import { projectWith, ROOT, run } from "./support/shell.ts";

const packages = readdirSync(join(ROOT, "packages"))
  .map((name) => join(ROOT, "packages", name))
  .map((folder) => ({ folder, ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) }))
  .filter((manifest) => !manifest.private);

const tool = (name, ...args) => run(ROOT, join(ROOT, "node_modules", ".bin", name), args);

/** The variables that the examples read. */
async function startServers() {
  const servers = { IMAP: await startImap(), SMTP: await startSmtp() };
  const env = { PATH: process.env.PATH, NODE_EXTRA_CA_CERTS: (await testCertificates()).caFile };
  for (const [protocol, server] of Object.entries(servers)) {
    onTestFinished(() => server.close());
    for (const key of ["host", "port", "user", "password"]) env[`${protocol}_${key.toUpperCase()}`] = server[key];
  }
  return env;
}

async function pack({ folder }) {
  const tarball = join(scratchDirectory(), "package.tgz");
  await run(folder, "pnpm", ["pack", "--out", tarball]);
  return tarball;
}

/** The packages of ours that it needs, directly or not. They come from this checkout, and never from a registry. */
function needsOf({ dependencies = {} }) {
  const direct = packages.filter(({ name }) => name in dependencies);
  return [...new Set([...direct, ...direct.flatMap(needsOf)])];
}

test.for(packages)("$name packs, installs alone and runs its README's example", async (manifest) => {
  const tarball = await pack(manifest);
  await tool("publint", "--strict", tarball);
  await tool("attw", tarball, "--profile", "esm-only");

  const project = await projectWith(tarball, ...(await Promise.all(needsOf(manifest).map(pack))));
  const installed = join(project, "node_modules", manifest.name);
  expect(readdirSync(installed)).toEqual(expect.arrayContaining(["README.md", "LICENSE", "CHANGELOG.md"]));
  const countExports = `import("${manifest.name}").then((exported) => console.log(Object.keys(exported).length))`;
  expect(await run(project, process.execPath, ["--eval", countExports])).toMatch(/^[1-9]/);

  // The first example stands alone. Later ones may build on it.
  const [, example] = /^```js\n(.*?)^```$/ms.exec(readFileSync(join(installed, "README.md"), "utf8"));
  writeFileSync(join(project, "example.js"), example);
  const env = { ...(await startServers()), TMPDIR: scratchDirectory() };
  expect(await run(project, process.execPath, ["example.js"], env)).not.toBe("");
});
