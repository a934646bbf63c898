import { createHash, randomBytes } from "node:crypto";
import { composeMail, type ImapServer, type MailFields } from "@mail/testkit";
import { MAX_IDS, MAX_REFERENCES, MAX_ROUTES, MAX_SUBJECT_LENGTH } from "../../../packages/thread-routes/src/state.ts";
import { MAX_RECENT } from "../../../packages/uid-cursor/src/state.ts";

export const MIB = 1024 * 1024;
export const SENDER_DOMAIN = "example.org";
export const SENDERS = Array.from({ length: 50 }, (_, index) => `sender${index}@${SENDER_DOMAIN}`);
export const LINE = "Please look at the failing build and tell me what you find there.\n";
/** With its headers, a mail comes to 2 kB. */
const TEXT_BYTES = 1500;
const JUNK_PER_DELIVERY = 5000;

export const fill = (unit: string, bytes: number) => unit.repeat(Math.floor(bytes / unit.length));
export const senderOf = (number: number) => SENDERS[number % SENDERS.length] as string;

export function taskFields(number: number, attachmentBytes = 0): MailFields & { readonly text: string } {
  return {
    from: senderOf(number),
    subject: `Build ${number}`,
    text: `This is task-${number}.\n${fill(LINE, TEXT_BYTES)}`,
    attachments: attachmentBytes > 0 ? [{ filename: "dump.bin", content: randomBytes(attachmentBytes) }] : [],
  };
}

/** Mails with a passing verdict, each from another sender who is not on the list. */
export async function deliverJunk(imap: ImapServer, count: number): Promise<void> {
  const fields = { ...taskFields(0), from: "stranger-N@example.net", messageId: "<stranger-N@example.net>" };
  const template = String((await composeMail(fields)).raw);
  for (let done = 0; done < count; done += JUNK_PER_DELIVERY) {
    const length = Math.min(JUNK_PER_DELIVERY, count - done);
    await imap.deliver(Array.from({ length }, (_, index) => template.replaceAll("-N@", `-${done + index}@`)));
  }
}

/** Just under the default limit of 10 MiB once encoded. */
export const LARGE_MAILS = {
  attachment: (fields: MailFields) => ({
    ...fields,
    attachments: [1, 2].map((number) => ({ filename: `${number}.bin`, content: randomBytes(3_650_000) })),
  }),
  text: (fields: MailFields) => ({ ...fields, text: `${fields.text}${fill(LINE, 9_850_000)}` }),
  HTML: (fields: MailFields) => ({
    ...fields,
    text: undefined,
    html: `<p>${fields.text?.split("\n")[0]}</p>\n${fill(`<p>${LINE.trim()}</p>\n`, 9_850_000)}`,
  }),
} satisfies Record<string, (fields: MailFields) => MailFields>;

/** Routes and duplicates at every limit, in the keys that both channels share. */
export function fullState() {
  const digest = (text: string) => createHash("sha256").update(text).digest("hex");
  const routes = Array.from({ length: MAX_ROUTES }, (_, route) => {
    const ids = Array.from({ length: MAX_IDS }, (_, id) => `<${digest(`${route} ${id}`).slice(0, 36)}@client.example>`);
    return {
      sender: senderOf(route),
      threadId: digest(`thread ${route}`),
      parent: ids.at(-1) as string,
      references: [...ids.slice(0, 1), ...ids.slice(1 - MAX_REFERENCES)],
      subject: `Thread ${route} `.padEnd(MAX_SUBJECT_LENGTH, "x"),
      ids,
    };
  });
  return { routes, recent: Array.from({ length: MAX_RECENT }, (_, index) => digest(`mail ${index}`)) };
}
