import { lex, textOf } from "./headers.ts";

const MAX_DATE_LENGTH = 256;
/** Without one, `Date.parse` makes up the year 2001. */
const YEAR = /(?<![+\-\d])\d{4}(?!\d)|\d[ -][a-z]{3,9}[ -]\d{2,4}(?![:\d])/i;
const NAME_AFTER_OFFSET = /(?<=[+-]\d{4}) [a-z]+\b/i;
const NAME_AFTER_TIME = /(?<=\d:\d\d(?: [ap]m)? )(?![ap]m\b)[a-z]+\b/i;

/** A Date field in epoch milliseconds. An unknown zone name, such as CET, counts as UTC (RFC 5322 section 4.3). */
export function parseDate(value: string): number | undefined {
  const text = textOf(lex(value.slice(0, MAX_DATE_LENGTH), "").lexemes);
  if (!YEAR.test(text)) return undefined;
  const readings = [text, text.replace(NAME_AFTER_OFFSET, ""), text.replace(NAME_AFTER_TIME, "UTC")];
  return readings.map(Date.parse).find((time) => !Number.isNaN(time));
}
