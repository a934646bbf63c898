import { once } from "node:events";
import { createInterface } from "node:readline";
import { createServer } from "node:tls";
import { testCertificates } from "@mail/testkit";
import { onTestFinished } from "vitest";

/**
 * Just enough IMAP to misbehave in chosen ways. `intercept(command, session)` may answer a command itself: with the
 * text of the tagged response, or with true for no answer.
 */
export async function scriptedServer(quirks = {}) {
  const { capabilities = "IDLE", intercept = () => undefined } = quirks;
  const sessions = new Set();
  const server = {
    user: "agent",
    password: "correct horse battery",
    port: 0,
    uidValidity: 7,
    uidNext: 1,
    mails: [],
    commands: [],
    get idling() {
      return [...sessions].some((session) => session.idleTag);
    },
    deliver(raws, uidStep = 1) {
      for (const raw of [raws].flat()) {
        server.uidNext += uidStep;
        server.mails.push({ uid: server.uidNext - 1, raw });
      }
      for (const session of sessions) if (session.idleTag) announce(session);
    },
    cut() {
      for (const { socket } of sessions) socket.destroy();
    },
  };

  function announce(session) {
    if (quirks.silent || session.known === server.mails.length) return;
    session.known = server.mails.length;
    session.send(`* ${session.known} EXISTS`);
  }

  function fetch(session, byUid, set, items) {
    const visible = server.mails.slice(0, quirks.silent ? session.known : undefined);
    if (visible.length === 0) return "BAD no messages";
    const keyOf = (index) => (byUid ? visible[index].uid : index + 1);
    const bound = (text) => (text === "*" ? keyOf(visible.length - 1) : Number(text));
    const ranges = set.split(",").map((range) => range.split(":").map(bound));
    const bounds = ranges.map((range) => [Math.min(...range), Math.max(...range)]);
    const indexes = [...visible.keys()].filter((i) =>
      bounds.some(([low, high]) => keyOf(i) >= low && keyOf(i) <= high),
    );
    const [, section, limit] = /BODY\.PEEK\[(\w*)\](?:<0\.(\d+)>)?/.exec(items) ?? [];
    const isTruncated = indexes.length > quirks.messageLimit;
    if (isTruncated) indexes.splice(0, indexes.length - quirks.messageLimit);
    for (const index of quirks.descending ? indexes.reverse() : indexes) {
      const { uid, raw } = visible[index];
      const start = `* ${index + 1} FETCH (UID ${uid}`;
      if (section === undefined) {
        session.send(`${start})`);
        continue;
      }
      const failure = quirks.beforeRow?.(uid, section, session);
      if (failure) return failure;
      const text = (section ? raw.slice(0, raw.indexOf("\r\n\r\n") + 4) : raw).slice(
        0,
        limit && (quirks.emptyPartials ? 0 : Number(limit)),
      );
      const facts = `RFC822.SIZE ${quirks.size ?? raw.length} INTERNALDATE "02-Mar-2026 10:00:00 +0100"`;
      const body = `BODY[${section}]<0> {${text.length}}\r\n${text})`;
      session.send(quirks.splitRows ? `${start} ${facts})\r\n${start} ${body}` : `${start} ${facts} ${body}`);
    }
    announce(session);
    return isTruncated ? quirks.truncatedAnswer : "OK done";
  }

  function answer(session, tag, command) {
    const [, uid, set, items] = /^(UID )?FETCH (\S+) (.*)/.exec(command) ?? [];
    if (set) return fetch(session, Boolean(uid), set, items);
    if (command.startsWith("LOGIN")) return `OK [CAPABILITY IMAP4rev1 ${capabilities}] welcome`;
    if (command === "NAMESPACE") {
      session.send('* NAMESPACE (("" "/")) NIL NIL');
      return "OK done";
    }
    if (command.startsWith("LIST")) {
      session.send('* LIST () "/" INBOX');
      return "OK done";
    }
    if (command === "EXAMINE INBOX") {
      session.known = server.mails.length;
      session.send(`* ${session.known} EXISTS\r\n* OK [UIDVALIDITY ${server.uidValidity}] ok`);
      if (quirks.uidNext !== false) session.send(`* OK [UIDNEXT ${quirks.uidNext ?? server.uidNext}] ok`);
      return "OK [READ-ONLY] done";
    }
    if (command === "IDLE" && capabilities.includes("IDLE")) {
      session.idleTag = tag;
      session.send("+ idling");
      announce(session);
      return true;
    }
    return command === "NOOP" ? "OK done" : "BAD unknown command";
  }

  const { key, cert } = await testCertificates();
  const listener = createServer({ key, cert, noDelay: true }, (socket) => {
    const session = { socket, send: (line) => socket.write(`${line}\r\n`) };
    sessions.add(session);
    socket.on("close", () => sessions.delete(session));
    if (!quirks.mute) session.send(`* OK [CAPABILITY IMAP4rev1 ${capabilities}] ready`);
    const lines = createInterface({ input: socket }).on("error", () => socket.destroy());
    lines.on("line", (line) => {
      if (line === "DONE") {
        session.send(`${session.idleTag} OK done`);
        session.idleTag = undefined;
        return;
      }
      const [, tag, command] = /^(\S+) ?(.*)/.exec(line);
      server.commands.push(command);
      const result = intercept(command, session) ?? answer(session, tag, command);
      if (result !== true) session.send(`${tag} ${result}`);
    });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  server.port = listener.address().port;
  onTestFinished(() => {
    server.cut();
    listener.close();
  });
  return server;
}
