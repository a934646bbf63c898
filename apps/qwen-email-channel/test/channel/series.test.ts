import { readFileSync } from "node:fs";
import { composeMail, waitUntil } from "@mail/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { startChannel } from "../support/channel.ts";
import { applyTo, contribute, makeRepository, sendEmail, sh, treeOf } from "../support/git.ts";
import { COLLEAGUE, YOU } from "../support/mail.ts";

const origin = makeRepository();
const clone = contribute(origin, 3);
const series = await sendEmail(clone);

/** A channel whose agent keeps the mbox of each prompt. */
async function startReviewer(settings = {}, servers = {}) {
  const rig = await startChannel(settings, servers);
  const mboxes = [];
  rig.agent.answer = ({ text }) => {
    const [, path] = /"\w+\.mbox"\. It has been saved to: (.*)/.exec(text) ?? [];
    mboxes.push(path && readFileSync(path, "latin1"));
    return "Reviewed";
  };
  return Object.assign(rig, {
    mboxes,
    deliver: (...mails) => rig.imap.deliver(mails.map((mail) => mail.raw ?? mail)),
    gathered: (count) => waitUntil(() => rig.state().queued.filter(({ note }) => note?.part).length === count),
    /** Moves the monotonic clock on. A part of another series then makes the channel look at all that waits. */
    async letMinutesPass(minutes) {
      await rig.settle();
      const now = performance.now.bind(performance);
      const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + minutes * 60_000);
      onTestFinished(() => clock.mockRestore());
      await rig.send({ from: COLLEAGUE, subject: "[PATCH 1/9] Other", text: "Other" });
    },
  });
}

async function expectOneReview(rig, lead, contributor = clone) {
  expect((await rig.answerTo(lead)).text).toContain("Reviewed");
  await rig.settle();
  expect(rig.mboxes).toHaveLength(1);
  expect(treeOf(applyTo(origin, Buffer.from(rig.mboxes[0], "latin1")))).toBe(treeOf(contributor));
  expect(rig.smtp.received.filter(({ subject }) => subject.includes("PATCH"))).toHaveLength(1);
}

function composeSeries(total, fields = {}) {
  const id = (number) => `<part-${number}@client.example>`;
  const part = (_, number) => {
    const threading = number > 0 && { inReplyTo: id(0), references: id(0) };
    const subject = `[PATCH ${number}/${total}] Part`;
    return composeMail({ from: YOU, subject, text: `Part ${number}`, messageId: id(number), ...threading, ...fields });
  };
  return Promise.all(Array.from({ length: total + 1 }, part));
}

it.for([
  ["as git threads it", ""],
  ["chained", "--chain-reply-to"],
  ["unthreaded", "--no-thread"],
  ["with a copy to others", "--cc=list@example.net"],
  ["in base64", "--transfer-encoding=base64"],
])("runs a series once, out of order: %s", async ([, send]) => {
  const rig = await startReviewer({ maxTasksPerHour: 2 });
  const [cover, first, second, third] = await sendEmail(clone, { send });
  await rig.deliver(third, first, cover, second);
  await expectOneReview(rig, cover);
  expect(rig.prompts()[0]).toContain("Please review these.");
});

it("runs a series without a cover letter, and not again when its mails come twice", async () => {
  const rig = await startReviewer();
  const [first, second, third] = await sendEmail(clone, { format: "" });
  await rig.deliver(second, second, third, first);
  await rig.answerTo(first);
  await rig.deliver(first, second, third);
  await expectOneReview(rig, first);
});

it("gathers across a restart", async () => {
  const rig = await startReviewer();
  await rig.deliver(series[2], series[0]);
  await rig.gathered(2);
  await rig.stop();
  await rig.deliver(series[3]);
  await rig.start();
  await rig.deliver(series[1]);
  await expectOneReview(rig, series[0]);
});

