import { channelEntry, type ImapKind, scratchDirectory, startImap, startRelay, startSmtp } from "@mail/testkit";
import { SENDERS } from "./mails.ts";

export type Servers = Awaited<ReturnType<typeof startServers>>;

/** IMAP and SMTP over TLS, behind relays when there is a round trip to add. Replies are not parsed as they arrive. */
export async function startServers(roundTripMilliseconds = 0, kind: ImapKind = "dovecot") {
  const [imap, smtp] = await Promise.all([startImap({ kind }), startSmtp({ parse: false })]);
  const delayMilliseconds = roundTripMilliseconds / 2;
  const relays = await Promise.all(
    (delayMilliseconds > 0 ? [imap, smtp] : []).map(({ port }) => startRelay({ port, delayMilliseconds })),
  );
  const [imapPort, smtpPort] = [relays[0]?.port ?? imap.port, relays[1]?.port ?? smtp.port];
  const entry = channelEntry({ ...imap, port: imapPort }, { ...smtp, port: smtpPort }, SENDERS);
  return {
    imap,
    smtp,
    entry: { ...entry, cwd: scratchDirectory() },
    close: () => Promise.all([...relays, imap, smtp].map((server) => server.close())),
  };
}

/** Closes what `opening` gives, however `use` ends. */
export async function using<T extends { close(): Promise<unknown> }, Result>(
  opening: Promise<T>,
  use: (opened: T) => Promise<Result>,
): Promise<Result> {
  const opened = await opening;
  try {
    return await use(opened);
  } finally {
    await opened.close();
  }
}
