// Each test puts a fault or a stop into one narrow window, in which a sender could hear nothing or something untrue.
import { open } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "@mail/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { Worktrees } from "../../../../packages/agent/src/conversations/worktrees.ts";
import { MailPath } from "../../../../packages/agent/src/mail-path.ts";
import { Tasks } from "../../../../packages/agent/src/turns/tasks.ts";
import { startChannel } from "../support/channel.ts";

function spyOn(prototype, method) {
  const spy = vi.spyOn(prototype, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Awaits `intercept` before each write to a file. */
async function beforeWrites(intercept) {
  const file = await open(import.meta.filename);
  await file.close();
  const prototype = Object.getPrototypeOf(file);
  return ["writeFile", "writev"].map((method) => {
    const write = prototype[method];
    return spyOn(prototype, method).mockImplementation(async function (content, ...rest) {
      await intercept([content].flat().join(""));
      return write.call(this, content, ...rest);
    });
  });
}

/** The disk has room for the state, but not for a mail with these words. */
async function noRoomFor(words) {
  const disk = { refusals: 0 };
  const spies = await beforeWrites((text) => {
    if (!text.includes("X-Outbox-Record") || !text.includes(words)) return;
    disk.refusals++;
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  });
  const mend = () => {
    for (const spy of spies) spy.mockRestore();
  };
  return Object.assign(disk, { mend });
}

it("tells the sender, and frees the claim, when a turn's answer cannot be put together", async () => {
  const rig = await startChannel();
  spyOn(Worktrees.prototype, "report").mockRejectedValueOnce(new Error("git broke"));
  expect((await rig.ask("job one")).text).toMatch(/worked on this task.*not rerun/s);
  await rig.settle();
  await rig.restart();
  expect(rig.prompts()).toHaveLength(1);
});

it("tells a proven sender when a fault ends their task before its turn", async () => {
  const rig = await startChannel();
  spyOn(Tasks.prototype, "submit").mockRejectedValueOnce(new Error("a fault"));
  expect((await rig.ask("job one")).text).toContain("did not run");
  expect(rig.log()).toMatch(/UID 1 .*not run: a fault/);
  expect(rig.prompts()).toEqual([]);
});

it("runs a task after the restart when a stop came between its claim and the agent", async () => {
  const rig = await startChannel();
  const stopBegun = Promise.withResolvers();
  // The agent gets the task only once its conversation is on disk too.
  await beforeWrites((text) => text.includes('"chapter"') && stopBegun.promise);
  const task = await rig.send("job one");
  await waitUntil(() => rig.state().pending.length > 0);
  // The cursor has a delayed write of its own, which would save the state at the stop and hide the fault.
  await sleep(1000);
  const stopping = rig.stop();
  await new Promise(setImmediate);
  stopBegun.resolve();
  await stopping;
  expect([rig.prompts(), rig.state().pending]).toEqual([[], []]);
  await rig.start();
  expect((await rig.answerTo(task)).text).toMatch(/^Echo/);
});

const bounceOf = ({ messageId }) =>
  [
    "From: MAILER-DAEMON@example.com",
    "To: agent@example.com",
    'Content-Type: multipart/report; report-type=delivery-status; boundary="b"',
    "\r\n--b\r\nContent-Type: message/delivery-status",
    "\r\nFinal-Recipient: rfc822; you@example.org\r\nAction: failed\r\nStatus: 5.2.2",
    "\r\n--b\r\nContent-Type: text/rfc822-headers",
    `\r\nMessage-ID: ${messageId}`,
    "\r\n--b--\r\n",
  ].join("\r\n");

it.each(["refused", "bounced"])("follows up a %s answer once, also when the run ends before it can", async (fate) => {
  const rig = await startChannel();
  const disk = await noRoomFor("could not be delivered");
  if (fate === "refused") rig.smtp.fault = (stage) => (stage === "data" ? { code: 554 } : undefined);
  const task = await rig.send("job one");
  if (fate === "bounced") await rig.imap.deliver(bounceOf(await rig.answerTo(task)));
  await waitUntil(() => disk.refusals > 0);
  await rig.stop();
  disk.mend();
  rig.smtp.fault = undefined;
  await rig.start();
  await rig.settle();
  await rig.restart();
  await rig.settle();
  expect(rig.answersTo(task).filter(({ text }) => text.includes("could not be delivered"))).toHaveLength(1);
});

it("asks for a series again when its first mail is gone just after it was assembled", async () => {
  const rig = await startChannel();
  const assembled = () => rig.state().queued.some(({ note }) => note?.stage === "new" && note.series);
  const { follow } = MailPath.prototype;
  const spy = spyOn(MailPath.prototype, "follow").mockImplementation(function (arrived) {
    return arrived.ticket.note?.series ? Promise.resolve() : follow.call(this, arrived);
  });
  const cover = await rig.send({ subject: "[PATCH 0/1] Tidy", text: "job series" });
  await rig.send({ subject: "[PATCH 1/1] Tidy", text: "a patch", inReplyTo: cover.messageId });
  await waitUntil(assembled);
  await rig.stop();
  spy.mockRestore();
  await rig.imap.expunge(1);
  await rig.start();
  expect((await rig.answerTo(cover)).text).toMatch(/no longer in.*send it again/s);
});

it("does not repeat a /cancel that was cut off before its reply, and says so", async () => {
  const rig = await startChannel();
  rig.stall(/job one/);
  const first = await rig.send("job one");
  await rig.prompted(/job one/);
  const disk = await noRoomFor("Cancelled current request");
  const cancel = await rig.send({ text: "/cancel", inReplyTo: first.messageId });
  await waitUntil(() => disk.refusals > 0);
  await rig.stop();
  disk.mend();
  await rig.start({ onInterrupted: "notify" });
  expect((await rig.answerTo(cancel)).text).toContain("did not repeat it");
});
