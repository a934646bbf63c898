/** A run of lines that make a unified diff, of one file or of several. */
export interface Patch {
  readonly start: number;
  /** Before the end of its last line. */
  readonly end: number;
  /** As `git apply` needs it: each line ends in a line feed, after any carriage return of the patched file. */
  readonly text: string;
  /** Each hunk has the lines that it announces. */
  readonly whole: boolean;
}

const PATCH_START = /(?<=^|\n)(?:diff --git |--- \S[^\n]*\n\+\+\+ \S|@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@)/g;
export const HUNK_HEADER = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const FILE_HEADER =
  /^(?:diff -|index \w+\.\.|--- \S|\+\+\+ \S|\\ |(?:old|new|new file|deleted file) mode \d|(?:dis)?similarity index \d|(?:rename|copy) (?:from|to) |Binary files |GIT binary patch$)/;
const BINARY_HEADER = /^(?:literal|delta) \d+$/;
const BINARY_LINE = /^[A-Za-z][!-~]{5,65}$/;

/** Follows a diff line by line. Only a hunk's line counts tell a blank context line from the blank line below it. */
export class DiffReader {
  #oldLines = 0;
  #newLines = 0;
  #inBinary = false;

  get whole(): boolean {
    return this.#oldLines === 0 && this.#newLines === 0;
  }

  /** Whether the line belongs to the diff. */
  takes(line: string): boolean {
    if (!this.whole) return this.#takesHunkLine(line);
    if (this.#inBinary) {
      this.#inBinary = line !== "";
      return line === "" || BINARY_LINE.test(line);
    }
    const hunk = HUNK_HEADER.exec(line);
    if (hunk) {
      this.#oldLines = Number(hunk[1] ?? 1);
      this.#newLines = Number(hunk[2] ?? 1);
      return true;
    }
    this.#inBinary = BINARY_HEADER.test(line);
    return this.#inBinary || FILE_HEADER.test(line);
  }

  #takesHunkLine(line: string): boolean {
    // Some clients strip the space of a blank context line, and git allows for that.
    const mark = line === "" || line === "\r" ? " " : line.charAt(0);
    if (mark === "\\") return true;
    const oldLines = this.#oldLines - (mark === "+" ? 0 : 1);
    const newLines = this.#newLines - (mark === "-" ? 0 : 1);
    if (!" +-".includes(mark) || oldLines < 0 || newLines < 0) return false;
    this.#oldLines = oldLines;
    this.#newLines = newLines;
    return true;
  }
}

/** The patches in a body whose line ends are still as they were sent. Quoted ones do not count. */
export function findPatches(body: string): Patch[] {
  const patches: Patch[] = [];
  const starts = new RegExp(PATCH_START);
  for (let found = starts.exec(body); found; found = starts.exec(body)) {
    const patch = patchAt(body, found.index);
    patches.push(patch);
    starts.lastIndex = Math.max(patch.end, starts.lastIndex);
  }
  return patches;
}

/** The body with each patch, and the text around the patches, written anew. */
export function rewrite(
  body: string,
  patches: readonly Patch[],
  write: { patch(patch: Patch, index: number): string; prose(text: string): string },
): string {
  const pieces = patches.map(
    (patch, at) => write.prose(body.slice(patches[at - 1]?.end ?? 0, patch.start)) + write.patch(patch, at),
  );
  return pieces.join("") + write.prose(body.slice(patches.at(-1)?.end ?? 0));
}

function patchAt(body: string, start: number): Patch {
  // No header line has a carriage return of its own, so the first shows how the mail ends its lines.
  const lineEnd = body[body.indexOf("\n", start) - 1] === "\r" ? "\r\n" : "\n";
  const reader = new DiffReader();
  const lines: string[] = [];
  let end = start;
  for (let at = start; at < body.length; ) {
    const lineFeed = body.indexOf("\n", at);
    const next = lineFeed < 0 ? body.length : lineFeed + 1;
    const sent = body.slice(at, next);
    const line = sent.endsWith(lineEnd) ? sent.slice(0, -lineEnd.length) : sent.replace(/\n$/, "");
    if (!reader.takes(line)) break;
    lines.push(line);
    end = at + line.length;
    at = next;
  }
  return { start, end, text: `${lines.join("\n")}\n`, whole: reader.whole };
}
