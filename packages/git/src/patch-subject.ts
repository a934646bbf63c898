export interface PatchSubject {
  /** 0 for a cover letter. */
  number: number;
  total: number;
  /** False for a plain "[PATCH]", which no other mail belongs to. "[PATCH 1/1]" may have a cover letter. */
  numbered: boolean;
  version: number;
  title: string;
}

const LEADING_TAGS = /\s*\[([^[\]]*)\]/gy;
const PATCH = /(?:^|[\s,/])patch(?:-?v\d+)?(?=$|[\s,/])/i;
/** People also write "[RFC]" above plain questions, so these mark a patch only beside a number. */
const WEAK_MARK = /(?:^|[\s,/])(?:rfc|resend)(?:v\d+)?(?=$|[\s,/])/i;
const COUNTER = /(?:^|[\s,])(\d{1,6}) ?\/ ?(\d{1,6})(?=$|[\s,])/;
const VERSION = /(?:^|[\s,]|patch-?|rfc)v(\d{1,6})(?=$|[\s,/])/i;

/** Reads a subject such as "[PATCH v2 1/3] Add a flag". Anything but tags before it, such as "Re:", means no patch. */
export function parsePatchSubject(subject: string): PatchSubject | undefined {
  const tags = Array.from(subject.matchAll(LEADING_TAGS), (match) => ({
    words: match[1] ?? "",
    end: match.index + match[0].length,
  }));
  const patchTags = tags.filter(({ words }) => [PATCH, WEAK_MARK, COUNTER, VERSION].some((mark) => mark.test(words)));
  const words = patchTags.map((tag) => tag.words).join(" ");
  const counter = COUNTER.exec(words);
  if (!PATCH.test(words) && !(counter && WEAK_MARK.test(words))) return undefined;

  const number = Number(counter?.[1] ?? 1);
  const total = Number(counter?.[2] ?? 1);
  if (total === 0 || number > total) return undefined;
  const version = Number(VERSION.exec(words)?.[1] ?? 1);
  return { number, total, numbered: counter !== null, version, title: subject.slice(patchTags.at(-1)?.end).trim() };
}
