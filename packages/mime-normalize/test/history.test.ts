import { describe, expect, test } from "vitest";
import { findCommand } from "../src/index.ts";
import { HTML_HISTORY, OLD, PLAIN_HISTORY } from "./clients.ts";
import { html, plain, read } from "./mail.ts";

const ON = "On Mon, Jan 5, 2026 at 10:00 Agent <agent@example.com> wrote:";
const OUTLOOK = PLAIN_HISTORY["Outlook, English"];
const DISCLAIMER =
  "This email is confidential and meant for the addressee alone. If you got it in error, tell us and delete it.";
const RAW = "From: Bob <bob@example.org>\nDate: Mon, 5 Jan 2026 10:00:00 +0100\nSubject: Hi";
const textOf = async (body, subject) => (await read(plain(body), subject)).text;

describe.each([
  ["plain text", PLAIN_HISTORY, (text, history) => plain(`${text}\n\n${history}`)],
  ["HTML", HTML_HISTORY, (text, history) => html(`<div>${text}</div>${history}`)],
])("history in %s", (_, clients, compose) => {
  test.each(Object.entries(clients))("%s", async (_, history) => {
    const reply = await read(compose("Deploy it.", history));
    expect(reply.text).toBe("Deploy it.");
    expect(reply.quoted).toContain(OLD);
    expect((await read(compose("", history))).text).toBe("");
  });
});

const KEPT = {
  "a code fence that holds a mail": `Parse this\n\n\`\`\`\n${ON}\n> hi\n-- \nAnn\n\`\`\``,
  "a diff": "Apply\n\n--- a/x.md\n+++ b/x.md\n@@ -1,3 +1,2 @@\n keep\n-- \n-Old\n+New\n",
  "a normal diff": "Why\n\n2c2\n< old\n---\n> new",
  "a stack trace": "It fails\n\nError: boom\n    at run (a.js:1:1)\n    at main (a.js:9:1)",
  "npm's output": "Any idea\n\n> app@1.0.0 test\n> vitest run",
  "a Python session": "Odd\n\n>>> 1 + 1\n3\n>>> exit()",
  "an introduced quote": "The docs say:\n\n> Never call it twice.",
  "a quote that is pointed at": "Please translate this\n\n> Guten Morgen",
  "a Chinese introduction": "日志内容：\n> 连接失败",
  "SQL comments": "Run\n\n--\n-- Users\n--\nSELECT 1;",
  "SQL after a delimiter": "Run\n-- \nselect * from users",
  "a postscript": "Fix it.\n\n-- \nAnn\n\nP.S. run the tests too",
  "an instruction below dashes": "Fix it.\n--\nrun the tests too",
  "a sentence below a delimiter": "Fix it.\n-- \nNever push to main.",
  "a Chinese instruction below dashes": "修复登录\n--\n不要推送到主分支",
  "a link below dashes": "Review\n--\nhttps://example.com/pull/1",
  "details below a rule": "Log in\n\n-----\nStaging Server\nhttps://staging.example.com",
  "a sentence like an app's signature": "Fix it.\n\nSent from my iPhone the upload fails",
  "an order like an app's signature": "Next step\n\nGet Outlook working",
  "an introduced app signature": "Strip this line:\n\nSent from my iPhone",
  "prose about writing": "On 5 Jan 2026 the worker wrote:\n\ndisk full\n\nFind out why.",
  "prose with a verb in the middle": "On 5 Jan 2026 Bob wrote this handler:\n\nrun()",
  "an order that starts with a date": "On 5 Jan 2026 please check what Bob wrote:\n> hello",
  "a dated introduction": "Here is what bob@example.com sent on 2026-01-05 10:00:\n> hello",
  "a journey": "Book it\n\nFrom: Berlin\nTo: Paris\nDate: 2026-01-05",
  "a draft": "Send it\n\nFrom: a@example.com\nTo: b@example.com\nSubject: Hello\n\nHi Bob",
  "pasted transport headers":
    "Why spam\n\nReceived: by mx\nFrom: a@example.com\nDate: 5 Jan 2026\nSubject: x\n\nTell me.",
  "an introduced mail": "Answer this one:\n\nFrom: a@example.com\nSent: 5 Jan 2026\nSubject: x\n\nHello\n\nBe polite.",
  "a mention of a separator": "It fails on -----Original Message-----\nFind out why.",
  "a mention of an attribution": `It fails on ${ON}\nFind out why.`,
  "an error in a bare quote": "Fix\n\n> cannot find module foo",
  "a short order below dashes": "Fix it.\n--\nUse Postgres",
  "an order below a client's delimiter": "Fix it.\n-- \nbump the version too",
  "a job that wrote": "Look.\n\nOn 2026-01-05 at 03:00 the cron job wrote:\n> disk full",
  "a list item that names a writer": "Timeline\n\n- On 5 Jan 2026 Bob wrote:\n  ship it\n\nSum it up.",
  "a mailed patch": `Apply it.\n\nFrom 3f2a1b Mon Sep 17 00:00:00 2001\n${RAW}\n\n-old\n+new\n\nThen test.`,
  "a mail that is pointed at": `It crashes on this mail.\n\n${RAW}\n\nHello\n\nAdd a test.`,
  "a mail's source in a log": `Why?\n\n354 go ahead\n${RAW}\nMessage-ID: <1@x>\n\n550 no\n\nCheck SPF.`,
  "keys of a data file": "Seed it.\n\nfrom: a@example.com\nto: b@example.com\nsubject: Hi\nsent: true\n\nRerun.",
  "a sentence that runs into a quote": "Change the banner to\n\n> Welcome back",
  "a sentence that runs into a separator": "Start it with\n\n-----Original Message-----\n\nand then the date.",
  "curl's output": "It hangs.\n\n> GET /api HTTP/1.1\n> Host: example.com",
  "a Markdown alert": "For the README.\n\n> [!NOTE]\n> Needs Node 24.",
  "a list below dashes": "Rename the services\n--\nAuth\nBilling",
  "a short Chinese order below dashes": "修复登录\n--\n先别部署",
  "a remark below a name": "Fix it\n-- \nAnn\n\nStaging only",
  "a wrapped sentence that ends like an app's signature": "It only shows in mail\nsent from Outlook.",
  "a Ukrainian forward": `Поглянь\n\n-------- Переслане повідомлення --------\n${RAW}\n\nПривіт`,
  "a comparison": "Compare\n\n--- original ---\na\n--- changed ---\nb",
  "a Gmail forward": `Handle it\n\n---------- Forwarded message ---------\nFrom: a@example.com\nDate: 5 Jan 2026\nSubject: x\n\nHelp\n\n${ON}\n> old`,
  "an Apple forward": "Handle it\n\n> Begin forwarded message:\n> \n> From: a@example.com\n> Help",
  "a Chinese forward":
    "处理一下\n\n-------- 转发邮件信息 --------\n发件人：a@example.com\n发送日期：2026-01-05\n主题：x\n\n救命",
  "answers typed into Outlook's history": `My answers are inline.\n\n${OUTLOOK}Yes, to staging.`,
  "answers typed into a quote": `Comments below in red.\n\n${ON}\n> Deploy? YES, TO STAGING`,
};

