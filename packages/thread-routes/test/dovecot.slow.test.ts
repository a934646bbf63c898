import { once } from "node:events";
import { createInterface } from "node:readline";
import { connect } from "node:tls";
import { imapKinds, startImap, testCertificates } from "@mail/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { emptyRoutesState, ThreadRoutes } from "../src/index.ts";

const ANN = "ann@example.org";

/** Three rounds between Ann and us, in order. `asDelivered` is what our provider makes of a mail. */
function conversation({ opened, asDelivered }) {
  const routes = new ThreadRoutes(emptyRoutesState(), { storeId: "store", domain: "example.com" });
  const mails = opened ? [asDelivered(routes.open(ANN, "News"))] : [];
  for (const round of [1, 2, 3]) {
    const last = mails.at(-1);
    const references = last ? [...last.references, last.messageId] : [];
    const task = { messageId: `<${round}@x>`, inReplyTo: references.slice(-1), references, subject: "Task" };
    const { thread } = routes.locate(ANN, task);
    routes.save(thread);
    mails.push({ ...task, byAnn: true }, asDelivered(routes.reply(thread)));
  }
  return mails;
}

/** Each mail has a subject of its own, so that only References can join them. */
async function threadsOf(mails) {
  const imap = await startImap({ kind: "dovecot" });
  onTestFinished(() => imap.close());
  await imap.deliver(
    mails.map(({ messageId, references }, index) =>
      [`Message-ID: ${messageId}`, `References: ${references.join(" ")}`, `Subject: ${index}`, "", "Hi"].join("\r\n"),
    ),
  );
  const socket = connect({ host: imap.host, port: imap.port, ca: (await testCertificates()).ca });
  onTestFinished(() => void socket.destroy());
  await once(socket, "data");
  socket.write(`a LOGIN "${imap.user}" "${imap.password}"\r\nb EXAMINE INBOX\r\nc THREAD REFERENCES UTF-8 ALL\r\n`);
  for await (const line of createInterface(socket)) if (line.startsWith("* THREAD")) return line;
}

describe.skipIf(!imapKinds.includes("dovecot")).each([
  ["that Ann began", false],
  ["that we opened", true],
])("under Dovecot, a conversation %s", (_, opened) => {
  const kept = (mail) => mail;
  const replaced = (mail) => ({ ...mail, messageId: mail.messageId.replace("<", "<provider-") });

  test.each([
    ["all its mail", kept, () => true],
    ["only our mail", kept, (mail) => !mail.byAnn],
    ["replaced Message-IDs", replaced, () => true],
    ["only our mail, with replaced Message-IDs", replaced, (mail) => !mail.byAnn],
  ])("is one thread in order, with %s", async (_, asDelivered, isInFolder) => {
    const mails = conversation({ opened, asDelivered }).filter(isInFolder);
    expect(await threadsOf(mails)).toBe(`* THREAD (${mails.map((_, index) => index + 1).join(" ")})`);
  });
});
