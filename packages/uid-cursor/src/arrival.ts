import type { FetchMessageObject } from "imapflow";

export const MAX_HEADER_BYTES = 256 * 1024;

export interface Arrival {
  readonly uid: number;
  /** As the server states it, which may be wrong. */
  readonly size: number;
  readonly arrivedAt: Date;
  readonly header: Buffer;
  /** The header block is longer than 256 KiB, and `header` is its start. */
  readonly headerCut: boolean;
}

export function toArrival({ uid, size = 0, internalDate, headers }: FetchMessageObject, maxBytes: number): Arrival {
  const header = headers || Buffer.alloc(0);
  return {
    uid,
    size,
    arrivedAt: internalDate instanceof Date ? internalDate : new Date(),
    header: header.subarray(0, maxBytes),
    headerCut: header.length > maxBytes,
  };
}