describe.each(Object.entries(KEPT))("keeps %s", (name, body) => {
  test.each(["task", "Re: task"])("under the subject %s", async (subject) => {
    expect(await textOf(body, subject)).toBe(body);
  });
  test.skipIf(/forward|typed/.test(name))("above history", async () => {
    expect(await textOf(`${body}\n\n${ON}\n> ${OLD}`)).toBe(body);
    expect(await textOf(`${body}\n\n${OUTLOOK}`)).toBe(body);
  });
});

describe("answers between and below quotes", () => {
  test("stay with the lines that they answer", async () => {
    const reply = await read(plain(`${ON}\n> Which branch?\n\nmain\n\n> Deploy?\nno\n\n> Bye\n> Agent\n`));
    expect(reply.text).toBe("> Which branch?\n\nmain\n\n> Deploy?\nno");
    expect(reply.quoted).toBe(`${ON}\n> Which branch?\n> Deploy?\n> Bye\n> Agent`);
  });

  test("keep only the end of a long quote, and no older mail", async () => {
    const quote = Array.from({ length: 100 }, (_, line) => `> line ${line}\n`).join("");
    const text = await textOf(`${ON}\n${quote}>> older\n\nDo it.`);
    expect(text).toMatch(/^> line 70\n.*> line 99\n\nDo it\.$/s);
  });

  test("may end in a pasted transcript", async () => {
    expect(await textOf(`${ON}\n> Try it.\n\nNo luck\n\n> app@1.0.0 test\n> vitest`)).toContain("> vitest");
  });

  test("may speak of confidential mail", async () => {
    const answer = "Do not log confidential data for the recipient.";
    expect(await textOf(`Hi\n\n${ON}\n> Log?\n\n${answer}`)).toBe(`Hi\n\n> Log?\n\n${answer}`);
  });

  test("may be a command", async () => {
    expect(findCommand(await textOf(`${ON}\n> Reply with\n> /deny\n\n/approve\n`))?.name).toBe("approve");
  });

  test("are found in HTML", async () => {
    const { text } = await read(html("<blockquote type=cite>A?</blockquote>yes<blockquote>B?</blockquote>no"));
    expect(text).toBe("> A?\nyes\n> B?\nno");
  });
});

describe("a mail from somebody else", () => {
  const bobs = "From: Bob <bob@example.org>\nSent: 5 Jan 2026 09:00\nSubject: Bug\n\nIt is slow.";

  test.each([bobs, "On 5 Jan 2026 Jenkins wrote:\n\nBUILD FAILED", "Postgres wrote:\n> deadlock"])(
    "%j was pasted if the recipient's mail stands below it",
    async (pasted) => {
      const text = `Have a look.\n\n${pasted}\n\nFix it, please.`;
      for (const history of [OUTLOOK, `${ON}\n> ${OLD}`, `> ${ON}\n> ${OLD}`]) {
        expect(await textOf(`${text}\n\n${history}`)).toBe(text);
      }
    },
  );

  test("is history if its writer gets the reply too", async () => {
    const reply = await read(`Cc: bob@example.org\r\n${plain(`Agreed.\n\n${bobs}\n\n${OUTLOOK}`)}`);
    expect(reply.text).toBe("Agreed.");
  });
});

