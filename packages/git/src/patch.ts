import { type Difference, listDifferences } from "./changes.ts";
import { GitError } from "./errors.ts";
import { MAX_CHECKED_BYTES } from "./files.ts";
import { listFiltered } from "./filters.ts";
import { type Git, run, runForBytes } from "./git.ts";
import { type Commit, writePatchMail } from "./patch-mail.ts";
import type { Guards } from "./types.ts";

export type Patch =
  { kind: "patch"; content: Buffer } | { kind: "withheld"; reason: string } | { kind: "too-large" } | { kind: "empty" };

interface Range {
  readonly from: string;
  readonly to: string;
}

interface PatchOptions {
  /** The title of a patch that joins several commits. */
  readonly message: string;
  /** Where `.gitattributes` are read. */
  readonly checkouts: readonly Git[];
  readonly guards: Guards;
  readonly maxBytes: number;
}

interface Blob {
  readonly id: string;
  readonly path: string;
  readonly size: number;
}

/** `diff-tree` reads few of the user's settings, and these options overrule those few. */
const DIFF = [
  ...["diff-tree", "-r", "--find-renames", "-l1000", "--indent-heuristic"],
  ...["--no-ext-diff", "--no-textconv", "--ignore-submodules=none"],
];
const DIFFSTAT = "--stat=72,50,100";
/** The modes of files and links. The others mean a submodule, or no entry. */
const BLOB_MODE = /^1[02]/;

/** The difference between two commits, as one patch however many commits and merges lie between them. */
export async function describeChange(git: Git, range: Range, options: PatchOptions) {
  const differences = await listDifferences(git, "diff-tree", [range.from, range.to]);
  if (differences.length === 0) return { diffstat: "", patch: { kind: "empty" } satisfies Patch };
  const diffstat = await run(git, [...DIFF, DIFFSTAT, range.from, range.to, "--"]);
  return { diffstat, patch: await makePatch(git, range, differences, diffstat, options) };
}

async function makePatch(
  git: Git,
  range: Range,
  differences: readonly Difference[],
  diffstat: string,
  { message: title, checkouts, guards, maxBytes }: PatchOptions,
): Promise<Patch> {
  for (const { path } of differences) {
    const reason = guards.whyPathIsBarred(path.split("/")) ?? guards.whyContentIsBarred(Buffer.from(path));
    if (reason) return { kind: "withheld", reason: `${path}: ${reason}` };
  }
  const written = differences.filter(({ after }) => BLOB_MODE.test(after.mode)).map(({ path }) => path);
  const [filtered] = await listFiltered(checkouts, written);
  if (filtered) return { kind: "withheld", reason: `${filtered}: a git filter, which may encrypt it, applies to it` };

  const blobs = await listBlobs(git, differences);
  if (blobs.some(({ size }) => size > MAX_CHECKED_BYTES)) return { kind: "too-large" };
  const diff = await readDiff(git, range, maxBytes);
  if (!diff) return { kind: "too-large" };

  // The diff shows a binary file compressed and a text file in pieces, so the guard gets the files themselves.
  for await (const { path, content } of readBlobs(git, blobs)) {
    const reason = guards.whyContentIsBarred(content);
    if (reason) return { kind: "withheld", reason: `${path}: ${reason}` };
  }
  const commits = await listCommits(git, range);
  for (const { name, email, message } of commits) {
    const reason = guards.whyContentIsBarred(Buffer.from([name, email, message].join("\n")));
    if (reason) return { kind: "withheld", reason: `a commit message: ${reason}` };
  }
  const content = writePatchMail({ ...range, title, commits, diffstat, diff });
  return content.length > maxBytes ? { kind: "too-large" } : { kind: "patch", content };
}

async function readDiff(git: Git, { from, to }: Range, maxBytes: number): Promise<Buffer | undefined> {
  try {
    return await runForBytes(git, [...DIFF, "--patch", "--binary", "--full-index", from, to, "--"], { maxBytes });
  } catch (error) {
    if (error instanceof GitError && error.code === "output-too-large") return undefined;
    throw error;
  }
}

function idLines(blobs: readonly { readonly id: string }[]): string {
  return blobs.map(({ id }) => `${id}\n`).join("");
}

async function listBlobs(git: Git, differences: readonly Difference[]): Promise<Blob[]> {
  const blobs = differences.flatMap(({ path, before, after }) =>
    [before, after].filter(({ mode }) => BLOB_MODE.test(mode)).map(({ id }) => ({ id, path })),
  );
  const sizes = (await run(git, ["cat-file", "--batch-check=%(objectsize)"], { input: idLines(blobs) })).split("\n");
  return blobs.map((blob, index) => ({ ...blob, size: Number(sizes[index]) }));
}

function* inBatches(blobs: readonly Blob[]): Generator<Blob[]> {
  let batch: Blob[] = [];
  let bytes = 0;
  for (const blob of blobs) {
    if (bytes + blob.size > MAX_CHECKED_BYTES) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(blob);
    bytes += blob.size;
  }
  yield batch;
}

async function* readBlobs(git: Git, blobs: readonly Blob[]): AsyncGenerator<{ path: string; content: Buffer }> {
  for (const batch of inBatches(blobs)) {
    // Each blob comes as a header line, its content, and a line end.
    const output = await runForBytes(git, ["cat-file", "--batch"], { input: idLines(batch) });
    let offset = 0;
    for (const { path, size } of batch) {
      const start = output.indexOf("\n", offset) + 1;
      yield { path, content: output.subarray(start, start + size) };
      offset = start + size + 1;
    }
  }
}

/** The thread's commits, oldest first. Merges count only when there is nothing else. */
async function listCommits(git: Git, { from, to }: Range): Promise<Commit[]> {
  const list = ["rev-list", "--reverse", "--topo-order", "--format=%x00%an%n%ae%n%aD%n%B%x00"];
  const log =
    (await run(git, [...list, "--no-merges", `${from}..${to}`, "--"])) || (await run(git, [...list, "-1", to, "--"]));
  return Array.from(log.matchAll(/\0([^\0]*)\0/g), ([, entry = ""]) => {
    const [name = "", email = "", date = "", ...lines] = entry.split("\n");
    return { name, email, date, message: lines.join("\n").trim() };
  });
}
