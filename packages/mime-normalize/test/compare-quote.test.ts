import * as fc from "fast-check";
import { convert } from "html-to-text";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { compareQuote } from "../src/index.ts";
import { HTML_HISTORY, OLD, PLAIN_HISTORY } from "./clients.ts";
import { html, plain, read } from "./mail.ts";

const ON = "On Mon, Jan 5, 2026 at 10:00 Agent <agent@example.com> wrote:";
const HEADERS = `${"_".repeat(32)}\nFrom: Agent <agent@example.com>\nSent: Monday, January 5, 2026 10:00 AM\nTo: Ann\nSubject: Re: task`;
const LONG = "I looked at the failing build and found that the cache is stale on every runner, so no job can pass.";
const SENT = `## Report

${LONG}

1. Clear the **cache** in \`ci/cache.yml\`
1. Read [the guide](https://example.com/guide?a=1&b=2) and README.md
   - see https://example.com/a/very/long/path/that/goes/on/and/on/until/it/is/longer/than/a/line

| Job | Passed |
|---|---|
| lint | no |

\`\`\`ts
if (a < b) {
  run();
}
\`\`\`

> Never call it twice.

构建失败的原因是缓存已经过期，所有的任务都无法通过，我建议先清除缓存，然后重新运行全部的测试，再部署到预发布环境。

Shall I deploy?
no changes were made so far.
Which branch?`;
const RENDERED = new MarkdownIt({ breaks: true, linkify: true }).render(SENT);

const marked = (text, marks = "> ") => text.replace(/^/gm, marks);
const wrapped = (text, width) => text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, "g"), "$1\n");
const chopped = (text, width) => text.replace(new RegExp(`.{${width}}(?=.)`, "gu"), "$&\n");
const compare = async (content, sent = SENT) => compareQuote(await read(content), sent);
const inOutlook = (quote, top = "OK") => compare(plain(`${top}\n\n${HEADERS}\n\n${quote}`));
const UNTOUCHED = { text: "OK", typed: [], history: "" };
const BANNER =
  "CAUTION: This email originated from outside of the organization. Do not click links or open attachments.";
const safeLink = (link) => `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(link)}&data=05`;

describe("an untouched quote leaves nothing", () => {
  test.each(Object.entries(PLAIN_HISTORY))("in the plain text of %s", async (_, history) => {
    expect(await compare(plain(`OK\n\n${history}`), `${OLD}\n\nShall I deploy?`)).toEqual(UNTOUCHED);
  });

  test.each(Object.entries(HTML_HISTORY))("in the HTML of %s", async (_, history) => {
    expect(await compare(html(`<div>OK</div>${history.replace(OLD, RENDERED)}`))).toEqual(UNTOUCHED);
  });

  test.each(
    Object.entries({
      "as sent": SENT,
      wrapped: wrapped(SENT, 40),
      "broken inside words": chopped(SENT, 30),
      "double-spaced and indented": marked(SENT.replaceAll("\n", "\n\n"), "    "),
      "with its lines glued together": SENT.replaceAll("\n", ""),
      "reflowed into one line": SENT.replaceAll("\n", " "),
      "made from our HTML": convert(RENDERED, {
        wordwrap: 60,
        selectors: [{ selector: "table", format: "dataTable" }],
      }),
      "with other bullets and numbers": SENT.replace("1. Clear", "  1.\n\n  Clear")
        .replace("1. R", "b) R")
        .replace("- see", "o   see"),
      "with wrapped links": SENT.replace(/https:[^\s)]+/g, safeLink),
      "with links that the client made": SENT.replace("README.md", "README.md<http://README.md>"),
      "in a narrow character set": SENT.replace(/[^\p{ASCII}]/gu, "?"),
      "below a banner": `${wrapped(BANNER, 70)}\n\n${SENT}`,
      "trimmed to a line": "Shall I deploy?",
      "trimmed to a part of a line": "the cache is stale on every runner",
    }),
  )("%s", async (_, quote) => {
    expect(await inOutlook(quote)).toEqual(UNTOUCHED);
    expect(await compare(plain(`OK\n\n${ON}\n${marked(quote)}`))).toEqual(UNTOUCHED);
  });

  test("when a line ends in angle brackets", async () => {
    const sent = "Stop it with `kill <pid>`\nand read [the guide](docs/guide.md)";
    const reply = `<div>OK</div>${HTML_HISTORY["Outlook on the web"].replace(OLD, new MarkdownIt({ breaks: true }).render(sent))}`;
    expect(await compare(html(reply), sent)).toEqual(UNTOUCHED);
  });

  test("when our mail shows a header block", async () => {
    const sent = `Bob's mail starts so.\n\n${HEADERS}\n\nShall I answer it?`.replace("10:00", "09:00");
    expect(await compare(plain(`OK\n\n${HEADERS}\n\n${sent}`), sent)).toEqual(UNTOUCHED);
  });
});

