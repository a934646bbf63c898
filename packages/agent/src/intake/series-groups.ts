// Which mails make up one patch series, and whether it is whole. No I/O.
import type { GatheredPart } from "../state/mail-state.ts";

export const MAX_PARTS = 500;
export const MAX_SERIES_BYTES = 50 * 1024 * 1024;
export const INCOMPLETE_MINUTES = 20;

export interface Member {
  readonly sender: string;
  readonly part: GatheredPart;
}

export interface Group<Item extends Member> {
  readonly members: readonly Item[];
  /** Its mails reply to each other, so they are certainly meant as one series. */
  readonly isThreaded: boolean;
}

export type Completeness =
  | { readonly kind: "whole"; readonly hasCover: boolean }
  | { readonly kind: "missing"; readonly numbers: readonly number[]; readonly total: number }
  | { readonly kind: "conflict"; readonly number: number }
  | { readonly kind: "too-large" };

/** An unproven part never joins proven ones. */
const kindOf = ({ sender, part }: Member) => JSON.stringify([sender, part.version, part.total, part.isProven]);

const idsOf = ({ part }: Member) => [part.messageId, ...part.ancestors];

/** Two mails are linked when they name the same Message-ID, as their own or as one that they reply to. */
function linkedByReplies<Item extends Member>(members: readonly Item[]): Item[][] {
  const groupById = new Map<string, Item[]>();
  for (const member of members) {
    const touched = new Set(idsOf(member).map((id) => groupById.get(id)));
    const groups = [...touched].filter((group) => group !== undefined);
    // The smaller groups move, which keeps the work near linear in any order of arrival.
    const [largest = [], ...smaller] = groups.sort((first, second) => second.length - first.length);
    const joining = [...smaller.flat(), member];
    largest.push(...joining);
    for (const id of joining.flatMap(idsOf)) groupById.set(id, largest);
  }
  return [...new Set(groupById.values())];
}

/** Parts that reply to each other go together. So do those, of one sender, version and length, that reply to nothing. */
export function groupParts<Item extends Member>(members: readonly Item[]): Group<Item>[] {
  return [...Map.groupBy(members, kindOf).values()].flatMap((alike) => {
    const linked = linkedByReplies(alike);
    const isLoose = (group: readonly Item[]) => group.every(({ part }) => part.ancestors.length === 0);
    const threaded = linked.filter((group) => !isLoose(group)).map((group) => ({ members: group, isThreaded: true }));
    const loose = linked.filter(isLoose).flat();
    return loose.length > 0 ? [...threaded, { members: loose, isThreaded: false }] : threaded;
  });
}

/** One part for each number, in order. */
export function inOrder<Item extends Member>(members: readonly Item[]): Item[] {
  const byNumber = new Map(members.toReversed().map((member) => [member.part.number, member]));
  return [...byNumber.values()].sort((first, second) => first.part.number - second.part.number);
}

export function completenessOf({ members, isThreaded }: Group<Member>): Completeness {
  const parts = inOrder(members).map(({ part }) => part);
  const hashes = new Map(parts.map(({ number, contentHash }) => [number, contentHash]));
  const differing = members.find(({ part }) => hashes.get(part.number) !== part.contentHash);
  const total = parts[0]?.total ?? 0;
  const numbers = Array.from({ length: total }, (_, index) => index + 1);
  const missing = numbers.filter((number) => !hashes.has(number));
  // Loose mails may be the first ones of two threaded series, whose further parts will tell them apart.
  if (differing && (isThreaded || missing.length === 0)) return { kind: "conflict", number: differing.part.number };
  if (parts.reduce((sum, { size }) => sum + size, 0) > MAX_SERIES_BYTES) return { kind: "too-large" };
  if (missing.length > 0) return { kind: "missing", numbers: missing, total };
  return { kind: "whole", hasCover: hashes.has(0) };
}
