import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { linkSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { beforeEach, expect, test } from "vitest";
import { collectFiles, MAX_FILES, MAX_TOTAL_BYTES } from "../src/index.ts";

let root = "";
const at = (path) => join(root, "work", path);

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "reply-content-"));
  put("report.txt", "report");
  put("../work-other/report.txt", "outside");
  put("state/state.json", "state");
  return () => rmSync(root, { recursive: true });
});

function put(path, content = "x") {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), content);
}

function collect(paths, rules = {}) {
  return collectFiles(paths.map((path) => `[FILE: ${path}]`).join("\n"), {
    workspace: at(""),
    forbidden: [at("state"), at("login.txt"), at("not-there")],
    holdsSecret: (bytes) => bytes.includes("hunter2"),
    ...rules,
  });
}

async function expectRefused(path, reason, rules = {}) {
  const { text, attachments } = await collect([path, "report.txt"], rules);
  expect(text.split("\n")).toEqual([expect.stringMatching(/^Not attached: /), "Attached: report.txt"]);
  expect(text).toContain(reason);
  expect(attachments.map(({ content }) => String(content))).toEqual(["report"]);
}

test("an answer with no marker comes back unchanged, and needs no workspace", async () => {
  const text = "Done.\r\n\r\n[a link](x) \n";
  expect(await collectFiles(text, undefined)).toEqual({ text, attachments: [] });
});

test("relative and absolute paths attach their exact bytes", async () => {
  const content = Buffer.of(0, 255, 13, 10);
  put("out/图 [1].png", content);
  put("empty", "");
  expect(await collect(["out/图 [1].png", at("empty")])).toEqual({
    text: "Attached: `图 [1].png`\nAttached: empty",
    attachments: [
      { name: "图 [1].png", path: "out/图 [1].png", content },
      { name: "empty", path: "empty", content: Buffer.alloc(0) },
    ],
  });
});

test("a file named twice is sent once, and files that share a name are told apart", async () => {
  put("b/Report.txt");
  const { text, attachments } = await collect(["report.txt", "./report.txt", at("report.txt"), "b/Report.txt"]);
  expect(attachments.map(({ name }) => name)).toEqual(["report.txt", "Report-2.txt"]);
  expect(text).toBe(`${"Attached: report.txt\n".repeat(3)}Attached: Report-2.txt`);
});

test("control and direction characters are taken out of a name", async () => {
  put("a\u001b\u202Etxt.exe");
  expect((await collect(["a\u001b\u202Etxt.exe"])).attachments[0].name).toBe("a__txt.exe");
});

test("links that stay inside work, and so does a linked workspace", async () => {
  symlinkSync("report.txt", at("latest.txt"));
  symlinkSync(at(""), at("../linked"));
  expect((await collect(["latest.txt"], { workspace: at("../linked") })).attachments).toEqual([
    { name: "latest.txt", path: "report.txt", content: Buffer.from("report") },
  ]);
});

test.each([
  ["missing.txt", "no such file"],
  ["report.txt/below", "no such file"],
  ["../work-other/report.txt", '".."'],
  ["state/../report.txt", '".."'],
  ["", "not a regular file"],
  ["a\0b", "cannot be read"],
  ["state/state.json", "private files"],
])("%j is refused: %s", (path, reason) => expectRefused(path, reason));

test("nothing outside is sent, by path or through a link", async () => {
  symlinkSync(at("../work-other/report.txt"), at("file-link"));
  symlinkSync(at("../work-other"), at("folder-link"));
  for (const path of [at("../work-other/report.txt"), "file-link", "folder-link/report.txt"]) {
    await expectRefused(path, "outside the workspace");
  }
});

test("a forbidden file is refused under any name", async () => {
  put("login.txt");
  await expectRefused("login.txt", "private files");
  symlinkSync("state/state.json", at("soft"));
  await expectRefused("soft", "private files");
  symlinkSync(at("state"), at("../state-link"));
  await expectRefused("state/state.json", "private files", { forbidden: [at("../state-link")] });
  linkSync(at("state/state.json"), at("hard"));
  await expectRefused("hard", "hard link");
});

test("a pipe is refused without waiting for a writer", async () => {
  execFileSync("mkfifo", [at("pipe")]);
  await expectRefused("pipe", "not a regular file");
});

test.each([
  [".git/config", "nothing in .git"],
  ["vendor/lib/.GIT/HEAD", "nothing in .GIT"],
  [".ssh/config", "nothing in .ssh"],
  ...[".env", "app/.ENV.local", ".envrc", "prod.env", ".env.example.bak"].map((path) => [path, "environment files"]),
  ...["id_rsa", "id_ed25519_work", "tls.key", "privkey.pem", "a.p12"].map((path) => [path, "like a private key"]),
  [".netrc", "hold logins"],
])("%s is refused, also through a link", async (path, reason) => {
  put(path);
  symlinkSync(at(path), at("notes.txt"));
  await expectRefused(path, reason);
  await expectRefused("notes.txt", reason);
});