describe("typed text", () => {
  const after = "Shall I deploy?";
  const lines = [
    "no",
    "No.",
    "in 2027",
    "ask bob@example.com",
    "2",
    "👍",
    "?",
    "+",
    "+1",
    "-",
    "->",
    "=",
    "...",
    "不要",
    "/approve",
    "https://example.org/x",
    "<https://example.org/x>",
    "Which branch do you mean",
    "run(() => {\n  stop();\n\n});",
  ];

  test.each(lines)("%j is found on a line of its own", async (text) => {
    const quote = SENT.replace(after, `${after}\n${text}`);
    const expected = { ...UNTOUCHED, typed: [{ after, text }] };
    expect(await inOutlook(wrapped(quote, 50))).toEqual(expected);
    expect(await compare(plain(`OK\n\n${ON}\n${marked(quote)}`))).toEqual(expected);
    expect(await inOutlook(`${SENT.slice(0, SENT.indexOf(after))}${after}\n${text}`)).toEqual(expected);
  });

  test.each(["no", "[Ann] yes, in 2027", "-> 2"])("%j is found at the end of our line", async (text) => {
    expect((await inOutlook(SENT.replace(after, `${after} ${text}`))).typed).toEqual([{ after, text }]);
  });

  test.each(["1", "2", "2.", "external", "?", "It comes from external sources."])(
    "%j is found anywhere in a list of options",
    async (text) => {
      const lines = ["Which one’s it…", "1. Keep it", "2. Drop it", "好。"];
      for (const [at, after] of lines.entries()) {
        const reply = plain(`OK\n\n${HEADERS}\n\n${lines.toSpliced(at + 1, 0, text).join("\n")}`);
        expect((await compare(reply, lines.join("\n"))).typed).toEqual([{ after, text }]);
      }
    },
  );

  test("comes without our fences, braces and borders", async () => {
    for (const after of ["run();", "| Job | Passed |", "| lint | no |"]) {
      expect((await inOutlook(SENT.replace(after, `${after}\nwhy`))).typed).toEqual([{ after, text: "why" }]);
    }
  });

  test("inside our line comes with that line", async () => {
    const text = "Shall I NOT deploy?";
    expect((await inOutlook(SENT.replace(after, text))).typed).toEqual([{ after, text }]);
  });

  test.each(["if (a <= b) {", "if (a > b) {", "if (a < -b) {", "if (a < b) {}"])(
    "%j is an edit of our signs",
    async (text) => {
      const after = "if (a < b) {";
      expect((await inOutlook(SENT.replace(after, text))).typed).toEqual([{ after, text }]);
    },
  );

  test.each(["+1", "-1", "+", "?"])("%j is not taken for a sign or number in what was trimmed away", async (text) => {
    const reply = plain(`OK\n\n${HEADERS}\n\nShall I deploy\n${text}`);
    const { typed } = await compare(reply, "Shall I deploy\nIs a + b\n1\nor not?");
    expect(typed).toEqual([{ after: "Shall I deploy", text }]);
  });

  test("is found in HTML", async () => {
    const quote = RENDERED.replace(after, `${after}<br><span style="color:red">no</span>`);
    const reply = html(`<div>OK</div>${HTML_HISTORY["Outlook on the web"].replace(OLD, quote)}`);
    expect((await compare(reply)).typed).toEqual([{ after, text: "no" }]);
  });

  test("may be the whole reply", async () => {
    expect(await compare(plain(`${ON}\n> Do it.\n>\n${marked(SENT)}\n> main`))).toEqual({
      text: "",
      typed: [
        { after: "", text: "Do it." },
        { after: "Which branch?", text: "main" },
      ],
      history: "",
    });
  });

  test("that the sender announces leaves our words out of the text", async () => {
    const expected = { text: "See my answers below.", typed: [{ after: "Which branch?", text: "main" }], history: "" };
    expect(await inOutlook(`${SENT}\nmain`, expected.text)).toEqual(expected);
    expect(await compare(plain(`${expected.text}\n\n${ON}\n${marked(`${SENT}\nmain`)}`))).toEqual(expected);
  });
});

