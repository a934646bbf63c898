import { composeMail, replyTo, waitUntil } from "@mail/testkit";
import { YOU } from "qwen-email-channel/test-support/mail";
import { onTestFinished } from "vitest";
import { openRig } from "../src/rig.ts";

/** The soak's rig, for one person's mail. `life` is the process that runs now, or that ended last. */
export async function startCrashRig(options = {}) {
  const base = await openRig({ allowedUsers: [YOU], ...options });
  onTestFinished(async ({ task }) => {
    await base.close();
    if (task.result?.state === "fail") console.error(base.log().slice(-6000));
  });
  await base.baseline();
  const rig = {
    ...base,
    life: base.nextLife(),
    delivered: 0,
    async send(fields) {
      const mail = await composeMail({ from: YOU, subject: "Task", ...fields });
      await base.imap.deliver(mail.raw);
      return { ...mail, uid: ++rig.delivered };
    },
    followUp: (parent, text) => rig.send({ text, inReplyTo: parent.messageId, references: [parent.messageId] }),
    reply: (received, text) => rig.send(replyTo(received, { text, verdict: false })),
    answersTo: ({ messageId }) => base.smtp.received.filter(({ inReplyTo }) => inReplyTo === messageId),
    ran: () => base.runs().map(({ id }) => id),
    /** Starts in a new process, unless the last one still lives after a refusal. */
    restart(mode) {
      if (!rig.life.alive) rig.life = base.nextLife();
      return base.start(rig.life, mode);
    },
    /** Resolves when all mail is dealt with, or the process has died. */
    async settle() {
      await waitUntil(() => !rig.life.alive || base.isIdle(rig.delivered));
      await base.smtp.settled();
    },
  };
  await rig.restart("halt");
  return rig;
}
