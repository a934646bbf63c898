// Finds the diffs in a text. Models miscount their hunks, so the look of a line decides, and the counts only say
// whether a blank line can still be context.

export interface Segment {
  readonly text: string;
  readonly isDiff: boolean;
}

export const DIFF_LANGUAGE = /^\s*(?:diff|patch|udiff)\b/i;

/** The indent of a list item, or the marks of a quote. */
const MARGIN = /^[ \t>]*/;
const OPENING_FENCE = /^([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?!.*?`)|~{3,})(.*)/;
const MAIL_PATCH = /^From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001/;
const FILE_START = /^diff --(?:git|cc) /;
const HUNK_HEADER = /^@@ -\d+(?:,(\d+))? \+\d+(?:,\d+)? @@/;
const HEADER_LINE =
  /^(?:diff |[Ii]ndex:? |={10}|@@|(?:old|new|new file|deleted file) mode |(?:dis)?similarity index |(?:rename|copy) (?:from|to) |Only in |Binary files |GIT binary patch|(?:literal|delta) \d+\s*$)/;
const HUNK_LINE = /^[ +\\-]/;
const BINARY_LINE = /^[A-Za-z](?:[!-~]{5}){1,13}\s*$/;
const LIST_ITEM = /^[-+] \S/;

const marginOf = (line: string) => MARGIN.exec(line)?.[0] ?? "";

/** Cuts `text` into diffs and what lies between them. A fenced diff includes its fences. */
export function splitAtDiffs(text: string): Segment[] {
  const lines = text.split(/(?<=\n)/);
  const segments: Segment[] = [];
  for (let start = 0; start < lines.length; ) {
    const { end, isDiff } = blockAt(lines, start);
    const block = lines.slice(start, end).join("");
    const last = segments.at(-1);
    if (last && !last.isDiff && !isDiff) segments[segments.length - 1] = { text: last.text + block, isDiff };
    else segments.push({ text: block, isDiff });
    start = end;
  }
  return segments;
}

/** The files as they were and as they will be, in which a secret of several lines is whole again. */
export function sidesOf(diff: string): string[] {
  const lines = diff.split("\n");
  const margin = marginOf(lines[0] ?? "").length;
  const sideWithout = (mark: string) =>
    lines
      .filter((line) => line[margin] !== mark)
      .map((line) => line.slice(margin + 1))
      .join("\n");
  return [sideWithout("+"), sideWithout("-")];
}

function blockAt(lines: readonly string[], start: number): { end: number; isDiff: boolean } {
  const [, indent = "", fence, language = ""] = OPENING_FENCE.exec(lines[start] ?? "") ?? [];
  if (fence) {
    const end = endOfFence(lines, start, indent.length, fence);
    const holdsDiff = lines.slice(start, end).some((_, index) => startsDiff(lines, start + index));
    return { end, isDiff: holdsDiff || DIFF_LANGUAGE.test(language) };
  }
  if (startsDiff(lines, start)) return { end: endOfBareDiff(lines, start), isDiff: true };
  return { end: start + 1, isDiff: false };
}

/** A fence that is indented further is a line of context, in the diff of a Markdown file. */
function endOfFence(lines: readonly string[], start: number, indent: number, fence: string): number {
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const margin = marginOf(line).length;
    const rest = line.slice(margin).trimEnd();
    if (margin <= indent && rest.startsWith(fence) && /^(?:`+|~+)$/.test(rest)) return index + 1;
  }
  return lines.length;
}

function startsDiff(lines: readonly string[], index: number): boolean {
  const [line = "", next = ""] = lines.slice(index, index + 2).map((each) => each.replace(MARGIN, ""));
  if (line.startsWith("--- ")) return next.startsWith("+++ ");
  if (line.startsWith("diff -") && next.startsWith("--- ")) return true;
  return FILE_START.test(line) || HUNK_HEADER.test(line) || MAIL_PATCH.test(line);
}

function endOfBareDiff(lines: readonly string[], start: number): number {
  const margin = marginOf(lines[start] ?? "").length;
  let end = start + 1;
  let oldLinesLeft = 0;
  let inCommitMessage = false;
  let inBinary = false;
  for (let index = start; index < lines.length; index++) {
    const line = (lines[index] ?? "").slice(margin);
    if (/^[\r\n]*$/.test(line)) {
      oldLinesLeft--;
      continue;
    }
    const hunk = HUNK_HEADER.exec(line);
    if (startsDiff(lines, index)) {
      inCommitMessage = MAIL_PATCH.test(line);
      inBinary = false;
    } else if (!inCommitMessage) {
      const opensList = index > end && oldLinesLeft <= 0 && LIST_ITEM.test(line);
      const belongs = HUNK_LINE.test(line) || HEADER_LINE.test(line) || (inBinary && BINARY_LINE.test(line));
      if (opensList || !belongs) break;
    }
    if (hunk) oldLinesLeft = Number(hunk[1] ?? 1);
    else if (/^[ -]/.test(line)) oldLinesLeft--;
    if (line.startsWith("GIT binary patch")) inBinary = true;
    end = index + 1;
  }
  return end;
}