it.for(["/cancel", "/clear"])("shows an incomplete series in /status, and %s drops it for good", async (command) => {
  const rig = await startReviewer();
  const [cover, first, second] = await composeSeries(2);
  const ask = async (text, fields = { inReplyTo: cover.messageId, references: cover.messageId }) =>
    (await rig.answerTo(await rig.send({ subject: "Re: Part", text, ...fields }))).text;
  await rig.deliver(cover, first);
  await rig.gathered(2);
  expect(await ask("/status")).toContain("A patch series is waiting for the rest of its parts.");
  expect(await ask("/status", {})).toContain('"[PATCH 0/2] Part": waiting for the rest of its series');
  expect(await ask(command, {})).not.toContain("will not run");
  expect(await ask(command)).toContain("The parts that had arrived will not run.");
  expect(await ask("/status")).not.toContain("patch series");

  await rig.stop();
  await rig.start();
  await rig.deliver(second);
  await rig.gathered(1);
  await rig.letMinutesPass(21);
  expect((await rig.answerTo(second)).text).toContain("still incomplete");
  expect(rig.prompts()).toEqual([]);
});

it("does not run the patches that follow a cancelled cover letter, but runs their next version", async () => {
  const rig = await startReviewer();
  const [cover, ...patches] = series;
  await rig.deliver(cover);
  await rig.gathered(1);
  expect((await rig.ask({ text: "/cancel", inReplyTo: cover.messageId })).text).toContain("will not run");
  await rig.restart();
  await rig.deliver(...patches);
  expect((await rig.answerTo(patches[0])).text).toMatch(/did not run, because you had cancelled/);
  expect(rig.prompts()).toEqual([]);

  const v2 = await sendEmail(clone, { format: "-v2", send: `--in-reply-to='${cover.messageId}'` });
  await rig.deliver(...v2);
  await rig.letMinutesPass(2);
  await rig.answerTo(v2[0], /Reviewed/);
});

it("does not show a forged part of a series in /status", async () => {
  const rig = await startReviewer();
  const [cover] = await composeSeries(2, { verdict: false });
  await rig.deliver(cover);
  await rig.gathered(1);
  expect((await rig.answerTo(await rig.send({ subject: "How far?", text: "/status" }))).text).not.toContain("PATCH");
});

it("waits for the cover letter of a single patch", async () => {
  const rig = await startReviewer();
  const contributor = contribute(origin, 1);
  const [cover, patch] = await sendEmail(contributor);
  await rig.deliver(patch);
  await rig.gathered(1);
  await rig.deliver(cover);
  await expectOneReview(rig, cover, contributor);
});

it("takes a cover letter that comes after its series has run as a further task in the thread", async () => {
  const rig = await startReviewer();
  await rig.deliver(...series.slice(1));
  await rig.letMinutesPass(2);
  await rig.answerTo(series[1], /Reviewed/);
  await rig.deliver(series[0]);
  await rig.answerTo(series[0], /Reviewed/);
  const [first, second] = rig.agent.prompts;
  expect(second).toMatchObject({ sessionId: first.sessionId, text: expect.stringContaining("Please review these.") });
});

it("goes on with the conversation for v2", async () => {
  const rig = await startReviewer();
  await rig.deliver(...series);
  const answer = await rig.answerTo(series[0]);
  const v2 = await sendEmail(clone, { format: "--cover-letter -v2", send: `--in-reply-to='${answer.messageId}'` });
  await rig.deliver(...v2.toReversed());
  await rig.answerTo(v2[0], /Reviewed/);
  expect(rig.agent.prompts[1].sessionId).toBe(rig.agent.prompts[0].sessionId);
  expect(rig.prompts()[1]).toContain("[PATCH v2 3/3]");
});

it("never joins an unproven part or another sender's, and says what is missing", async () => {
  const rig = await startReviewer();
  const colleagues = Buffer.from(series[3].raw.toString().replaceAll(YOU, COLLEAGUE));
  await rig.deliver(series[0], series[1], series[2].unproven, colleagues);
  await rig.gathered(4);
  await rig.letMinutesPass(21);
  expect((await rig.answerTo(series[0])).text).toMatch(/incomplete after 20 minutes.*: 2, 3\./s);
  await rig.gathered(1);
  expect(rig.prompts()).toEqual([]);
});

