// Replies as mail clients write them.
import { readFileSync } from "node:fs";
import { AGENT, composeMail, replyTo } from "@mail/testkit";
import { describe, expect, it } from "vitest";
import { ask, COLOUR, ENDED, shell, startAsking } from "../support/asking.ts";
import { startChannel } from "../support/channel.ts";
import { PNG } from "../support/image.ts";
import { YOU } from "../support/mail.ts";

const TOKEN = /tok[0-9a-f]{20}/;
const ATTRIBUTION = `On Mon, 4 Jan 2027 at 09:00, Agent <${AGENT}> wrote:`;
const OUTLOOK_HEADER = `From: Agent <${AGENT}>\nSent: Monday, January 4, 2027 9:00 AM\nTo: ${YOU}\nSubject: Re: Task`;

const marked = (text) => text.trimEnd().replaceAll(/^/gm, "> ");
const typedBelow = (text, line, words) => text.replace(new RegExp(`${line}.*`), `$&\n${words}`);
const outlook = (top, quote) => `${top}\n\n________________________________\n${OUTLOOK_HEADER}\n\n${quote}`;
const htmlOf = ({ html, text }) => html ?? text.replaceAll("<", "&lt;").replaceAll("\n", "<br>");
const gmail = (top, ours) =>
  `<div dir="ltr">${top}</div><br><div class="gmail_quote"><div class="gmail_attr">On Mon, Jan 4, 2027 at 9:00 AM ` +
  `Agent &lt;${AGENT}&gt; wrote:</div><blockquote class="gmail_quote">${htmlOf(ours)}</blockquote></div>`;

const inReplyTo = (ours, body) => ({ ...replyTo(ours), from: `Alice Reed <${YOU}>`, text: undefined, ...body });

/** Sends a reply whose body is one multipart entity of the given type. */
async function sendMultipart(rig, ours, type, parts) {
  const { raw, messageId } = await composeMail(inReplyTo(ours, { text: "x" }));
  const [head] = raw.toString().split("\r\n\r\n");
  const headers = head.split("\r\n").filter((line) => !line.startsWith("Content-"));
  const body = parts.map(([partType, content]) => `--b\nContent-Type: ${partType}\n\n${content}\n`).join("");
  const mail = `${headers.join("\n")}\nContent-Type: ${type}; boundary=b\n\n${body}--b--\n`;
  await rig.imap.deliver(Buffer.from(mail.replaceAll("\n", "\r\n")));
  return { messageId };
}

const providers = [
  { name: "plain text", settings: {}, asReceived: (mail) => mail },
  { name: "HTML", settings: { replyFormat: "html" }, asReceived: (mail) => mail },
  {
    name: "a replaced Message-ID",
    settings: {},
    asReceived: (mail) => ({ ...mail, messageId: `<${crypto.randomUUID()}@provider.example>` }),
  },
];

describe.each(providers)("with $name", ({ settings, asReceived }) => {
  it('takes "2" for an answer, wherever it stands', async () => {
    const rig = await startAsking(() => [ask(COLOUR)], settings);
    const logo = { filename: "image001.png", content: PNG, cid: "logo" };
    const signature = '<div class="gmail_signature">Alice Reed<br><img src="cid:logo" width="120" height="40"></div>';
    const bodies = {
      "above a closing": ({ text }) => ({ text: `2\n\nThanks, Alice\n\n${ATTRIBUTION}\n${marked(text)}` }),
      "above a name": ({ text }) => ({ text: `2\n\nAlice\n\n${ATTRIBUTION}\n${marked(text)}` }),
      "below the quote": ({ text }) => ({ text: `${ATTRIBUTION}\n${marked(text)}\n\n2\n` }),
      "inside the quote marks": ({ text }) => ({
        text: `${ATTRIBUTION}\n${marked(typedBelow(text, "All Blue", "2"))}`,
      }),
      "in Outlook's history": ({ text }) => ({ text: outlook("", typedBelow(text, "All Blue", "2")) }),
      "beside a logo": (ours) => ({ html: gmail(`2<br><br>${signature}`, ours), attachments: [logo] }),
    };
    for (const [place, bodyFor] of Object.entries(bodies)) {
      const task = await rig.send("paint");
      const question = asReceived(await rig.answerTo(task));
      await rig.send(inReplyTo(question, bodyFor(question)));
      await expect.poll(() => rig.ran.pop(), { message: place }).toEqual({ 0: "Blue" });
    }
    expect(rig.prompts()).toHaveLength(Object.keys(bodies).length);
  });

  it("gives the prompt the answers typed into our mail, and none of its untouched text", async () => {
    const rig = await startChannel(settings);
    const questions =
      "Three things are open.\n\n- Which **year** is meant?\n- Who gets it?\n- Shall I deploy?\n\nThat is all.";
    rig.agent.answer = ({ text }) => (text.endsWith("begin") ? questions : "Noted.");
    const ours = asReceived(await rig.ask("begin"));
    const typed = [
      ["is meant", "2026"],
      ["gets it", "bob@example.org"],
      ["deploy", "no"],
    ].reduce((text, [line, words]) => typedBelow(text, line, words), ours.text);
    for (const text of [outlook("Hello,", typed), `${ATTRIBUTION}\n${marked(typed)}`]) {
      await rig.ask(inReplyTo(ours, { text }));
      expect(rig.prompts().at(-1)).toMatch(/Found in the quote.*meant\?\n2026.*it\?\nbob@example\.org.*deploy\?\nno$/s);
      expect(rig.prompts().at(-1)).not.toMatch(/Three things|That is all/);
    }
    await rig.ask(inReplyTo(ours, { html: gmail("Go on.", ours) }));
    expect(rig.prompts().at(-1)).toMatch(/\n\nGo on\.$/);
  });

  it("takes /approve all above the quote of the second of two like requests", async () => {
    const rig = await startAsking(() => [shell("make"), shell("make test"), shell("make install")], settings);
    const task = await rig.send("build");
    await rig.reply(asReceived(await rig.answerTo(task)), "/approve");
    const second = asReceived(await rig.answerTo(task, /make test/));
    await rig.askInReply(second, "/status");
    await rig.send(inReplyTo(second, { html: gmail("/approve all", second) }));
    await rig.answerTo(task, /^Finished.*covered 2 calls/s);
  });

  it("knows which question a late answer is for", async () => {
    const rig = await startAsking((text) => (text.endsWith("paint") ? [ask(COLOUR)] : []), settings);
    const question = asReceived(await rig.ask("paint"));
    await rig.expire();
    await rig.logged(ENDED);
    await rig.askInReply(question, "2\n\nThanks,\nAlice");
    expect(rig.prompts()[1]).toContain('"Which colour?", and chooses: Blue');
    expect(rig.prompts()[1]).not.toMatch(TOKEN);
  });
});

