import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseAuthResults } from "../src/auth-results.ts";
import { normalizeAddress, proveSender, screenSender } from "../src/index.ts";
import { DAY, HOUR, MINUTE } from "../src/time.ts";
import { compose, fakeDns, openGate, policy, received, reloaded, sign, YOU } from "./mail.ts";

fc.configureGlobal({ seed: 8601, numRuns: 200 });

const PIECES = [
  ...'"()\\;=<>,:@. \té',
  YOU,
  "dmarc=pass",
  "dkim=pass",
  " header.from=example.com",
  "mx.google.com",
  "d=",
  "l=0",
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 24 }).map((pieces) => pieces.join(""));
const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const comment = (text) => `(${text.replace(/[()\\]/g, "\\$&")})`;
const screen = (value) => screenSender([{ name: "from", value }], { ...policy, privatePolicy: "open" });

describe("parsers", () => {
  test("no name or comment changes the sender", async () => {
    await fc.assert(
      fc.property(hostile, hostile, (name, note) => {
        expect(screen(`${quoted(name)} <eve@evil.test> ${comment(note)}`).sender).toBe("eve@evil.test");
      }),
    );
  });

  test("any From gives a normalized address that stands in it, or none", async () => {
    await fc.assert(
      fc.property(hostile, (value) => {
        const { sender, reason } = screen(value);
        if (sender === undefined) expect(["ambiguous-from", "delivery-report"]).toContain(reason);
        else expect([normalizeAddress(sender), value.includes(sender)]).toEqual([sender, true]);
      }),
    );
  });

  test("no comment or quoted string changes a verdict", async () => {
    await fc.assert(
      fc.property(hostile, hostile, (note, text) => {
        const gap = comment(note);
        const value = `${gap}mx.example.net${gap};${gap}spf${gap}=${gap}fail reason=${quoted(text)} smtp.mailfrom=a@b${gap}`;
        const { authServer, results } = parseAuthResults(value);
        expect(authServer).toBe("mx.example.net");
        expect(results.map((each) => [each.method, each.result, each.properties.get("smtp.mailfrom")])).toEqual([
          ["spf", "fail", "a@b"],
        ]);
      }),
    );
  });

  test("no added header makes an altered mail pass, or the proof throw", async () => {
    const altered = `${await sign(compose())}And more\r\n`;
    const names = fc.constantFrom(
      "DKIM-Signature",
      "Authentication-Results",
      "ARC-Seal",
      "Content-Type",
      "Cc",
      "Return-Path",
      "",
    );
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(names, hostile), { maxLength: 4 }), async (added) => {
        const lines = added.map(([name, value]) => `${name}: ${value}\r\n`).join("");
        const mail = received(`Authentication-Results: mx.google.com; dkim=fail\r\n${lines}${altered}`);
        const proof = await proveSender(mail, { ...policy, trustedAuthServers: ["mx.google.com"] }, fakeDns());
        expect(proof.kind).toBe("unproven");
      }),
    );
  });
});

describe("state machines", () => {
  const senders = [YOU, "boss@example.com"];
  const sender = fc.constantFrom(...senders);
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.record({ add: fc.nat(30), sender }) },
    { weight: 3, arbitrary: fc.record({ quote: fc.array(fc.nat(8), { minLength: 1, maxLength: 2 }), sender }) },
    fc.record({ wait: fc.constantFrom(1, HOUR, 4 * DAY) }),
    fc.constant({ restart: true }),
  );

  test("a hold is released exactly when its own sender quotes it as the newest token while it waits", async () => {
    await fc.assert(
      fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
        let { gate, state, clock } = openGate({ allowedUsers: senders });
        const issued = [];
        const waiting = (address) => issued.filter((each) => each.waits && each.sender === address);
        for (const { add, sender, quote, wait, restart } of steps) {
          if (restart) {
            const { now } = clock;
            ({ gate, state, clock } = openGate({ allowedUsers: senders }, { state: reloaded(state) }));
            clock.now = now;
          } else if (wait) {
            clock.now += wait;
            for (const each of issued) each.waits &&= clock.now < each.at + 7 * DAY;
            gate.holds.expire();
          } else if (quote) {
            const newest = issued.at(-1 - Math.min(...quote));
            const text = quote.map((age) => issued.at(-1 - age)?.token).join(" ");
            const due = newest?.waits && newest.sender === sender;
            expect(gate.holds.confirm({ sender, ids: [], text }).hold?.ref).toBe(due ? newest.ref : undefined);
            if (due) newest.waits = false;
          } else {
            const before = waiting(sender);
            const { kind, token } = gate.holds.add({ sender, identity: `${add}`, ref: issued.length });
            expect(kind).toBe(before.some((each) => each.add === add) ? "duplicate" : "held");
            if (token && before.length === 5) before[0].waits = false;
            if (token) issued.push({ add, sender, token, ref: issued.length, at: clock.now, waits: true });
          }
          expect(gate.holds.list().map(({ ref }) => ref)).toEqual(
            issued.filter((each) => each.waits).map(({ ref }) => ref),
          );
        }
      }),
    );
  });

  test("the limit holds to within a bucket, and only a sender over it gets a notice, one an hour", async () => {
    const gaps = fc.array(fc.constantFrom(0, MINUTE, 7 * MINUTE, 31 * MINUTE), { maxLength: 80, size: "max" });
    await fc.assert(
      fc.property(gaps, fc.integer({ min: 1, max: 6 }), (waits, maxTasksPerHour) => {
        const { gate, clock } = openGate({ maxTasksPerHour });
        const times = { ok: [], notify: [], silent: [] };
        for (const wait of waits) {
          clock.now += wait;
          const outcome = gate.rate.admit(YOU);
          times[outcome].push(clock.now);
          const inLast = (span, list) => list.filter((time) => time + span > clock.now).length;
          expect(inLast(55 * MINUTE, times.ok)).toBeLessThanOrEqual(maxTasksPerHour);
          expect(inLast(HOUR, times.notify)).toBeLessThanOrEqual(1);
          if (outcome === "notify") expect(inLast(HOUR, Object.values(times).flat())).toBeGreaterThan(maxTasksPerHour);
        }
      }),
    );
  });
});
