import { join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { branchName, openRepository } from "../src/index.ts";
import { makeCheckout, sh, write } from "./support.ts";

afterEach(() => vi.unstubAllEnvs());

test("finds the root and the way down from it", async () => {
  const root = makeCheckout({ "apps/wéb/a": "" });
  expect(await openRepository(root)).toEqual({ root, prefix: "", commonDir: join(root, ".git") });
  expect(await openRepository(join(root, "apps/wéb"))).toEqual({
    root,
    prefix: "apps/wéb",
    commonDir: join(root, ".git"),
  });
});

test("names why a folder cannot be used", async () => {
  const folder = scratchDirectory();
  await expect(openRepository(folder)).rejects.toMatchObject({ name: "GitError", code: "no-repository" });
  await expect(openRepository(join(folder, "missing"))).rejects.toMatchObject({ code: "no-repository" });
  sh(folder, "git init -q --bare");
  await expect(openRepository(folder)).rejects.toMatchObject({ code: "bare" });
  vi.stubEnv("PATH", scratchDirectory());
  await expect(openRepository(folder)).rejects.toMatchObject({ code: "no-git" });
});

test.for([
  ["dubious-ownership", (git) => `GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec ${git} "$@"`],
  ["old-git", () => "echo git version 2.9.5"],
])("reports %s", async ([code, script]) => {
  const root = makeCheckout();
  const programs = scratchDirectory();
  write(programs, { git: `#!/bin/sh\n${script(sh(root, "command -v git"))}\n` });
  sh(programs, "chmod +x git");
  vi.stubEnv("PATH", programs);
  await expect(openRepository(root)).rejects.toMatchObject({ code });
});

test.for([
  ["Fix the Café's login!", "mail/fix-the-cafe-s-login-0123abcd"],
  ["--force $(id) ../x.lock", "mail/force-id-x-lock-0123abcd"],
  ["修复登录", "mail/task-0123abcd"],
])("names a branch for %s", ([subject, name]) => {
  expect(branchName(subject, "0123abcdef")).toBe(name);
});

test("any subject and id give a short, plain name", () => {
  const text = fc.string({ unit: "binary", maxLength: 200 });
  const property = fc.property(fc.oneof(text, fc.lorem({ maxCount: 30 })), text, (subject, id) => {
    expect(branchName(subject, id)).toMatch(/^mail\/[a-z\d][a-z\d-]{0,39}-[\w-]{8}$/);
  });
  fc.assert(property, { seed: 1 });
});