test("a closing below the history does not bring the history back", async () => {
  expect(await textOf(`Go.\n\n${ON}\n> ${OLD}\n\nRegards, Ann`)).toBe("Go.\n\nRegards, Ann");
});

test("words typed into a client's signature box are kept", async () => {
  const boxed = async (words) => (await read(html(`<div id="Signature">${words}<br>Ann Lee</div>`))).text;
  expect(await boxed("Yes")).toContain("Yes");
  expect(findCommand(await boxed("/approve"))?.name).toBe("approve");
});

describe("signatures", () => {
  test.each([
    "-- \nAnn Lee\nExample Inc.\n+1 555 0100",
    "--\nAnn Lee | Head of Product\nhttps://example.com",
    "--\n张三\n示例科技有限公司\n电话：010-5555 0100",
    `-- \nAnn\n\n${DISCLAIMER}`,
    "--\nAnn",
    "________\nann@example.com",
    "Sent from my Samsung Galaxy smartphone.",
    "Inviato da iPhone",
    "Отправлено с iPhone",
  ])("%j is set aside", async (signature) => {
    expect(await read(plain(`Fix it.\n\n${signature}`))).toMatchObject({ text: "Fix it.", signature, quoted: "" });
  });

  test("a disclaimer below history is no answer", async () => {
    expect(await textOf(`Yes.\n\n${ON}\n> ${OLD}\n\n${DISCLAIMER}`)).toBe("Yes.");
  });
});

describe("the kind of mail", () => {
  test.each(["Fwd: x", "FW: x", "[EXT] WG: x", "转发：x", "ＦＷ：x"])("%s keeps all", async (subject) => {
    expect(await textOf(`Handle it\n\n${OUTLOOK}`, subject)).toContain(OLD);
  });

  test("a reply to a forward is a reply", async () => {
    expect(await textOf(`Yes\n\n${OUTLOOK}`, "Re: Fwd: x")).toBe("Yes");
  });

  test("a first mail hands over its history apart", async () => {
    const first = await read(plain(`Do as Bob asks.\n\n${ON}\n> ${OLD}`), "task");
    expect(first).toMatchObject({ text: "Do as Bob asks.", quoted: `${ON}\n> ${OLD}` });
  });

  test("a bare quote is history only in a reply", async () => {
    expect(await textOf(`Yes\n\n> ${OLD}`)).toBe("Yes");
    expect(await textOf(`Yes\n\n> ${OLD}`, "task")).toContain(OLD);
  });

  test.each(["", " \n\u200b", "Sent from my iPhone", "-- \nAnn Lee", "[image: image.png]"])(
    "the subject is the task above the body %j",
    async (body) => expect(await textOf(body, "Run the tests")).toBe("Run the tests"),
  );

  test("a subject task stands above a gateway's words", async () => {
    expect(await textOf(DISCLAIMER, "/status")).toBe(`/status\n\n${DISCLAIMER}`);
  });

  test("the subject of a reply is no task", async () => {
    expect(await textOf("", "回复：Run the tests")).toBe("");
    expect((await read(`In-Reply-To: <a@example.com>\r\n${plain("")}`, "Run the tests")).text).toBe("");
  });
});

test("history that starts on the sender's line is cut there", async () => {
  expect(await textOf(`Deploy it. ${ON}\n> ${OLD}`)).toBe("Deploy it.");
  expect(await textOf(`Deploy it.--- ${ON}\n> ${OLD}`)).toBe("Deploy it.");
});

test("a sender's line above an attribution is not taken for its start", async () => {
  expect(await textOf(`On 6 Jan 2026 deploy it\n${ON}\n> ${OLD}`)).toBe("On 6 Jan 2026 deploy it");
  expect(await textOf("On 6 Jan 2026 deploy it\nBob wrote:\n> old")).toBe("On 6 Jan 2026 deploy it");
  expect(await textOf("2026-01-06 is fine\nAgent <agent@example.com> 于2026年1月5日 10:00写道：\n> old")).toBe(
    "2026-01-06 is fine",
  );
});

test("a program that wrote something above the history is no correspondent", async () => {
  const text = "Why?\n\nDocker wrote:\n> no space left";
  expect(await textOf(`${text}\n\n${ON}\n> ${OLD}`)).toBe(text);
});

test("past the scanned part of a body, words are still kept", async () => {
  const history = `Go.\n\n${ON}\n${"> old\n".repeat(30_000)}`;
  expect(await textOf(history)).toBe("Go.");
  expect(await textOf(`${history}\nAnd stop.`)).toMatch(/And stop\.$/);
});
