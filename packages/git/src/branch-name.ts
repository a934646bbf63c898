const MAX_SLUG_LENGTH = 40;
const ID_LENGTH = 8;

export const THREAD_BRANCH = /^mail\/[a-z\d-]+-[\w-]{8}$/;

/** Only ASCII is kept, because file systems and terminals disagree about the rest. */
export function branchName(subject: string, id: string): string {
  const unaccented = subject.normalize("NFKD").replace(/\p{M}/gu, "");
  const words = unaccented.toLowerCase().match(/[a-z\d]+/g) ?? ["task"];
  const slug = words.join("-").slice(0, MAX_SLUG_LENGTH).replace(/-$/, "");
  const shortId = id.slice(0, ID_LENGTH).replace(/[^\w-]/g, "_");
  return `mail/${slug}-${shortId.padEnd(ID_LENGTH, "_")}`;
}

/** The branch for a commit that a thread made, but that does not continue the thread's own branch. */
export function rescueBranchName(name: string, commit: string): string {
  return `${name}-rescued-${commit.slice(0, ID_LENGTH)}`;
}
