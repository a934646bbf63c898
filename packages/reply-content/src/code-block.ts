import { DIFF_LANGUAGE } from "./diffs.ts";
import { DIFF_STYLES, STYLES } from "./styles.ts";

type LineKind = keyof typeof DIFF_STYLES;

const HUNK_HEADER = /^@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@/m;

/** `info` is what follows the opening fence. A diff is coloured when it is labelled, or unlabelled with a hunk header. */
export function renderCodeBlock(code: string, info: string, escapeHtml: (text: string) => string): string {
  const isDiff = info.trim() ? DIFF_LANGUAGE.test(info) : HUNK_HEADER.test(code);
  const runs = isDiff ? diffRuns(code) : [{ kind: "context" as const, text: code }];
  const spans = runs.map(
    ({ kind, text }) => `<span style="${STYLES.codeLines};${DIFF_STYLES[kind]}">${escapeHtml(text)}</span>`,
  );
  return `<pre dir="ltr" style="${STYLES.pre}">${spans.join("")}</pre>\n`;
}

/** Neighbouring lines of one kind share an element, because clients cut off large mail. */
function diffRuns(diff: string): { kind: LineKind; text: string }[] {
  const runs: { kind: LineKind; text: string }[] = [];
  const lines = diff.split(/(?<=\n)/);
  for (const [index, text] of lines.entries()) {
    const kind = kindOf(text, lines[index - 1], lines[index + 1]);
    const last = runs.at(-1);
    if (last?.kind === kind) last.text += text;
    else runs.push({ kind, text });
  }
  return runs;
}

function kindOf(line: string, previous = "", next = ""): LineKind {
  // Alone, "--- x" is a removed SQL comment. File names come as a pair.
  const namesFiles = (old: string, current: string) => old.startsWith("--- ") && current.startsWith("+++ ");
  if (/^(?:diff|index) /.test(line) || namesFiles(line, next) || namesFiles(previous, line)) return "header";
  if (line.startsWith("@@")) return "hunk";
  if (line.startsWith("+")) return "added";
  return line.startsWith("-") ? "removed" : "context";
}
