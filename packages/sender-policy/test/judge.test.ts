import { expect, test } from "vitest";
import { emptySenderState } from "../src/index.ts";
import { compose, dnsError, fakeDns, NOW, openGate, received, sign, YOU } from "./mail.ts";

const STRANGER = "eve@example.com";
const OPEN = { privatePolicy: "open" };
const REPLY = { senderAuth: "reply" };
const TO_ALL = { Cc: "eve@evil.test", "In-Reply-To": "<request@evil.test>" };

const operator = { kind: "admit", proven: true, operator: true };
const user = { kind: "admit", proven: true, operator: false };
const unproven = { kind: "admit", proven: false, operator: false };
const hold = (reason = "no-aligned-signature") => ({ kind: "hold", reason });
const drop = (reason) => ({ kind: "drop", reason });

async function mailOf({ signed, fields, sender = YOU, ...facts }) {
  const source = compose({ From: sender, ...fields });
  const mail = received(signed ? await sign(source) : source, sender);
  return { ...mail, mayReply: true, intent: "task", repliesToOurMail: false, knownThread: false, ...facts };
}

test.each([
  ["a signed task", {}, { signed: true }, operator],
  ["a signed task of a user who is no operator", { operators: ["boss@example.com"] }, { signed: true }, user],
  ["an unsigned task", {}, {}, hold()],
  ["a confirmed task", {}, { confirmed: true }, operator],
  ["a confirmed task of a removed sender", { allowedUsers: [] }, { confirmed: true }, drop("not-allowed")],
  ["a task that names an ordinary answer", {}, { repliesToOurMail: true, knownThread: true }, hold()],
  ["an unsigned task of a no-reply sender", {}, { mayReply: false }, drop("unproven-no-reply")],
  ["a signed task of a no-reply sender", {}, { mayReply: false, signed: true }, operator],
  ["an unsigned command", {}, { intent: "command", repliesToOurMail: true }, drop("unproven-command")],
  ["a command with its token", {}, { intent: "command", confirmed: true }, operator],
  ["an unsigned harmless command", {}, { intent: "harmless-command" }, drop("unproven-command")],
  ["a harmless command in a reply", {}, { intent: "harmless-command", repliesToOurMail: true }, operator],
  ["reply: a task in a reply", REPLY, { repliesToOurMail: true, knownThread: true }, operator],
  ["reply: a new task", REPLY, {}, hold()],
  ["reply: a command in a reply", REPLY, { intent: "command", repliesToOurMail: true }, drop("unproven-command")],
  ["off: an unsigned command", { senderAuth: "off" }, { intent: "command" }, operator],
  ["off: a stranger", { senderAuth: "off" }, { sender: STRANGER }, drop("not-allowed")],
  ["open: an unproven stranger", OPEN, { sender: STRANGER }, unproven],
  ["open: a stranger's command", OPEN, { sender: STRANGER, intent: "command" }, unproven],
  ["open: a proven stranger", OPEN, { sender: STRANGER, signed: true }, user],
  ["open and off: a stranger", { ...OPEN, senderAuth: "off" }, { sender: STRANGER }, user],
  ["open: a claim to be an allowed user", OPEN, {}, hold()],
  ["open: a claim to be an operator", { ...OPEN, allowedUsers: [], operators: [YOU] }, {}, hold()],
  ["a reply to all", {}, { signed: true, fields: TO_ALL }, hold("reply-to-all")],
  ["off: a reply to all", { senderAuth: "off" }, { fields: TO_ALL }, hold("reply-to-all")],
  ["a reply to all, confirmed", {}, { confirmed: true, fields: TO_ALL }, operator],
  ["a reply to all in a known thread", {}, { signed: true, fields: TO_ALL, knownThread: true }, operator],
  ["a reply to all with a command", {}, { signed: true, fields: TO_ALL, intent: "command" }, operator],
  [
    "a no-reply sender's reply to all",
    {},
    { signed: true, fields: TO_ALL, mayReply: false },
    drop("reply-to-all-no-reply"),
  ],
  ["a new mail with a Cc", {}, { signed: true, fields: { Cc: STRANGER } }, operator],
  [
    "a reply copied to oneself",
    {},
    { signed: true, fields: { ...TO_ALL, Cc: `${YOU}, agent+x@example.net` } },
    operator,
  ],
])("%s", async (_, settings, facts, expected) => {
  const { gate, state } = openGate(settings);
  expect(await gate.judge(await mailOf(facts))).toEqual(expected);
  expect(state).toEqual(emptySenderState());
});

test("DNS trouble is retried for about a minute, and then the task is held", async () => {
  const { gate, clock } = openGate(
    {},
    fakeDns(() => dnsError("ETIMEOUT")),
  );
  const mail = await mailOf({ signed: true, firstTriedAt: NOW });
  let judgement = await gate.judge(mail);
  for (let tries = 0; judgement.kind === "retry" && tries < 12; tries++) {
    clock.now += judgement.afterMilliseconds;
    judgement = await gate.judge(mail);
  }
  expect(judgement).toEqual(hold("dns-unavailable"));
  expect(clock.now - NOW).toBeGreaterThanOrEqual(60_000);
  expect(clock.now - NOW).toBeLessThanOrEqual(75_000);
});

test("a token or a reply is proof without DNS", async () => {
  const dns = fakeDns();
  const { gate } = openGate({}, dns);
  await gate.judge(await mailOf({ signed: true, confirmed: true }));
  await gate.judge(await mailOf({ signed: true, intent: "harmless-command", repliesToOurMail: true }));
  expect(dns.asked).toEqual([]);
});

test("a clock that was set back does not prolong the wait for DNS", async () => {
  const { gate, clock } = openGate(
    {},
    fakeDns(() => dnsError("ETIMEOUT")),
  );
  clock.now -= 3_600_000;
  expect(await gate.judge(await mailOf({ signed: true, firstTriedAt: NOW }))).toEqual(hold("dns-unavailable"));
});
