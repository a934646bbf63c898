export type Log = (line: string) => void;

/** Joins the parts that are there, with a blank line between them. */
export const paragraphs = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n\n");

export const lines = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n");

export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, " ");
}

/** Sets off text that is not ours. Characters that would hide or reorder a part of it are spelt out. */
export function verbatim(text: string): string {
  const spell = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  const visible = text
    .replaceAll("\r\n", "\n")
    .replace(/[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}\u{e0000}-\u{e007f}]/gu, spell);
  return visible.trimEnd().replace(/^/gm, "    ");
}

/** The start of a text, never cut inside a character. */
export function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/\p{Cs}$/u, "");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.max(1, Math.round(milliseconds / 1000));
  if (seconds < 90) return counted(seconds, "second");
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? counted(minutes, "minute") : counted(Math.round(minutes / 60), "hour");
}

/** To the minute, as in "Sat, 02 Jan 2027 09:30 UTC". */
export function dateAndTime(epochMilliseconds: number): string {
  return new Date(epochMilliseconds).toUTCString().replace(/:\d\d GMT$/, " UTC");
}

/** Errors that crossed JSON-RPC arrive as plain objects, with the useful part under `data`. */
export function messageOf(error: unknown): string {
  const { message = String(error), data } = (error ?? {}) as { message?: string; data?: { details?: unknown } };
  return typeof data?.details === "string" ? `${message}: ${data.details}` : message;
}
