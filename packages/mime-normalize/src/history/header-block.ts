import { HEADER_LABELS } from "../wording/history.ts";
import { ADDRESS, DATE, TIME } from "./attribution.ts";
import type { Line } from "./lines.ts";
import { PATCH_START } from "./patches.ts";

export interface HeaderBlock {
  /** The line after its last. */
  readonly end: number;
  /** It says "Sent", as only a client's summary does. */
  readonly summary: boolean;
  /** The value of "From". */
  readonly author: string;
  /** Its date is written as in the source of a mail. */
  readonly raw: boolean;
}

interface Field {
  /** Undefined for a label that no table knows. */
  readonly role: string | undefined;
  readonly value: string;
}

const MAX_LINES = 40;
const MAX_WRAPPED_LINES = 3;
// "*From:* x" is bold text made plain, and "| From | x |" is NetEase's table.
const FIELD = /^(?:\| ?)?\*?([\p{L}][\p{L} -]{0,24}?)\*? ?[:|]\*?(.*)/u;
const TRANSPORT_LABEL = /^(?:received|return-path|delivered-to|dkim-signature|content-type|mime-version|x-[a-z-]+)$/i;
const RAW_DATE = /:\d\d [+-]\d{4}\b/;
const OUTLOOK_RULE = /^_{32}$/;
const LABELS = Object.entries(HEADER_LABELS).map(([role, label]) => ({
  role,
  pattern: new RegExp(`^(?:${label.source})$`, "iu"),
}));

/** The "From, Sent, To, Subject" lines that Outlook and its kin put above the mail that they answer. */
export function headerBlockAt(lines: readonly Line[], start: number): HeaderBlock | undefined {
  const first = fieldOf(lines[start]);
  // Below Outlook's own rule, the shape is enough in any language.
  const ruled = OUTLOOK_RULE.test(lines[start - 1]?.words ?? "");
  if (!first || !(first.role || ruled) || fieldOf(lines[start - 1])?.role === "transport") return undefined;
  const { fields, end } = readFields(lines, start, ruled);
  const block = lines.slice(start, end);
  // Labels in lower case are the keys of a data file.
  if (PATCH_START.test(lines[start - 1]?.words ?? "") || block.every(({ words }) => /^[a-z]|^$/.test(words)))
    return undefined;
  const author = (fields.find(({ role }) => role === "from") ?? first).value;
  const raw = fields.some(({ role, value }) => role === "date" && RAW_DATE.test(value));
  const roles = new Set(fields.map(({ role }) => role));
  const dated = fields.some(({ role, value }) => (ruled || role === "sent" || role === "date") && DATE.test(value));
  const addressed = block.some((line) => ADDRESS.test(line.words));
  if (ruled && dated && addressed && fields.length >= 4) return { end, summary: true, author, raw };
  if (!roles.has("from") || roles.has("transport")) return undefined;
  if (raw && /^message-id:/i.test(lines[end]?.words ?? "")) return undefined;

  const summary = roles.has("sent");
  const framed = ruled || lines[start]?.kind === "quote";
  // A field above "From" that the block repeats, or that stands apart, is the sender's own line.
  const repeated =
    first.role !== "from" && (fieldOf(lines[end])?.role === first.role || (first.role === "recipient" && !framed));
  const spaced = block.some((line) => line.kind === "blank");
  if (repeated || (spaced && !(summary && first.role === "from"))) return undefined;
  // A journey has From, To and Date too, and a draft has From, To and Subject.
  const fromAddress = fields.some(({ role, value }) => role === "from" && ADDRESS.test(value));
  const found = { end, summary, author, raw };
  if (roles.has("subject")) {
    const datedMail = dated && (addressed || roles.has("recipient"));
    return summary || datedMail || (addressed && framed) ? found : undefined;
  }
  const timed = block.some((line) => TIME.test(line.words));
  return dated && fromAddress && (summary || framed || timed) ? found : undefined;
}

function readFields(lines: readonly Line[], start: number, anyLabel: boolean): { fields: Field[]; end: number } {
  const fields: Field[] = [];
  let end = start;
  let stacked = false;
  for (let at = start; at < start + MAX_LINES && at <= end + MAX_WRAPPED_LINES; at++) {
    const line = lines[at];
    if (!line || (line.kind !== lines[start]?.kind && line.kind !== "blank")) break;
    const field = fieldOf(line);
    if (field && (field.role || anyLabel)) {
      if (field.role && field.role !== "recipient" && fields.some(({ role }) => role === field.role)) break;
      // Notes 8 puts each value on the line below its label.
      const below = lines[at + 1];
      const valueIsBelow = !field.value && below?.words && !fieldOf(below)?.role && (fields.length === 0 || stacked);
      fields.push(valueIsBelow ? { role: field.role, value: below.words } : field);
      if (valueIsBelow) {
        stacked = true;
        at++;
      }
      end = at + 1;
      continue;
    }
    // A field may be followed by a blank line or by its own wrapped value, but not by a new paragraph.
    if (lines[at - 1]?.kind === "blank" || fields.some(({ role }) => role === "subject")) break;
  }
  return { fields, end };
}

function fieldOf(line: Line | undefined): Field | undefined {
  const [, label, value = ""] = FIELD.exec(line?.words ?? "") ?? [];
  return label ? { role: roleOfLabel(label), value } : undefined;
}

/** A key of `HEADER_LABELS`, or "transport" for a header that only servers write. */
export function roleOfLabel(label: string): string | undefined {
  return TRANSPORT_LABEL.test(label) ? "transport" : LABELS.find(({ pattern }) => pattern.test(label))?.role;
}
