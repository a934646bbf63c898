import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "@mail/testkit";
import { expect, test } from "vitest";
import { scriptedServer } from "./scripted-server.ts";
import { baselined, follow, mail, numbers } from "./support.ts";

const count = (server, start) => server.commands.filter((command) => command.startsWith(start)).length;
const abc = ["a", "b", "c"].map((subject) => mail(subject));

async function backlog(quirks, mails, options = {}) {
  const server = await scriptedServer(quirks);
  const store = await baselined(server);
  server.deliver(mails, options.uidStep);
  server.commands.length = 0;
  return { server, run: await follow(server, { store, ...options }) };
}

test("sends ID after the login, for a server that opens no folder without it", async () => {
  const intercept = (command, session) => {
    if (command.startsWith("LOGIN")) session.identified = false;
    if (command.startsWith("EXAMINE") && !session.identified) return "NO EXAMINE Unsafe Login";
    if (!command.startsWith("ID (")) return undefined;
    session.identified = true;
    return "OK done";
  };
  const { run } = await backlog({ capabilities: "ID", intercept }, abc);
  expect(await run.subjects(3)).toEqual(["a", "b", "c"]);
});

test("needs two fetches for a backlog, with no SEARCH and no ID that was not offered", async () => {
  const capabilities = "IDLE NAMESPACE ENABLE CONDSTORE COMPRESS=DEFLATE";
  const { server, run } = await backlog({ capabilities }, [...Array(500).fill(mail("junk")), ...abc]);
  await run.subjects(3);
  await waitUntil(() => server.idling);
  await sleep(700);
  expect(server.commands).toEqual([
    'LOGIN "agent" "correct horse battery"',
    "NAMESPACE",
    'LIST "" "INBOX"',
    'LSUB "" "INBOX"',
    "EXAMINE INBOX",
    "UID FETCH 1:* (INTERNALDATE RFC822.SIZE UID BODY.PEEK[HEADER]<0.16385>)",
    "UID FETCH 501:503 (BODY.PEEK[]<0.20000001> UID)",
    "IDLE",
  ]);
  expect(run.store.commits).toBeLessThan(5);
});

test("sends no LOGIN where it is disabled", async () => {
  const server = await scriptedServer({ capabilities: "LOGINDISABLED AUTH=PLAIN" });
  await expect(follow(server)).rejects.toMatchObject({ code: "login" });
  expect(server.commands).toEqual(["AUTHENTICATE PLAIN"]);
});

test.each([false, 1])("takes the highest UID as the baseline when UIDNEXT is %s", async (uidNext) => {
  const server = await scriptedServer({ uidNext });
  server.deliver(Array(600).fill(mail("old")), 10);
  const run = await follow(server);
  expect(run.store.disk.lastUid).toBe(6000);
  server.deliver(mail("new"));
  expect(await run.subjects(1)).toEqual(["new"]);
});

test("the sweep finds mail that IDLE never announces, and reads no mail twice", async () => {
  const server = await scriptedServer({ silent: true });
  const run = await follow(server, { pollInterval: 50 });
  await waitUntil(() => count(server, "IDLE"));
  server.deliver(mail("unannounced"));
  await run.subjects(1);
  const sweeps = count(server, "EXAMINE");
  await waitUntil(() => count(server, "EXAMINE") > sweeps + 2);
  expect(run.screened).toHaveLength(1);
  expect(run.eventsOf("disconnected")).toEqual([]);
});

test.each([
  ["renews a quiet IDLE", "IDLE", "IDLE"],
  ["keeps a quiet link with no IDLE", "", "NOOP"],
])("%s between long sweeps", async (_, capabilities, command) => {
  const server = await scriptedServer({ capabilities });
  const run = await follow(server, { account: { timeoutMs: 1500 }, pollInterval: 2 ** 40 });
  await waitUntil(() => count(server, command) >= 3);
  expect([count(server, "EXAMINE"), run.eventsOf("disconnected")]).toEqual([1, []]);
});

test("sweeps every ten seconds when an advertised IDLE is refused", async () => {
  const server = await scriptedServer({ intercept: (command) => (command === "IDLE" ? "NO not now" : undefined) });
  const run = await follow(server);
  await waitUntil(() => count(server, "IDLE"));
  server.deliver(mail("swept"));
  expect(await run.subjects(1)).toEqual(["swept"]);
  expect(count(server, "IDLE")).toBe(1);
});

