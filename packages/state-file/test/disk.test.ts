import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createFolder, writeFileAtomically } from "../src/index.ts";
import { newFolder } from "./harness.ts";

const modeOf = (path) => statSync(path).mode & 0o777;

test("text, bytes and chunks are written to a private file in a private folder", async () => {
  const directory = newFolder();
  const path = join(directory, "file");
  await createFolder(directory);
  for (const content of ["né", Buffer.from("né"), [Buffer.from("n"), Buffer.from("é")]]) {
    await writeFileAtomically(path, "something longer");
    await writeFileAtomically(path, content);
    expect(readFileSync(path, "utf8")).toBe("né");
  }
  expect([modeOf(directory), modeOf(path)]).toEqual([0o700, 0o600]);
  await writeFileAtomically(path, "shared", { mode: 0o664 });
  expect(modeOf(path)).toBe(0o664);
});

test("writers that race leave one whole file, and a failed write leaves no draft", async () => {
  const directory = newFolder();
  await createFolder(directory);
  const contents = ["a", "b", "c"].map((letter) => letter.repeat(1_000_000));
  await Promise.all(contents.map((content) => writeFileAtomically(join(directory, "file"), content)));
  expect(contents.includes(readFileSync(join(directory, "file"), "utf8"))).toBe(true);
  mkdirSync(join(directory, "folder"));
  await expect(writeFileAtomically(join(directory, "folder"), "text")).rejects.toMatchObject({ code: "EISDIR" });
  expect(readdirSync(directory).sort()).toEqual(["file", "folder"]);
});

test.skipIf(process.platform === "win32")("chunks that the disk takes only in part leave the old file", async () => {
  const directory = newFolder();
  const path = join(directory, "file");
  await createFolder(directory);
  await writeFileAtomically(path, "old");
  const program = `const { writeFileAtomically } = await import(process.argv[1]);
    await writeFileAtomically(process.argv[2], [Buffer.alloc(100), Buffer.alloc(100_000)]);`;
  const node = [process.execPath, "--input-type=module", "--eval", program];
  const disk = new URL("../src/disk.ts", import.meta.url).href;
  const { stderr } = spawnSync("sh", ["-c", 'ulimit -f 8 && exec "$@"', "sh", ...node, disk, path]);
  expect(String(stderr)).toContain("EFBIG");
  expect([readdirSync(directory), readFileSync(path, "utf8")]).toEqual([["file"], "old"]);
});
