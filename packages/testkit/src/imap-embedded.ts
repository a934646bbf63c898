import { createRequire } from "node:module";
import { acceptsToken } from "./account.ts";
import type { Command, Connection, Hoodiecrow } from "./hoodiecrow.ts";
import { limitMessages } from "./imap-message-limit.ts";
import type { ImapServer, ImapSettings } from "./imap-types.ts";
import { listen } from "./support.ts";

function finish(connection: Connection, command: Command, status: "OK" | "NO", text: string): void {
  connection.send({ tag: command.tag, command: status, attributes: [{ type: "TEXT", value: text }] }, text, command);
}

/** hoodiecrow's own IDLE keeps pushing after DONE, and its timer outlives a cut connection. */
function idle(server: Hoodiecrow): void {
  server.registerCapability("IDLE");
  server.setCommandHandler("IDLE", (connection, command, _line, done) => {
    connection.directNotifications = true;
    connection.inputHandler = () => {
      connection.inputHandler = false;
      connection.directNotifications = false;
      finish(connection, command, "OK", "IDLE terminated");
    };
    connection.socket?.write("+ idling\r\n");
    connection.processNotifications();
    done();
  });
}

/** Records each secret, and refuses with the response code of RFC 5530, as real servers do. */
function authentication(server: Hoodiecrow, { user, accessToken }: ImapSettings, logins: string[]): void {
  const handle = (
    name: string,
    read: (values: string[]) => (string | undefined)[],
    accepts: (secret: string) => boolean,
  ) =>
    server.setCommandHandler(name, (connection, command, _line, done) => {
      const [login, secret = ""] = read((command.attributes ?? []).map(({ value }) => value));
      logins.push(secret);
      if (login === user && accepts(secret)) {
        connection.state = "Authenticated";
        finish(connection, command, "OK", "Logged in");
      } else {
        finish(connection, command, "NO", "[AUTHENTICATIONFAILED] Authentication failed");
      }
      done();
    });

  handle(
    "LOGIN",
    (values) => values.map((value) => Buffer.from(value, "latin1").toString()),
    (password) => password === server.users[user]?.password,
  );
  if (accessToken === undefined) return;
  server.registerCapability("AUTH=XOAUTH2");
  handle(
    "AUTHENTICATE XOAUTH2",
    ([response = ""]) => {
      const [login, bearer] = Buffer.from(response, "base64").toString().split("\x01");
      return [login?.replace("user=", ""), bearer?.replace("auth=Bearer ", "")];
    },
    (token) => acceptsToken(accessToken, token),
  );
}

export async function startEmbedded(settings: ImapSettings): Promise<ImapServer> {
  const { user, password, tls, certificate } = settings;
  const logins: string[] = [];
  const commands: string[] = [];
  const hoodiecrow: (options: object) => Hoodiecrow = createRequire(import.meta.url)("hoodiecrow-imap");
  const server = hoodiecrow({
    secureConnection: tls === "implicit",
    credentials: { key: certificate.key, cert: certificate.cert },
    users: { [user]: { password } },
    plugins: [
      "SASL-IR",
      "NAMESPACE",
      "UNSELECT",
      "LITERALPLUS",
      ...(tls === "starttls" ? ["STARTTLS"] : []),
      ...(settings.idle === false ? [] : [idle]),
      (scripted: Hoodiecrow) => authentication(scripted, settings, logins),
      ...(settings.plugins ?? []),
    ],
  });
  server.setMaxListeners(0);
  if (settings.messageLimit) limitMessages(server, settings.messageLimit);
  server.connectionHandlers.push((connection) => {
    // hoodiecrow drops every listener at the close, and a write that a cut interrupted fails after that.
    const { socket } = connection;
    socket?.on("close", () => socket.on("error", () => {}));
    const schedule = connection.scheduleCommand.bind(connection);
    connection.scheduleCommand = (line) => {
      commands.push(line);
      schedule(line);
    };
  });
  const listener = await listen(server.server);
  const inbox = server.getMailbox("INBOX");

  return {
    host: "localhost",
    port: listener.port,
    user,
    password,
    logins,
    commands,
    server,
    async deliver(raw) {
      // hoodiecrow writes strings as latin1, one byte for each character.
      for (const mail of [raw].flat())
        server.appendMessage("INBOX", [], new Date(), Buffer.from(mail).toString("latin1"));
    },
    async expunge(uid) {
      const index = inbox.messages.findIndex((message) => message.uid === uid);
      if (index < 0) return;
      inbox.messages.splice(index, 1);
      server.notify({ tag: "*", attributes: [index + 1, { type: "ATOM", value: "EXPUNGE" }] }, inbox);
    },
    flags: async () => Object.fromEntries(inbox.messages.map(({ uid, flags }) => [uid, [...flags]])),
    async resetUidValidity() {
      listener.cut();
      inbox.uidvalidity += 1;
      inbox.uidnext = 1;
      for (const message of inbox.messages) message.uid = inbox.uidnext++;
    },
    cutConnections: async () => listener.cut(),
    close: listener.close,
  };
}
