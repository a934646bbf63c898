import { expect, test } from "vitest";
import { probeFolder } from "../src/index.ts";
import { scriptedServer } from "./scripted-server.ts";
import { accountOf, baselined, follow, imapServer, mail, memoryStore, numbers } from "./support.ts";

const subjects = numbers(1, 10).map(String);
const mails = subjects.map((subject) => mail(subject));

test.each([1, 3, 5])(
  "a server that answers for %i mails at a time hides no mail, new or queued",
  async (messageLimit) => {
    const server = await imapServer({ messageLimit });
    const store = await baselined(server);
    await server.deliver(mails);
    const first = await follow(server, { store });
    expect(await first.subjects(10)).toEqual(subjects);
    first.follower.stop();

    const again = await follow(server, { store: memoryStore(store.state) });
    expect(await again.subjects(10)).toEqual(subjects);
    expect([first.gone, again.gone]).toEqual([[], []]);
    const probe = await probeFolder(await accountOf(server), { recent: 8 });
    expect(probe.mails.map(({ uid }) => uid)).toEqual(numbers(3, 8));
  },
);

test.each([
  ["in the tagged response alone", { truncatedAnswer: "OK [MESSAGELIMIT 3 8] partial" }],
  ["in the capability alone", { capabilities: "IDLE MESSAGELIMIT=3", truncatedAnswer: "OK [EXPUNGEISSUED] partial" }],
])("a limit that shows %s is noticed, among flag notices too", async (_, quirks) => {
  const beforeRow = (_uid, _section, { send }) => void send("* 1 FETCH (UID 1 FLAGS ())");
  const server = await scriptedServer({ messageLimit: 3, beforeRow, ...quirks });
  const store = await baselined(server);
  server.deliver(mails);
  expect(await (await follow(server, { store })).subjects(10)).toEqual(subjects);
});

test("a list of sparse UIDs is completed too", async () => {
  const server = await scriptedServer({ messageLimit: 100, truncatedAnswer: "OK [MESSAGELIMIT 100] partial" });
  const store = await baselined(server);
  server.deliver([mail("oldest"), ...Array(600).fill(mail("junk")), mail("newest")], 1000);
  expect(await (await follow(server, { store })).subjects(2)).toEqual(["oldest", "newest"]);
});
