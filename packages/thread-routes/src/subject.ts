import { withoutReplyPrefixes } from "@mail/mime-normalize";
import { MAX_SUBJECT_LENGTH } from "./state.ts";

/** One line within the stored limit, never cut inside a character. */
export function storedSubject(subject: string): string {
  const line = subject.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.slice(0, MAX_SUBJECT_LENGTH).replace(/\p{Cs}/gu, "");
}

export function replySubject(subject: string): string {
  return `Re: ${withoutReplyPrefixes(subject)}`.trimEnd();
}
