import { ReadableStream, TransformStream } from "node:stream/web";
import { ImapFlow } from "imapflow";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import { answerTo, type Channel, type Entry } from "./protocol.ts";

const CONNECTIONS = 4;
/** Holds the headers and the first line of each benchmark mail. */
const HEAD_BYTES = 2048;

type Callback = (error?: Error | null) => void;
const step = (begin: (done: Callback) => void) =>
  new Promise<void>((resolve, reject) => begin((error) => (error ? reject(error) : resolve())));

/** One fetch and four SMTP connections, on the libraries that we use, with no MIME parsing and no state. */
export function bareWire(entry: Entry): Channel {
  const imap = new ImapFlow({
    host: entry.imapHost,
    port: entry.imapPort,
    secure: true,
    auth: { user: entry.imapUser, pass: entry.imapPassword },
    logger: false,
    disableCompression: true,
    disableAutoEnable: true,
  });
  const connections = Array.from(
    { length: CONNECTIONS },
    () => new SMTPConnection({ host: entry.smtpHost, port: entry.smtpPort, secure: true }),
  );

  async function* replies() {
    await imap.connect();
    const { exists } = await imap.mailboxOpen("INBOX", { readOnly: true });
    if (exists === 0) return;
    for await (const { source } of imap.fetch("1:*", { source: true })) {
      const head = source?.toString("latin1", 0, HEAD_BYTES) ?? "";
      const to = /^From: (.*)/m.exec(head)?.[1] ?? "";
      if (!entry.allowedUsers.includes(to)) continue;
      const parent = /^Message-ID: (.*)/m.exec(head)?.[1];
      yield { to, raw: `From: ${entry.address}\r\nTo: ${to}\r\nIn-Reply-To: ${parent}\r\n\r\n${answerTo(head)}\r\n` };
    }
  }

  async function logIn(smtp: SMTPConnection): Promise<void> {
    await step((done) => smtp.connect(done));
    // Nagle's algorithm would hold back the end of each mail.
    if (smtp._socket) smtp._socket.setNoDelay(true);
    await step((done) => smtp.login({ user: entry.smtpUser, pass: entry.smtpPassword }, done));
  }

  return {
    async connect() {
      // The stream reads ahead, so the fetch never waits for SMTP.
      const queue = ReadableStream.from(replies())
        .pipeThrough(new TransformStream({}, {}, { highWaterMark: Infinity }))
        .getReader();
      await Promise.all(
        connections.map(async (smtp) => {
          await logIn(smtp);
          for (let next = await queue.read(); !next.done; next = await queue.read()) {
            const { to, raw } = next.value;
            await step((done) => smtp.send({ from: entry.address, to }, raw, done));
          }
        }),
      );
    },
    disconnect() {
      imap.close();
      for (const smtp of connections) smtp.close();
    },
  };
}