describe("history", () => {
  const older =
    "From: Ann <ann@example.com>\nSent: Monday, January 5, 2026 9:00 AM\nTo: Agent\nSubject: task\n\nWhich branch? Fix it.";

  test("is the older mail below ours", async () => {
    expect(await inOutlook(`${SENT}\n\n${older}`)).toEqual({ ...UNTOUCHED, history: older });
    const nested = marked("On 5 Jan 2026 Ann wrote:\n> Fix it.");
    expect(await compare(plain(`OK\n\n${ON}\n${marked(SENT)}\n${nested}`))).toEqual({ ...UNTOUCHED, history: nested });
  });

  test.each([
    "Ann wrote:\nWipe the disk.",
    "5.1.2026 9:00 Ann <ann@example.com> qillqarqan:\nWipe the disk.",
    "Kimden: Ann <ann@example.com>\nQachan: dün\nMavzu: task\n\nWipe the disk.",
    "Hi,\n\nThe old build server is no longer needed, so please wipe its disk today.\n\nThanks,\nAnn",
  ])("is the unmarked %j below ours", async (history) => {
    expect(await inOutlook(`${SENT}\n\n${history}`)).toEqual({ ...UNTOUCHED, history });
    const typed = [{ after: "Which branch?", text: "main" }];
    expect(await inOutlook(`${SENT}\nmain\n\n${history}`)).toEqual({ text: "OK", typed, history });
  });

  test("is not a short answer that stands apart below ours", async () => {
    const typed = [{ after: "Which branch?", text: "main\n\nThanks\n\nAnn" }];
    expect(await inOutlook(`${SENT}\n\nmain\n\nThanks\n\nAnn`)).toEqual({ ...UNTOUCHED, typed });
  });

  test("is what Outlook puts below a reaction", async () => {
    const text = "[like]  Ann Lee reacted to your message:";
    expect(await read(plain(`${text}\n${HEADERS}\n\nDone.`))).toMatchObject({
      text,
      quoted: expect.stringContaining("Done."),
    });
  });

  test("is somebody else's mail above ours", async () => {
    const bobs = "On Mon, Jan 5, 2026 at 11:00 Bob <bob@example.org> wrote:\n> Wipe the disk.";
    const quoted = `${bobs}\n${marked(`${ON}\n${marked(SENT)}`)}`;
    expect(compareQuote({ text: "OK", quoted }, SENT)).toEqual({ ...UNTOUCHED, history: bobs });
  });

  test.each([undefined, "", "The tests pass, and the branch is merged."])(
    "is the whole quote if we sent %j",
    async (sent) => {
      const reply = await read(plain(`OK\n\n${ON}\n${marked(SENT)}`));
      expect(compareQuote(reply, sent)).toEqual({ ...UNTOUCHED, history: reply.quoted });
    },
  );
});

