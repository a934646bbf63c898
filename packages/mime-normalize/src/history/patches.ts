import { DiffReader, HUNK_HEADER } from "../text/patches.ts";

/** `git format-patch` starts each patch with this line, whose date never changes. */
export const PATCH_START = /^>?From [\da-f]+ Mon Sep 17 00:00:00 2001\r?$/;
const FILE_START = /^diff --git /;
const TRAILER_DELIMITER = /^-- ?\r?$/;
const GIT_VERSION = /^\d+\.\d+\.\d+/;

/** The ranges of lines that belong to a patch, each from its first line up to, but without, `end`. */
export function patchRanges(lines: readonly string[]): { start: number; end: number }[] {
  const ranges: { start: number; end: number }[] = [];
  let mailStart: number | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (PATCH_START.test(line)) mailStart = at;
    const end = FILE_START.test(line) ? at + 1 : (hunkEnd(lines, at) ?? trailerEnd(lines, at, ranges.length > 0));
    if (end === undefined) continue;
    // The commit's headers and message are part of what `git am` reads.
    ranges.push({ start: mailStart ?? at, end });
    mailStart = undefined;
    at = end - 1;
  }
  return ranges;
}

/** Only a hunk that has as many lines as it says is known to end where it seems to. */
function hunkEnd(lines: readonly string[], start: number): number | undefined {
  if (!HUNK_HEADER.test(lines[start] ?? "")) return undefined;
  const reader = new DiffReader();
  for (let at = start; at < lines.length && reader.takes(lines[at] ?? ""); at++) {
    if (reader.whole) return at + 1;
  }
  return undefined;
}

function trailerEnd(lines: readonly string[], at: number, belowPatch: boolean): number | undefined {
  const isTrailer = TRAILER_DELIMITER.test(lines[at] ?? "") && GIT_VERSION.test(lines[at + 1] ?? "");
  return belowPatch && isTrailer ? at + 2 : undefined;
}