test("reads mail that is announced during a fetch that leaves it out", async () => {
  const late = [mail("late")];
  const server = await scriptedServer({ beforeRow: () => server.deliver(late.splice(0)) });
  const run = await follow(server, { pollInterval: 3_600_000 });
  server.deliver(mail("first"));
  expect(await run.subjects(2)).toEqual(["first", "late"]);
});

test("sees a UIDVALIDITY that changes with no hang-up", async () => {
  const { server, run } = await backlog({}, abc);
  await run.subjects(3);
  await waitUntil(() => server.idling);
  server.uidValidity++;
  server.deliver(mail("imported"));
  expect(await run.event("baseline")).toMatchObject({ uidValidity: "8", previous: "7", lastUid: 4 });
  server.deliver(mail("new"));
  expect(await run.subjects(4)).toEqual(["a", "b", "c", "new"]);
});

test("mail that waits for its body when UIDVALIDITY changes is gone", async () => {
  const server = await scriptedServer({
    beforeRow(_uid, section) {
      if (section) return undefined;
      server.uidValidity = 8;
      return "BYE folder rebuilt";
    },
  });
  const run = await follow(server);
  server.deliver(abc);
  await waitUntil(() => run.gone.length === 3);
  expect(run.mails).toEqual([]);
});

test.each([
  ["in descending order", { descending: true }],
  ["partial fetches with nothing", { emptyPartials: true }],
  ["in split rows", { splitRows: true }],
  [
    "among flag notices",
    { beforeRow: (_, __, { send }) => void send("* 1 FETCH (UID 1 FLAGS ())\r\n* 2 FETCH (FLAGS ())") },
  ],
])("keeps UID order when the server answers %s", async (_, quirks) => {
  const { run } = await backlog(quirks, abc);
  await run.subjects(3);
  expect(run.mails.map(({ source }) => `${source}`)).toEqual(abc);
  expect(run.mails[0].arrival).toMatchObject({ size: abc[0].length, arrivedAt: new Date("2026-03-02T09:00:00Z") });
});

test("says that a source was cut when the server understates its size", async () => {
  const { run } = await backlog({ size: 5 }, mail("big", 1000), { screen: () => ({ maxBytes: 100 }) });
  await run.subjects(1);
  expect(run.mails[0]).toMatchObject({ sourceCut: true, source: { length: 100 } });
});

test.each([{}, { uidNext: false }])("crosses wide gaps between UIDs in few commands: %o", async (quirks) => {
  const subjects = numbers(1, 1100).map((number) => (number % 100 ? "junk" : `${number}`));
  const mails = subjects.map((subject) => mail(subject));
  const { server, run } = await backlog(quirks, mails, { uidStep: 3_000_000 });
  expect(await run.subjects(11)).toEqual(numbers(1, 11).map((number) => `${number}00`));
  expect(count(server, "UID FETCH")).toBeLessThanOrEqual(8);
});

test("a link that is cut in a batch of bodies repeats no mail", async () => {
  const cuts = new Set([2]);
  const beforeRow = (uid, section, { socket }) => !section && cuts.delete(uid) && Boolean(socket.end());
  const { run } = await backlog({ beforeRow }, abc);
  expect(await run.subjects(3)).toEqual(["a", "b", "c"]);
  expect([run.screened.length, run.eventsOf("disconnected").length]).toEqual([3, 1]);
});

test.each([
  ["body", "", "NO [SERVERBUG] damaged"],
  ["body", "", "BYE internal error"],
  ["header", "HEADER", "NO [SERVERBUG] damaged"],
  ["header", "HEADER", "BYE internal error"],
])("a mail whose %s fails (%j, %s) blocks no other, and is not lost", async (part, failing, answer) => {
  let damaged = true;
  const beforeRow = (uid, section) => damaged && uid === 2 && section === failing && answer;
  const { run } = await backlog({ beforeRow }, abc, { pollInterval: 1000 });
  expect(await run.subjects(2)).toEqual(["a", "c"]);
  expect(await run.event("postponed")).toMatchObject({ uid: 2 });
  expect(run.store.state.queued).toContainEqual({ uid: 2 });
  damaged = false;
  expect(await run.subjects(3)).toEqual(["a", "c", "b"]);
  expect(run.screened.at(-1)).toMatchObject({ uid: 2, resumed: part === "body" });
});

test("a mail that is deleted between its header and its body is gone", async () => {
  const server = await scriptedServer({
    intercept(command) {
      if (command.includes("PEEK[]")) server.mails.splice(1, 1);
    },
  });
  const run = await follow(server);
  server.deliver(abc);
  expect(await run.subjects(2)).toEqual(["a", "c"]);
  expect(run.gone).toMatchObject([{ uid: 2 }]);
});