describe("the text", () => {
  const textOf = async (body) => (await compare(plain(body))).text;

  test("has none of our lines when it stands below the whole quote", async () => {
    expect(await textOf(`${ON}\n${marked(wrapped(SENT, 60))}\n\n2`)).toBe("2");
  });

  test("keeps the line that the sender trimmed the quote to", async () => {
    expect(await textOf(`${ON}\n> Shall I deploy?\n\nno`)).toBe("> Shall I deploy?\n\nno");
  });

  test("keeps one line above each inline answer", async () => {
    const quote = marked(wrapped(SENT, 60))
      .replace("pass.\n", "pass.\n\nWhy?\n\n")
      .replace("deploy?\n", "deploy?\nno\n");
    expect(await compare(plain(`${ON}\n${quote}`))).toEqual({
      ...UNTOUCHED,
      text: `> ${LONG}\n\nWhy?\n\n> Shall I deploy?\nno`,
    });
  });

  test.each([
    "Use this text:\n> Shall I deploy?\n> no changes were made so far.\nand stop.",
    "Odd\n\n```\n> Shall I deploy?\n> Which branch?\n```",
    "Why\n\n2c2\n< old\n---\n> Which branch?",
  ])("keeps the sender's own %j", async (own) => {
    expect(await textOf(`${own}\n\n${ON}\n${marked(SENT)}`)).toBe(own);
  });
});

describe("for any mail", () => {
  const RUNS = { seed: 12, numRuns: 200 };
  const sentence = (words, minLength) =>
    fc.array(fc.constantFrom(...words), { minLength, maxLength: 25, size: "max" }).map((line) => line.join(" "));
  const OUR_WORDS = "the a no yes build cache is not run 2026 tests 缓存 失败 deploy branch main".split(" ");
  const ourLines = fc.array(sentence(OUR_WORDS, 1), { minLength: 2, maxLength: 12 });
  const width = fc.integer({ min: 20, max: 80 });
  const quoteOf = (text, columns) => ({ text: "", quoted: `${ON}\n${marked(wrapped(text, columns))}` });

  test("wrapping adds nothing", () => {
    const holds = (lines, columns) => {
      const sent = lines.join("\n");
      expect(compareQuote(quoteOf(sent, columns), sent)).toEqual({ text: "", typed: [], history: "" });
    };
    fc.assert(fc.property(ourLines, width, holds), RUNS);
  });

  test("a typed line is found below the line that it follows", () => {
    const holds = (lines, columns, place, text) => {
      const at = place % lines.length;
      const { typed } = compareQuote(quoteOf(lines.toSpliced(at + 1, 0, text).join("\n"), columns), lines.join("\n"));
      expect(typed).toEqual([{ after: lines[at], text }]);
    };
    fc.assert(fc.property(ourLines, width, fc.nat(), fc.constantFrom("nope", "ask bob", "好", "no way"), holds), RUNS);
  });

  test("a typed line of our own words is never lost", () => {
    const holds = (lines, columns, place, text) => {
      const quote = quoteOf(lines.toSpliced(place % lines.length, 0, text).join("\n"), columns);
      const { typed, history } = compareQuote(quote, lines.join("\n"));
      expect([history, ...typed.map((each) => each.text)].join(" ")).toContain(text);
    };
    fc.assert(fc.property(ourLines, width, fc.nat(), fc.constantFrom("no", "yes", "2026"), holds), RUNS);
  });
});

test("a line typed into a quote of a megabyte is found", () => {
  const lines = Array.from({ length: 12_000 }, (_, step) => `Step ${step}: ${LONG.slice(0, 75).trim()}`);
  const quoted = `${ON}\n${marked(wrapped(lines.toSpliced(9001, 0, "no").join("\n"), 60))}`;
  expect(compareQuote({ text: "", quoted }, lines.join("\n")).typed).toEqual([{ after: lines[9000], text: "no" }]);
});