test("a link named .env is refused", async () => {
  symlinkSync("report.txt", at(".env"));
  await expectRefused(".env", "environment files");
});

test.each([
  ".env.example",
  ".gitignore",
  ".github/ci.yml",
  "id_rsa.pub",
  "cert.pem",
  "state-2/a.json",
  "..a",
  "env.ts",
])("%s is sent", async (path) => {
  put(path, 'if (text.startsWith("-----BEGIN PRIVATE KEY-----")) return;');
  expect((await collect([path])).attachments).toMatchObject([{ name: basename(path) }]);
});

test("a private key is known by its content: alone, encrypted, in JSON and in a patch", async () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const pem = privateKey.export({ type: "pkcs8", format: "pem" });
  const encrypted = privateKey.export({ type: "sec1", format: "pem", cipher: "aes-128-cbc", passphrase: "phrase" });
  for (const content of [pem, encrypted, JSON.stringify({ pem }), pem.replace(/^/gm, "+")]) {
    put("notes.txt", content);
    await expectRefused("notes.txt", "holds a private key");
  }
});

test("a secret of ours, in the content or the name, keeps a file back", async () => {
  put("log.txt", "login with hunter2");
  put("hunter2.txt");
  await expectRefused("log.txt", "password or token");
  await expectRefused("hunter2.txt", "password or token");
});

test("the count is limited", async () => {
  const paths = Array.from({ length: MAX_FILES + 1 }, (_, n) => `${n}.txt`);
  for (const path of paths) put(path);
  const { text, attachments } = await collect(paths);
  expect(attachments).toHaveLength(MAX_FILES);
  expect(text).toMatch(/Not attached: 20.txt \(one answer can name at most 20 files\)$/);
});

test("the total size is limited, and a smaller file still fits after a refusal", async () => {
  put("large");
  put("seven", "1234567");
  truncateSync(at("large"), MAX_TOTAL_BYTES - "report".length);
  const { text, attachments } = await collect(["large", "seven", "report.txt"]);
  expect(attachments.map(({ name }) => name)).toEqual(["large", "report.txt"]);
  expect(text).toContain("Not attached: seven (the files of one answer can be at most 15 MiB in all)");
});

test.runIf(process.platform === "linux")(
  "a folder swapped for a link between check and read leaks nothing",
  async () => {
    put("real/report.txt", "inside");
    symlinkSync(at("../work-other"), at("link"));
    const swapper = new Worker(
      `const { renameSync } = require("node:fs");
     const { workerData: [real, link, out] } = require("node:worker_threads");
     for (;;) for (const path of [real, link]) {
       renameSync(path, out);
       Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() / 2);
       renameSync(out, path);
     }`,
      { eval: true, workerData: [at("real"), at("link"), at("out")] },
    );
    await once(swapper, "online");
    const sent = new Set();
    try {
      for (let round = 0; round < 1000 || sent.size === 0; round++) {
        for (const { content } of (await collect(["out/report.txt"])).attachments) sent.add(String(content));
      }
    } finally {
      await swapper.terminate();
    }
    expect([...sent]).toEqual(["inside"]);
  },
);

test("an attachment has its path in the workspace, and a patch is typed as text", async () => {
  put("out/fix.PATCH", "é\r\n");
  put("old.diff", Buffer.from([0xe9]));
  const { attachments } = await collect([at("out/fix.PATCH"), "old.diff", "report.txt"]);
  expect(attachments.map(({ path, mimeType }) => [path, mimeType])).toEqual([
    ["out/fix.PATCH", "text/plain; charset=utf-8"],
    ["old.diff", "text/plain"],
    ["report.txt", undefined],
  ]);
});

test("a workspace below a forbidden folder can be sent from, but not one that is that folder", async () => {
  await expectRefused("state/state.json", "private files", { forbidden: [root, at("state")] });
  await expectRefused(at("../work-other/report.txt"), "outside the workspace", { forbidden: [root] });
  expect((await collect(["report.txt"], { forbidden: [at("")] })).attachments).toEqual([]);
});

test.each([
  [6, 1],
  [5, 0],
  [-1, 0],
])("with %i bytes left unreserved, %i file of 6 bytes is attached", async (left, count) => {
  const rules = { workspace: at(""), forbidden: [], holdsSecret: () => false };
  const { attachments } = await collectFiles("[FILE: report.txt]", rules, { reservedBytes: MAX_TOTAL_BYTES - left });
  expect(attachments).toHaveLength(count);
});
