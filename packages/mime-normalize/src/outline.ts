import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { headerLength } from "./headers.ts";

export const LARGE_BLOCK_BYTES = 64 * 1024;
const PIECES_PER_TURN = 8;

export interface Outline {
  /** The mail, with one line of base64 in the place of each large block. */
  readonly source: Buffer;
  /** The decoded blocks, by the name that their line decodes to. */
  readonly blocks: Map<string, Buffer>;
}

/**
 * Takes the large blocks of base64 out of a mail, because mailparser copies each of their lines four times.
 * A block holds no "-", and so no boundary: the outline has the same parts as the mail.
 */
export async function outlineOf(source: Buffer): Promise<Outline> {
  const pieces: Buffer[] = [];
  const blocks = new Map<string, Buffer>();
  let copied = 0;
  for (let start = 0, end = 0; end < source.length; start = end) {
    // One step passes all short parts within a block's length.
    end = source.lastIndexOf("\n--", start + LARGE_BLOCK_BYTES) + 1;
    if (end > start) continue;
    end = lineEnd(source, "\n--", start);
    const body = lineEnd(source, "\n", start + headerLength(source.subarray(start, end)));
    const block = end - body >= LARGE_BLOCK_BYTES && (await decodeBlock(source.subarray(body, end)));
    if (!block) continue;
    const name = randomUUID();
    blocks.set(name, block);
    pieces.push(source.subarray(copied, body), Buffer.from(`${btoa(name)}\r\n`));
    copied = end;
  }
  return { source: blocks.size > 0 ? Buffer.concat([...pieces, source.subarray(copied)]) : source, blocks };
}

/** Just past the line feed that `mark` starts with, or the end of the bytes. */
const lineEnd = (bytes: Buffer, mark: string, from: number) => bytes.indexOf(mark, from) + 1 || bytes.length;

/** Undefined unless it is well-formed. In pieces, so that it is never held as one string as well. */
async function decodeBlock(base64: Buffer): Promise<Buffer | undefined> {
  const bytes = Buffer.alloc(Math.ceil(base64.length * 0.75));
  let size = 0;
  for (let start = 0, end = 0, piece = 1; end < base64.length; start = end, piece++) {
    // The piece before ended inside a group of four.
    if (size % 3 !== 0) return undefined;
    end = lineEnd(base64, "\n", start + LARGE_BLOCK_BYTES);
    try {
      size += bytes.write(atob(base64.toString("latin1", start, end)), size, "latin1");
    } catch {
      return undefined;
    }
    if (piece % PIECES_PER_TURN === 0) await nextTurn();
  }
  return size % 3 === 0 || base64.includes("=") ? bytes.subarray(0, size) : undefined;
}