it("takes an S/MIME-signed answer, after an emoji reaction that did nothing", async () => {
  const rig = await startAsking(() => [ask(COLOUR)]);
  const task = await rig.send("paint");
  const question = await rig.answerTo(task);
  const quote = `${ATTRIBUTION}\n${marked(question.text)}`;
  const reaction = await sendMultipart(rig, question, "multipart/alternative", [
    ["text/plain; charset=utf-8", `👍\n\nAlice Reed reacted via Gmail\n\n${quote}`],
    ["text/vnd.google.email-reaction+json; charset=utf-8", '{"version":1,"emoji":"👍"}'],
  ]);
  await sendMultipart(rig, question, 'multipart/signed; protocol="application/pkcs7-signature"', [
    ["text/plain", `2\n\n${quote}`],
    ["application/pkcs7-signature; name=smime.p7s", "signature"],
  ]);
  await rig.answerTo(task, /^Finished/);
  expect([rig.ran, rig.prompts().length, rig.answersTo(reaction)]).toEqual([[{ 0: "Blue" }], 1, []]);
});

it("passes on words typed beside an option together with that option", async () => {
  const rig = await startAsking(() => [ask(COLOUR)]);
  const question = await rig.ask("paint");
  await rig.send(inReplyTo(question, { text: outlook("", question.text.replace("All Blue", "$& <- this one")) }));
  await expect.poll(() => rig.ran[0]?.[0]).toMatch(/2\. Blue.*this one/s);
});

it("never takes a line in the quote for a command, and shows it in a hold's notice", async () => {
  const rig = await startChannel();
  rig.agent.answer = () => "Shall I deploy the new build?";
  const ours = await rig.ask("begin");
  const notice = await rig.ask(inReplyTo(ours, { text: outlook("", `${ours.text.trim()}\n/clear`), verdict: false }));
  expect(notice.text).toMatch(/^This task is held.*typed into its quote.*\/clear/s);
  await rig.reply(notice, "/confirm", { verdict: false });
  await rig.prompted(/Found in the quote.*\n\/clear$/s);
});

it("keeps our tokens from the model, in the subject, the text and each file", async () => {
  const rig = await startAsking(() => [shell("make")]);
  const request = await rig.ask("build");
  const seen = [];
  rig.agent.answer = ({ text }) => {
    seen.push(text, ...text.matchAll(/saved to: (.*)/g).map(([, path]) => readFileSync(path, "utf8")));
    return "Read.";
  };
  await rig.ask({
    subject: `Fwd: ${/tok\w{20,}/.exec(request.text)}`,
    text: `What is this?\n\n---------- Forwarded message ---------\n${OUTLOOK_HEADER}\n\n${request.text}`,
    attachments: [{ filename: "request.eml", contentType: "message/rfc822", content: request.raw }],
  });
  expect(seen.map((text) => text.includes("Permission required"))).toEqual([true, true]);
  expect(seen.join()).not.toMatch(TOKEN);
});

it("does not run a mail whose body is inside winmail.dat on its subject, and says why", async () => {
  const rig = await startChannel();
  const attachments = [{ filename: "winmail.dat", contentType: "application/ms-tnef", content: "x" }];
  expect((await rig.ask({ subject: "Delete the logs", attachments })).text).toMatch(/did not run.*winmail\.dat/);
  expect(rig.prompts()).toEqual([]);
});

it("names text that did not decode to the agent, and to the sender in the turn's first mail", async () => {
  const rig = await startAsking(() => [shell("make")]);
  const { raw, messageId } = await composeMail({ from: YOU, subject: "Task", text: "Rename it to caf#" });
  await rig.imap.deliver(Buffer.from(raw.toString().replace("caf#", "caf\xe9"), "latin1"));
  expect((await rig.answerTo({ messageId })).text).toContain("could not be decoded");
  expect(rig.prompts()[0]).toMatch(/Left out.*decode/);
});
