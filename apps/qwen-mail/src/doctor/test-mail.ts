import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { emptyOutboxState, type OutboxEvent, openOutbox, type SmtpAccount } from "@mail/durable-outbox";
import type { Settings } from "qwen-email-channel/settings/parse";
import { type Check, failed, ok } from "../check.ts";
import { remark } from "../output.ts";

const CHECK = "Test mail";

export async function sendTestMail(settings: Settings, account: SmtpAccount, recipient: string): Promise<Check> {
  const to = recipient.trim().toLowerCase();
  if (![...settings.allowedUsers, ...settings.operators, ...settings.proactiveRecipients].includes(to)) {
    return failed(CHECK, `${to} is not one of the channel's users`, 'Choose an address in "allowedUsers".');
  }
  remark(`Sending a test mail to ${to}…`);
  const { type, reason } = await sendOnce(settings, account, to);
  if (type === "accepted") return ok(CHECK, `the server took it for ${to}. Look for it in the spam folder too`);
  return failed(CHECK, reason, `Check the recipient, and that ${account.user} may send as ${settings.address}.`);
}

/** Through an outbox of its own, so that the channel's state stays untouched and nothing is retried later. */
async function sendOnce({ address, name }: Settings, account: SmtpAccount, to: string): Promise<OutboxEvent> {
  const directory = await mkdtemp(join(tmpdir(), "qwen-mail-"));
  const outcome = Promise.withResolvers<OutboxEvent>();
  const outbox = await openOutbox({
    store: { state: emptyOutboxState(), commit: async () => {} },
    directory,
    account,
    from: address,
    headers: { "Auto-Submitted": "auto-generated" },
    onEvent: outcome.resolve,
  });
  try {
    outbox.start();
    await outbox.enqueue({
      messageId: `<${randomUUID()}${address.slice(address.lastIndexOf("@"))}>`,
      to,
      subject: "Test mail from qwen-mail doctor",
      text: `The channel "${name}" can send mail as ${address}.`,
      thread: "doctor",
      kind: "notice",
    });
    return await outcome.promise;
  } finally {
    await outbox.close({ graceMilliseconds: 0 });
    await rm(directory, { recursive: true, force: true });
  }
}
