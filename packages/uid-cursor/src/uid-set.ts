/** UIDs or sequence numbers. A `last` of Infinity reaches to the end of the folder. */
export interface Range {
  readonly first: number;
  readonly last: number;
}

/** Joins runs of UIDs into ranges, to keep the command short. */
export function rangesOf(uids: readonly number[]): Range[] {
  const runs: { first: number; last: number }[] = [];
  for (const uid of uids.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.last === uid - 1) run.last = uid;
    else runs.push({ first: uid, last: uid });
  }
  return runs;
}

export function rangesBelow(limit: number, ranges: readonly Range[]): Range[] {
  const reached = ranges.filter(({ first }) => first < limit);
  return reached.map(({ first, last }) => ({ first, last: Math.min(last, limit - 1) }));
}

/** The sequence-set of RFC 9051. */
export function sequenceSet(ranges: readonly Range[]): string {
  return ranges.map(formatRange).join(",");
}

function formatRange({ first, last }: Range): string {
  if (last === Infinity) return `${first}:*`;
  return first === last ? `${first}` : `${first}:${last}`;
}
