import { waitUntil } from "@mail/testkit";
import { expect, it } from "vitest";
import { KeptReplies, readLog } from "../src/evidence.ts";
import { startCrashRig } from "./crash-rig.ts";

const CALM_ROUNDS = 3;

/** `writes` is the least that a flow takes, when all that can share a write does. */
const flows = [
  { flow: "a plain task", writes: 5 },
  { flow: "a held and confirmed task", writes: 8, verdict: false, answer: "/confirm" },
  { flow: "an approved permission request", writes: 8, ask: "\nASK", answer: "/approve" },
];

it.each(flows)("$flow survives a crash before and after each write", { timeout: 300_000 }, async (flow) => {
  const { writes, verdict, ask = "", answer } = flow;
  const rig = await startCrashRig();
  const kept = new KeptReplies();
  const outcomes = new Set();
  let point = 0;

  // Writes that meet are grouped, so one round with no crash does not show that the last write is passed.
  for (let calmRounds = 0; calmRounds < CALM_ROUNDS; ) {
    const id = `point${++point}`;
    await rig.life.order({ kind: "crash", atPoint: point });
    const task = await rig.send({ text: `TASK ${id}${ask}`, verdict });
    let answered = null;
    calmRounds++;
    // The person answers what they are asked, and the machine restarts what has died.
    await waitUntil(async () => {
      if (!rig.life.alive) {
        calmRounds = 0;
        kept.collect(rig);
        expect(await rig.restart("notify")).toBe("done");
      }
      const isIdle = rig.isIdle(rig.delivered);
      await rig.smtp.settled();
      const question = answer && rig.answersTo(task).find(({ text }) => text.includes(answer));
      if (!question || answered) return isIdle && (await rig.life.order({ kind: "crash", atPoint: 0 })) === "done";
      // The answer waits for the write that closes the question's send, so that each round has the same writes.
      if (rig.state().outboundPending.length === 0) answered = await rig.reply(question, answer);
      return false;
    }, 60_000);

    const replies = [task, answered].flatMap((mail) => (mail ? rig.answersTo(mail) : [])).map(({ text }) => text);
    const count = (name) => rig.ran().filter((each) => each === name).length;
    const log = readLog(rig.log());
    const isUnsure = ({ inReplyTo, messageId }) =>
      [task, answered].some((mail) => mail?.messageId === inReplyTo) && log.uncertainSends.has(messageId);
    const wasInterrupted = replies.some((text) => text.includes("task was interrupted"));
    const isDone = replies.some((text) => text.startsWith(`Done ${id}`));
    const outcome = isDone ? "done" : wasInterrupted ? "interrupted" : kept.replies.some(isUnsure) ? "unsure" : "lost";
    outcomes.add(outcome);

    expect(outcome, id).not.toBe("lost");
    expect(replies, id).toEqual([...new Set(replies)]);
    expect(count(id), id).toBeLessThanOrEqual(1);
    expect(count(`${id}/tool`), id).toBeLessThanOrEqual(answered ? 1 : 0);
    if (verdict === false && !answered) expect(count(id), id).toBe(0);
    if (isDone) expect(count(ask ? `${id}/tool` : id), id).toBe(1);
    if (wasInterrupted) expect(log.uncertainUids, id).toContain(task.uid);
  }
  expect(point - CALM_ROUNDS).toBeGreaterThanOrEqual(2 * writes);
  expect([...outcomes]).toEqual(expect.arrayContaining(["done", "interrupted"]));
});
