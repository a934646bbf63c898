import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { messageOf } from "@mail/agent";
import { normalizeMail, readHeaders } from "@mail/mime-normalize";
import { automaticContentReason, automaticReason } from "@mail/sender-policy";
import { entrySchema } from "qwen-email-channel/settings/schema";
import { fail, print, printJson, printSection, type ReportOptions } from "./output.ts";

const { maxMessageBytes, maxAttachmentBytes, maxTextLength } = entrySchema
  .pick({ maxMessageBytes: true, maxAttachmentBytes: true, maxTextLength: true })
  .parse({});
const NO_CONTENT = { subject: "", text: "", quoted: "", signature: "", attachments: [], omitted: [], undecoded: false };

type Report = Awaited<ReturnType<typeof examine>>;

export async function inspect(files: readonly string[], { json }: ReportOptions): Promise<void> {
  for (const [index, file] of files.entries()) {
    if (!process.stdout.writable) return;
    const report = await examine(file);
    if (json) printJson(report);
    else if (!report.error) show(report, index === 0);
    if (report.error) fail(`${file}: ${report.error}`);
  }
}

async function examine(file: string) {
  let ignored: string | null = null;
  try {
    // `end` is inclusive, so this reads one byte past the limit at most.
    const source = await buffer(createReadStream(file, { end: maxMessageBytes }));
    ignored = automaticReason(readHeaders(source));
    if (source.length > maxMessageBytes)
      throw new Error(`it is larger than ${maxMessageBytes} bytes (maxMessageBytes)`);
    const mail = await normalizeMail(source, { maxAttachmentBytes });
    if (mail.kind === "unreadable") throw new Error(mail.reason);
    ignored ??= automaticContentReason(mail, source);
    const { kind: _kind, verbatim: _verbatim, ...content } = mail;
    const attachments = mail.attachments.map(({ content, ...rest }) => ({ ...rest, size: content.length }));
    return { file, ...content, attachments, ignored, error: null };
  } catch (error) {
    return { file, ...NO_CONTENT, ignored, error: messageOf(error) };
  }
}

const linesOf = (text: string) => (text ? text.replaceAll("\t", "    ").split("\n") : []);

function outlookOf({ ignored, text, quoted, attachments }: Report): string[] {
  if (ignored) return [`Ignored as automatic mail: ${ignored}`];
  if (text.trim() || attachments.length > 0) return [];
  if (!quoted.trim()) return ["It has no new text and no files, so nothing would run."];
  return ["All of its text is quoted. The channel compares that with what it sent, and reads what the sender added."];
}

function show(report: Report, isFirst: boolean) {
  const { file, subject, text, quoted, signature, attachments, omitted, undecoded } = report;
  if (!isFirst) print("");
  print(`File: ${file}`, `Subject: ${subject}`);
  print(...outlookOf(report));
  if (undecoded) print("Some of its text did not decode. It is shown below as the agent would get it.");
  const overflow = text.length > maxTextLength ? ` (what is past ${maxTextLength} characters arrives as a file)` : "";
  printSection(`Text${overflow}`, linesOf(text));
  printSection("Signature", linesOf(signature));
  printSection("Quoted history", linesOf(quoted));
  printSection(
    "Attachments",
    attachments.map(({ name, mimeType, size }) => `${name} (${mimeType}, ${size} bytes)`),
  );
  printSection(
    "Left out",
    omitted.map(({ name, reason }) => `${name}: ${reason}`),
  );
}
