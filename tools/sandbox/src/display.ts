import { isUtf8 } from "node:buffer";
import { stripVTControlCharacters, styleText } from "node:util";
import type { ReceivedMail } from "@mail/testkit";

const PREVIEW_LINES = 30;

export const dim = (text: string) => styleText("dim", text);

/** A model's words must not steer the terminal. */
const printable = (text: string) => stripVTControlCharacters(text).replaceAll(/[^\P{Cc}\n\t]/gu, "");

function wrap(line: string): string[] {
  const width = Math.max((process.stdout.columns ?? Number.POSITIVE_INFINITY) - "│ ".length, 1);
  return line.length <= width
    ? [line]
    : (line.match(new RegExp(`.{1,${width}}(?: |$)|.{${width}}`, "gu")) ?? []).map((part) => part.trimEnd());
}

function box(color: "cyan" | "green", title: string, body: string): string {
  const lines = printable(body).trimEnd().split("\n").flatMap(wrap);
  const edge = (mark: string) => styleText(color, mark);
  const top = `${edge("┌")} ${styleText("bold", printable(title))}`;
  return ["", top, ...lines.map((line) => `${edge("│")} ${line}`), edge("└")].join("\n");
}

function preview({ filename, content }: ReceivedMail["attachments"][number]): string {
  const lines = isUtf8(content) ? content.toString().trimEnd().split("\n") : [];
  const shown = lines.length > PREVIEW_LINES ? [...lines.slice(0, PREVIEW_LINES), "…"] : lines;
  return [`Attachment ${filename} (${content.length} bytes)`, ...shown].join("\n    ");
}

export const showSent = (subject: string, text: string) => box("green", `You: ${subject}`, text);

export const showReceived = ({ subject, text, attachments }: ReceivedMail) =>
  box("cyan", `Agent: ${subject}`, [text.trimEnd(), ...attachments.map(preview)].join("\n\n"));