it("holds an unproven series as one, and runs it when confirmed", async () => {
  const rig = await startReviewer();
  await rig.deliver(...series.map(({ unproven }) => unproven));
  const notice = await rig.answerTo(series[0]);
  expect(notice.text).toMatch(/is held.*0\/3\] More lines.*1\/3\] Add line 1.*2\/3.*3\/3\] Add line 3/s);
  expect(rig.prompts()).toEqual([]);
  await rig.reply(notice, "/confirm", { verdict: false });
  await rig.answerTo(series[0], /Reviewed/);
  expect(treeOf(applyTo(origin, rig.mboxes[0]))).toBe(treeOf(clone));
});

it("does not run a series of which a part is gone", async () => {
  const rig = await startReviewer();
  await rig.deliver(series[2]);
  await rig.gathered(1);
  await rig.imap.expunge(1);
  await rig.deliver(series[0], series[1], series[3]);
  expect((await rig.answerTo(series[0])).text).toMatch(/did not run.*no longer in the agent's mailbox/);
  expect(rig.prompts()).toEqual([]);
});

it("stops at two different copies of one number", async () => {
  const rig = await startReviewer();
  const other = series[2].raw.toString().replace(series[2].messageId, "<other@example.org>").replace("+line", "+lie");
  await rig.deliver(series[0], series[2], Buffer.from(other), series[1], series[3]);
  await rig.smtp.waitFor(({ text }) => text.includes("two different mails came as its part 2"));
  await rig.settle();
  expect(rig.prompts()).toEqual([]);
});

it.for([
  ["a change of text", "echo more >> a.txt", ""],
  ["a rename alone", "git mv a.txt b.txt", ""],
  ["a binary file", "printf '\\0\\1\\2' > b.bin", ""],
  ["a CRLF file", "printf 'x\\r\\ny\\r\\n' > dos.txt", ""],
  ["an attached diff", "echo more >> a.txt", "--attach"],
])("gives a single patch as a file that git am takes: %s", async ([, change, format]) => {
  const rig = await startReviewer();
  const contributor = contribute(origin, 0);
  sh(contributor, `${change}; git add -A; git commit -qm Change`);
  const [patch] = await sendEmail(contributor, { format });
  await rig.deliver(patch);
  await expectOneReview(rig, patch, contributor);
});

it("runs a [PATCH] mail without a diff as a plain task", async () => {
  const rig = await startReviewer();
  await rig.ask({ subject: "[PATCH] Wanted", text: "Could you write one?" });
  expect(rig.mboxes).toEqual([undefined]);
});

it("runs a no-reply sender's series, and mails nothing", async () => {
  const from = "no-reply@example.org";
  const rig = await startReviewer({ allowedUsers: [YOU, from] });
  await rig.deliver(...(await composeSeries(2, { from, cc: "list@example.net" })));
  await rig.logged(/Not mailing no-reply/);
  expect([rig.mboxes.length, rig.smtp.received.length]).toEqual([1, 0]);
});

it("runs 500 patches as one task, even when a restart comes before it starts", async () => {
  const rig = await startReviewer({ maxTasksPerHour: 1 });
  const [cover, ...patches] = await composeSeries(500);
  await rig.deliver(...patches.toReversed());
  await rig.gathered(500);
  await rig.stop();
  await rig.deliver(cover);
  await rig.start();
  await rig.answerTo(cover, /Reviewed/);
  const numbers = Array.from(rig.mboxes[0].matchAll(/^Part (\d+)/gm), ([, number]) => Number(number));
  expect(numbers).toEqual(patches.map((_, index) => index + 1));
  await rig.gathered(0);
});

it("refuses a longer series with one notice", async () => {
  const rig = await startReviewer();
  await rig.deliver(...(await composeSeries(501)).slice(0, 4));
  await rig.settle();
  expect(rig.smtp.received.filter(({ text }) => text.includes("at most 500 patches"))).toHaveLength(1);
});
