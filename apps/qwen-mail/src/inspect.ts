import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { messageOf } from "@mail/agent";
import { normalizeMail, readHeaders } from "@mail/mime-normalize";
import { automaticReason } from "@mail/sender-policy";
import { entrySchema } from "qwen-email-channel/settings/schema";
import { fail, print, printJson, printSection, type ReportOptions } from "./output.ts";

const { maxMessageBytes, maxAttachmentBytes, maxTextLength } = entrySchema
  .pick({ maxMessageBytes: true, maxAttachmentBytes: true, maxTextLength: true })
  .parse({});
const NO_CONTENT = { subject: "", text: "", quoted: "", signature: "", attachments: [], omitted: [] };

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
    const { kind: _kind, ...content } = mail;
    const attachments = mail.attachments.map(({ content, ...rest }) => ({ ...rest, size: content.length }));
    return { file, ...content, attachments, ignored, error: null };
  } catch (error) {
    return { file, ...NO_CONTENT, ignored, error: messageOf(error) };
  }
}

const linesOf = (text: string) => (text ? text.replaceAll("\t", "    ").split("\n") : []);

function show({ file, subject, ignored, text, quoted, signature, attachments, omitted }: Report, isFirst: boolean) {
  if (!isFirst) print("");
  print(`File: ${file}`, `Subject: ${subject}`);
  if (ignored) print(`Ignored as automatic mail: ${ignored}`);
  else if (!text.trim() && attachments.length === 0) print("It has no new text and no files, so nothing would run.");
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
