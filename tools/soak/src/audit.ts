import type { HeldMail } from "@mail/agent";
import { type Evidence, type Reply, readLog, readUids } from "./evidence.ts";
import { checkPromises, WITHOUT_FILES } from "./promises.ts";
import type { Rig } from "./rig.ts";
import { HOLD_NOTICE, type SentMail, type Traffic } from "./traffic.ts";

type Fate = "answered" | "uncertain" | "held" | "logged";

export interface Audit {
  /** Each delivered mail is counted once. */
  readonly fates: Record<Fate | "lost", number>;
  readonly violations: string[];
}

/** Judges by what the agent, the servers and the log saw. Of the channel's state, only the holds are believed. */
export async function audit(rig: Rig, traffic: Traffic, kept: readonly Reply[]): Promise<Audit> {
  const evidence = {
    sent: [...traffic.sent.values()],
    uids: await readUids(rig, traffic.delivered),
    log: readLog(rig.log()),
    runs: rig.runs(),
    received: rig.smtp.received,
    kept,
  };
  const held = new Set(rig.state().holds.map(({ ref }) => (ref as HeldMail).uid));
  const { fates, violations } = accountForMail(evidence, held);
  return {
    fates,
    violations: [...checkRuns(evidence), ...checkReplies(evidence), ...checkPromises(evidence), ...violations],
  };
}

function* checkRuns({ sent, uids, log, runs }: Evidence): Generator<string> {
  const mails = new Map(sent.map((mail) => [mail.id, mail]));
  const ran = new Set<string>();
  const lastInThread = new Map<string, number>();
  for (const { id, at } of runs) {
    const mail = mails.get(id);
    if (ran.has(id)) yield `task ${id} ran twice`;
    ran.add(id);
    const isConfirmed = mail?.kind === "unproven" && at >= (mail.confirmedAt ?? Number.POSITIVE_INFINITY);
    if (!mail || !(isConfirmed || ["task", "follow-up", "series"].includes(mail.kind))) {
      yield `${mail?.kind} mail ${id} ran with no right to`;
      continue;
    }
    const [uid = 0] = uids.get(mail.messageId) ?? [];
    // A held task runs when it is confirmed, so it has no place in the order.
    if (log.reasonsOf(uid).some((reason) => reason.startsWith("held"))) continue;
    if (uid < (lastInThread.get(mail.root) ?? 0)) yield `task ${id} ran after a later task of its thread`;
    lastInThread.set(mail.root, uid);
  }
}

function* checkReplies({ sent, received, runs }: Evidence): Generator<string> {
  const mails = new Map(sent.map((mail) => [mail.messageId, mail]));
  const ran = new Set(runs.map(({ id }) => id));
  const seen = new Set<string | undefined>();
  for (const { messageId, inReplyTo = "", recipients, text } of received) {
    const mail = mails.get(inReplyTo);
    // The same words under a new Message-ID are still the same reply. A command has one reply, whatever it says.
    const content = `${inReplyTo} ${mail?.kind === "command" ? "" : text}`;
    const reply = `reply to ${inReplyTo} (${JSON.stringify(text.slice(0, 40))})`;
    if (seen.has(messageId) || seen.has(content)) yield `${reply} arrived twice`;
    seen.add(messageId).add(content);
    if (mail?.kind === "stranger" || recipients.join() !== mail?.from) yield `${reply} went to ${recipients}`;
    const isAnswer = text.startsWith("Done") || WITHOUT_FILES.test(text);
    if (isAnswer && !(mail && answers(mail, text) && ran.has(mail.id))) yield `${reply} is not its own`;
  }
}

function answers({ kind, id }: SentMail, text: string): boolean {
  return kind === "command" ? !HOLD_NOTICE.test(text) : new RegExp(`^Done ${id}\\b`, "m").test(text);
}

function accountForMail({ sent, uids, log, received, kept }: Evidence, held: Set<number>): Audit {
  const fates = { answered: 0, uncertain: 0, held: 0, logged: 0, lost: 0 };
  const violations: string[] = [];
  const byParent = (replies: readonly Reply[]) => Map.groupBy(replies, ({ inReplyTo }) => inReplyTo);
  const [arrived, onDisk] = [byParent(received), byParent(kept)];

  /** The reasons that may end a mail. "Held" is none, since a hold that vanished would be a loss. */
  function endingsOf({ kind, confirms }: SentMail): RegExp {
    if (kind === "stranger") return /./;
    if (kind === "unread") return /^a new baseline skipped it, and its sender was asked/;
    if (!confirms) return /^(busy|displaced|ENOSPC|EROFS)/;
    const reasons = (uids.get(confirms.messageId) ?? []).flatMap(log.reasonsOf);
    return reasons.some((reason) => reason.startsWith("displaced")) ? /^(confirms|nothing to confirm)/ : /^confirms/;
  }

  function fateOf(mail: SentMail, copies: number[]): Fate | "lost" {
    if (mail.cover) return fateOf(mail.cover, uids.get(mail.cover.messageId) ?? []);
    const answersIn = (replies: typeof arrived) =>
      (replies.get(mail.messageId) ?? []).filter(({ text }) => answers(mail, text));
    const wasLogged = (ids: { has(id: string): boolean }) =>
      answersIn(onDisk).some(({ messageId = "" }) => ids.has(messageId));
    if (answersIn(arrived).length > 0) return "answered";
    if (copies.some((uid) => log.uncertainUids.has(uid)) || wasLogged(log.uncertainSends)) return "uncertain";
    if (copies.some((uid) => held.has(uid))) return "held";
    const endings = endingsOf(mail);
    const hasReason = copies.flatMap(log.reasonsOf).some((reason) => endings.test(reason));
    return hasReason || wasLogged(log.refusedSends) ? "logged" : "lost";
  }

  for (const mail of sent) {
    const copies = uids.get(mail.messageId) ?? [];
    // Any one copy may be the one that counts. Each of the others needs a line in the log.
    const explained = copies.filter((uid) => log.reasonsOf(uid).length > 0).length;
    const further = copies.slice(1).map((_, index): Fate | "lost" => (index < explained ? "logged" : "lost"));
    const all = [fateOf(mail, copies), ...further];
    for (const fate of all) fates[fate]++;
    if (all.includes("lost")) violations.push(`${mail.kind} mail ${mail.id} (UID ${copies}) was lost in silence`);
  }
  return { fates, violations };
}
