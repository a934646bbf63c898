import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { connect } from "node:tls";
import { testCertificates } from "@mail/testkit";
import type { Rig } from "./rig.ts";

export interface Reply {
  readonly messageId?: string;
  readonly inReplyTo?: string;
  readonly text: string;
}

/** The replies that the channel has put on disk. They tell which mail a Message-ID in the log was about. */
export class KeptReplies {
  readonly replies: Reply[] = [];
  readonly #filesRead = new Set<string>();

  /** Call it after each life: the next one may tidy up. */
  collect(rig: Rig): void {
    for (const file of globSync(join(dirname(rig.statePath()), "{outbox,undelivered}", "*.eml"))) {
      if (this.#filesRead.has(file)) continue;
      this.#filesRead.add(file);
      const blocks = readFileSync(file, "utf8").split("\r\n\r\n");
      for (const [index, block] of blocks.entries()) {
        const header = (name: string) => new RegExp(`^${name}:\\s+(<[^>]+>)`, "im").exec(block)?.[1];
        const [messageId, inReplyTo] = [header("Message-ID"), header("In-Reply-To")];
        if (messageId) this.replies.push({ messageId, inReplyTo, text: blocks[index + 1] ?? "" });
      }
    }
  }
}

/** The UIDs of each Message-ID, as the server has them. Mail that is delivered together may be numbered out of order. */
export async function readUids({ imap: { host, port, user, password } }: Rig): Promise<Map<string, number[]>> {
  const socket = connect({ host, port, ca: (await testCertificates()).ca });
  const fetch = "UID FETCH 1:* (UID BODY.PEEK[HEADER.FIELDS (MESSAGE-ID)])";
  socket.write(`a LOGIN "${user}" "${password}"\r\nb EXAMINE INBOX\r\nc ${fetch}\r\nd LOGOUT\r\n`);
  const uids = new Map<string, number[]>();
  for (const [, uid, messageId = ""] of (await text(socket)).matchAll(/\(UID (\d+) .*\r\nMessage-ID:\s+(<.*>)/gi)) {
    uids.set(messageId, [...(uids.get(messageId) ?? []), Number(uid)]);
  }
  return uids;
}

/** What an operator learns from the log. */
export function readLog(log: string) {
  const all = (pattern: RegExp) => [...log.matchAll(pattern)].map(([, found = ""]) => found);
  const listed = (key: string) => all(new RegExp(`^"${key}" .*?: (.*)`, "gm")).flatMap((list) => list.split(", "));
  const skips = [...log.matchAll(/UID (\d+)(?: from \S+)? (?:not run: (.*)|(confirms) UID)/g)];
  const reasons = Map.groupBy(skips, ([, uid]) => Number(uid));
  return {
    uncertainUids: new Set([...listed("pending"), ...all(/UID (\d+) was interrupted/g)].map(Number)),
    uncertainSends: new Set([
      ...listed("outboundPending"),
      ...all(/Mail (<\S+>) (?:may not have been delivered|to \S+ ended uncertain)/g),
    ]),
    refusedSends: new Set(all(/Mail (<\S+>) to \S+ ended refused/g)),
    reasonsOf: (uid: number) => (reasons.get(uid) ?? []).map(([, , reason, confirms]) => reason ?? confirms ?? ""),
  };
}
