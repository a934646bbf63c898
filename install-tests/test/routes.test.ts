import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import app from "../../apps/qwen-email-channel/package.json" with { type: "json" };
import command from "../../apps/qwen-mail/package.json" with { type: "json" };
import { serveGit } from "./support/git-server.ts";
import { freshClone, git, projectWith, run } from "./support/shell.ts";
import { newUser } from "./support/user.ts";

const FOLDER = "apps/qwen-email-channel/extension";
const ARCHIVE = `apps/qwen-email-channel/qwen-email-channel-${app.version}.tar.gz`;

let clone = "";
let printed = "";

beforeAll(async () => {
  clone = await freshClone();
  printed = await run(clone, "npm", ["run", "bundle"]);
});

async function expectOneMailRead(user) {
  expect(await user.qwenMail("status", "--json")).toMatch(/"lastUid": ?1\b/);
}

async function expectToWork(...source) {
  const user = await newUser();
  await user.install(...source);
  expect(await user.ask("Are you there?")).toMatch(/^Echo: .*Are you there\?/s);
  expect(await user.qwenMail("--version")).toContain(app.version);
  await expectOneMailRead(user);
  return user;
}

describe("npm run bundle", () => {
  test("says what to do next, fetches no test host, and leaves the tree clean", async () => {
    expect(printed).toContain(`qwen extensions install "$PWD/${FOLDER}"`);
    expect(printed).toContain(ARCHIVE);
    expect(readdirSync(join(clone, "node_modules", ".pnpm")).join()).not.toContain("@qwen-code+qwen-code");
    expect(await git(clone, "status", "--porcelain")).toBe("");
  });

  test("names no path of this machine, and gives notice of what is bundled", () => {
    const read = (...path) => readFileSync(join(clone, FOLDER, ...path), "utf8");
    const code = readdirSync(join(clone, FOLDER, "dist")).map((file) => read("dist", file));
    const notices = read("THIRD-PARTY-NOTICES.txt");
    expect([...code, notices].filter((text) => text.includes(clone))).toHaveLength(0);
    expect(read("LICENSE")).toContain("Apache License");

    const noticed = [...notices.matchAll(/^={80}\n(\S+)/gm)].map(([, name]) => name);
    const lazilyLoaded = ["mailauth", "markdown-it", "openid-client", "@agentclientprotocol/sdk"];
    const indirect = ["libmime", "iconv-lite"];
    const direct = Object.entries({ ...app.dependencies, ...command.dependencies })
      .filter(([, version]) => !version.startsWith("workspace:"))
      .map(([name]) => name);
    expect(noticed).toEqual(
      expect.arrayContaining(["imapflow", "nodemailer", ...direct, ...lazilyLoaded, ...indirect]),
    );
    for (const notBundled of ["smtp-server", "tsup"]) expect(noticed).not.toContain(notBundled);
  });

  test("the folder installs", () => expectToWork(join(clone, FOLDER)));

  test("the archive installs, and installing it again keeps the state and the command", async () => {
    const user = await expectToWork(join(clone, ARCHIVE));
    await user.extensions("uninstall", app.name);
    await user.extensions("install", join(clone, ARCHIVE), "--consent");
    await expectOneMailRead(user);
  });
});

test("npm builds the extension from a git URL", async () => {
  const project = await projectWith(`git+file://${clone}`);
  expect(await run(project, "node_modules/.bin/qwen-mail", ["--version"])).toContain(app.version);
  await expectToWork(join(project, "node_modules", "qwen-mail"));
});

test("the release branch installs, and brings the next version as an update", async () => {
  const main = await git(clone, "rev-parse", "HEAD");
  await run(clone, "npm", ["run", "release-branch"]);
  expect(await git(clone, "rev-parse", "HEAD", "main")).toBe(`${main}\n${main}`);
  expect(await git(clone, "status", "--porcelain")).toBe("");

  const project = await projectWith(`git+file://${clone}#release`);
  expect(await run(project, "node_modules/.bin/qwen-mail", ["--version"])).toContain(app.version);
  const server = await serveGit(clone);
  onTestFinished(server.close);
  const user = await expectToWork(server.url, "--ref", "release");

  writeFileSync(join(clone, ".changeset", "next.md"), `---\n"${app.name}": major\n---\n\nThe next release.\n`);
  await run(clone, "node_modules/.bin/changeset", ["version"]);
  await expect(run(clone, "node", ["scripts/release-branch.mjs"])).rejects.toThrow("uncommitted changes");
  await git(clone, "commit", "--all", "--message=Version");
  await run(clone, "npm", ["run", "release-branch"]);
  expect(await git(clone, "rev-list", "--count", "release")).toBe("2");

  await user.extensions("update", app.name);
  const next = JSON.parse(await git(clone, "show", "release:package.json")).version;
  expect(next).not.toBe(app.version);
  expect(await user.qwenMail("--version")).toContain(next);
});
