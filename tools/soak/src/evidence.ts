import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { connect } from "node:tls";
import { testCertificates } from "@mail/testkit";
import type { Rig } from "./rig.ts";
import type { SentMail } from "./traffic.ts";

export interface Reply {
  readonly messageId?: string;
  readonly inReplyTo?: string;
  readonly text: string;
}

export interface Evidence {
  readonly sent: SentMail[];
  readonly uids: Map<string, number[]>;
  readonly log: ReturnType<typeof readLog>;
  readonly runs: ReturnType<Rig["runs"]>;
  readonly received: Rig["smtp"]["received"];
  readonly kept: readonly Reply[];
}

/** The replies that the channel has put on disk. They tell which mail a Message-ID in the log was about. */
export class KeptReplies {
  readonly replies: Reply[] = [];
  readonly #filesRead = new Set<string>();

  /** Call it after each life: the next one may tidy up. */
  collect(rig: Rig): void {
    for (const file of globSync(join(rig.stateFolders, "{outbox,undelivered}", "*.eml"))) {
      if (this.#filesRead.has(file)) continue;
      this.#filesRead.add(file);
      for (const record of readFileSync(file, "utf8").split(/^X-Outbox-Record: .*\r\n/m)) {
        const [block = "", ...body] = record.split("\r\n\r\n");
        const header = (name: string) => new RegExp(`^${name}:\\s+(<[^>]+>)`, "im").exec(block)?.[1];
        const [messageId, inReplyTo] = [header("Message-ID"), header("In-Reply-To")];
        if (messageId) this.replies.push({ messageId, inReplyTo, text: body.join("\n\n") });
      }
    }
  }
}

/** The UIDs of each Message-ID, as the server has them. Mail that is delivered together may be numbered out of order. */
export async function readUids(
  { imap: { host, port, user, password } }: Rig,
  count: number,
): Promise<Map<string, number[]>> {
  const socket = connect({ host, port, ca: (await testCertificates()).ca });
  // One at a time, for a server that truncates fetches.
  const fetchOf = (_: unknown, index: number) => `c UID FETCH ${index + 1} (UID BODY.PEEK[HEADER.FIELDS (MESSAGE-ID)])`;
  const fetches = Array.from({ length: count }, fetchOf).join("\r\n");
  socket.write(`a LOGIN "${user}" "${password}"\r\nb EXAMINE INBOX\r\n${fetches}\r\nd LOGOUT\r\n`);
  const uids = new Map<string, number[]>();
  for (const [, uid, messageId = ""] of (await text(socket)).matchAll(/\(UID (\d+) .*\r\nMessage-ID:\s+(<.*>)/gi)) {
    uids.set(
      messageId,
      [...(uids.get(messageId) ?? []), Number(uid)].sort((a, b) => a - b),
    );
  }
  return uids;
}

/** What an operator learns from the log. */
export function readLog(log: string) {
  const all = (pattern: RegExp) => [...log.matchAll(pattern)].map(([, found = ""]) => found);
  const listed = (key: string) => all(new RegExp(`^"${key}" .*?: (.*)`, "gm")).flatMap((list) => list.split(", "));
  const skips = [...log.matchAll(/UID (\d+)(?: from \S+)? (?:not run: (.*)|(confirms) UID)/g)];
  const reasons = Map.groupBy(skips, ([, uid]) => Number(uid));
  const refusals = [...log.matchAll(/Mail (<\S+>) to \S+ ended refused: (.*)\. It is kept/g)];
  return {
    uncertainUids: new Set([...listed("pending"), ...all(/UID (\d+) was interrupted/g)].map(Number)),
    uncertainSends: new Set([
      ...listed("outboundPending"),
      ...all(/Mail (<\S+>) (?:may not have been delivered|to \S+ ended uncertain)/g),
    ]),
    /** With the reason. */
    refusedSends: new Map(refusals.map(([, messageId = "", reason = ""]) => [messageId, reason])),
    lostSessions: all(/UID (\d+) from \S+ gets a fresh session/g),
    reasonsOf: (uid: number) => (reasons.get(uid) ?? []).map(([, , reason, confirms]) => reason ?? confirms ?? ""),
  };
}
