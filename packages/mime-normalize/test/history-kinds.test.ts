import { describe, expect, test } from "vitest";
import { splitBody } from "../src/history/split.ts";
import { compareQuote, findCommand } from "../src/index.ts";
import { OLD, PLAIN_HISTORY } from "./clients.ts";
import { html, plain, read } from "./mail.ts";

const A = "Agent <agent@example.com>";
const NOTES = {
  "labels above their values": `${A}\n01/05/26 10:00\n\nTo\nAnn <ann@example.com>\ncc\n\nSubject\nRe: task\n\n\n`,
  "a Notes name and further lines": `Agent/London/Example@Example \nSent by: relay@example.com\n01/05/2026 10:00 AM\nPlease respond to\n${A}\n\n\nTo\nAnn\ncc\nBob\nSubject\nRe: task\n`,
  "a bare name": "Build Agent\n01/05/2026 10:00 AM\n\nTo\nAnn\ncc\n\nSubject\ntask\n",
  German: `"Agent" <agent@example.com>\n05.01.2026 10:00\n\nAn\nAnn\nKopie\n\nThema\nAntwort: task\n`,
  French: "agent@example.com\n05/01/2026 10:00\n\nA\nAnn\ncc\n\nObjet\ntask\n",
  "two columns": `      Agent\n      <agent@example.c\n      om>                    To\n                  Ann\n      01/05/2026 10:00       cc\n\n                        Subject\n                  Re: task\n`,
  "the date beside the sender": `${A} on 01/05/2026 10:00:00 AM\n\nTo:   Ann\ncc:\nSubject:  Re: task\n`,
  "labels with colons": `${A}\n01/05/2026 10:00\n\n    To:     Ann\n    cc:\n    Subject:    Re: task\n`,
  "every value below its label": `From:\n${A}\nTo:\nAnn\nDate:\n01/05/2026 10:00\nSubject:\nRe: task\n`,
  "a summary line": `Inactive hide details for Agent ---01/05/2026 10:00:00---The build is\n\nFrom:\t${A}\nTo:\tAnn\nDate:\t01/05/2026 10:00\nSubject:\tRe: task\n`,
};

describe("the history of Lotus Notes", () => {
  test.each(Object.entries(NOTES))("with %s", async (_, opening) => {
    const reply = await read(plain(`Go ahead.\n\nAnn\n\n${opening}\n${OLD}`));
    expect(reply.quoted).toContain(OLD);
    expect(compareQuote(reply, OLD)).toEqual({ text: "Go ahead.\n\nAnn", typed: [], history: "" });
  });

  test("as a table in HTML", async () => {
    const fields = "<tr><td>To<td>Ann<tr><td>cc<td><tr><td>Subject<td>Re: task";
    const table = `<table><tr><td><b>Agent &lt;agent@example.com&gt;</b><p>01/05/2026 10:00</p><td><table>${fields}</table></table>`;
    expect((await read(html(`Go ahead.<br><br>${table}<br>${OLD}`))).text).toBe("Go ahead.");
  });

  test.each(["Book it\n\nAnn Lee\n01/05/2026 10:00\n\nTo\nParis", `Invite\n\n${A}\nTo\nAnn\nSubject\nLunch`])(
    "is not seen in %j",
    async (body) => expect((await read(plain(body))).text).toBe(body),
  );
});

describe("a mail with nothing but an earlier mail", () => {
  const bobs =
    "From: bob@example.org\nTo: ann@example.com\nDate: 05.01.2026 08:17\nSubject: Bug\n\nThe export is empty.";
  const threaded = (body) => `References: <1@example.org>\r\n${plain(body)}`;

  test.each(["W.: Bug", "VS: Bug", "Továbbítva: Bug", "Chuyển tiếp: Bug"])("is a forward under %s", async (subject) => {
    for (const body of [bobs, `----- Original Message ----\n${bobs}`, `Sent from my iPhone\n\n${bobs}`]) {
      expect(await read(threaded(body), subject)).toMatchObject({ text: expect.stringContaining(bobs), quoted: "" });
      expect((await read(plain(body), subject)).text).toContain(bobs);
    }
  });

  test("is an empty reply if its subject says so", async () => {
    expect((await read(threaded(bobs), "Re: Bug")).text).toBe("");
  });

  test.each(["Outlook, English", "Thunderbird", "Foxmail"])(
    "is an empty reply if it quotes its recipient: %s",
    async (client) => {
      expect((await read(threaded(PLAIN_HISTORY[client]), "Trả lời: task")).text).toBe("");
    },
  );
});

const HEAD = "diff --git a/a.md b/a.md\n--- a/a.md\n+++ b/a.md\n";
const COMMIT =
  "From 3f2a1b Mon Sep 17 00:00:00 2001\nFrom: Bob <bob@example.org>\nDate: Mon, 5 Jan 2026 10:00:00 +0100\nSubject: [PATCH] Fix\n\n";
const PATCHES = {
  "a last blank context line": `${HEAD}@@ -1,2 +1,2 @@\n-old\n+new\n `,
  "a last blank context line without its space": `${HEAD}@@ -1,2 +1,2 @@\n-old\n+new\n`,
  "spaces at its end": `${HEAD}@@ -1 +1 @@\n-old\n+new  `,
  "carriage returns": `${HEAD}@@ -1,2 +1,2 @@\n-old\r\n+new\r\n \r`,
  "a last line like a rule": `${HEAD}@@ -1,2 +1 @@\n Title\n------`,
  "a last line like a delimiter": `${HEAD}@@ -1,2 +1 @@\n Title\n-- `,
  "a mail in its context": `${HEAD}@@ -1,4 +1,5 @@\n+new\n On 5 Jan 2026 at 10:00, ${A} wrote:\n > hello\n \n Sent from my iPhone`,
  "git's trailer": `${COMMIT}On 5 Jan 2026 ${A} wrote:\n> slow\n---\n${HEAD}@@ -1,2 +1,2 @@\n-old\n+new\n \n-- \n2.43.0`,
};

describe.each(Object.entries(PATCHES))("a patch with %s", (_, patch) => {
  const split = (body, role) => splitBody(body, { role, from: "ann@example.com", recipients: "agent@example.com" });
  const text = `Apply it.\n\n${patch}`;

  test.each(["first", "reply", "forward"])("ends a %s mail unchanged", (role) => {
    expect(split(`${text}\n\n\n`, role).text).toBe(text);
  });

  test.each([PLAIN_HISTORY["Gmail, English"], PLAIN_HISTORY["Outlook, English"], "-- \nAnn Lee"])(
    "stays unchanged above %j",
    (below) => expect(compareQuote(split(`${text}\n\n${below}`, "reply"), `${OLD}\n\nShall I deploy?`).text).toBe(text),
  );

  test("comes out of a whole mail unchanged", async () => {
    const source = `${text}\n\n${PLAIN_HISTORY["Gmail, English"]}`.replaceAll("\n", "\r\n");
    expect((await read(plain(source))).text).toContain(patch);
  });

  test("stays unchanged below a command", () => {
    expect(findCommand(`/review\n${patch}\n`).rest).toBe(patch);
  });
});
