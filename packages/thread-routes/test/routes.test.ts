import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { emptyRoutesState, routesStateShape, ThreadRoutes, withoutLabel } from "../src/index.ts";

const ANN = "ann@example.org";
const mail = (id, fields = {}) => ({
  messageId: `<${id}@x>`,
  inReplyTo: [],
  references: [],
  subject: "Task",
  ...fields,
});

function setUp(storeId = "store", findThread = undefined) {
  const state = emptyRoutesState();
  const routes = new ThreadRoutes(state, { storeId, domain: "example.com", findThread });
  function exchange(sender, received) {
    const { thread } = routes.locate(sender, received);
    routes.save(thread);
    const answer = routes.reply(thread);
    routes.noteSent(thread, answer.messageId);
    return { thread, answer };
  }
  return { state, routes, exchange };
}

describe("finding the thread", () => {
  it.each([
    ["In-Reply-To alone", (answer) => ({ inReplyTo: [answer.messageId] })],
    ["References alone", (answer) => ({ references: [answer.messageId] })],
    ["a replaced Message-ID", (answer) => ({ inReplyTo: ["<qq@x>"], references: [...answer.references, "<qq@x>"] })],
  ])("continues by %s", (_name, headers) => {
    const { routes, exchange } = setUp();
    const { thread, answer } = exchange(ANN, mail(1));
    const next = routes.locate(ANN, mail(2, headers(answer)));
    expect(next).toMatchObject({ known: true, repliesToUs: true, thread: { threadId: thread.threadId } });
    expect(next.thread.references[0]).toBe("<1@x>");
  });

  it("keeps another sender and another store out", () => {
    const { routes, exchange } = setUp();
    const { thread, answer } = exchange(ANN, mail(1));
    const other = routes.locate("bob@example.org", mail(2, { references: answer.references }));
    expect(other).toMatchObject({ known: false, repliesToUs: false });
    expect(other.thread.threadId).not.toBe(thread.threadId);
    expect(setUp("other").routes.locate(ANN, mail(1)).thread.threadId).not.toBe(thread.threadId);
  });

  it("changes nothing until a mail is saved", () => {
    const { state, routes } = setUp();
    const { thread } = routes.locate(ANN, mail(1));
    routes.noteSent(thread, routes.reply(thread).messageId);
    expect(state.routes).toEqual([]);
  });

  it("evicts the oldest route, and restores it under the same id", () => {
    const { state, routes, exchange } = setUp();
    const { thread, answer } = exchange(ANN, mail("first"));
    for (let index = 0; index < 256; index++) exchange(ANN, mail(index));
    expect(state.routes).toHaveLength(256);
    expect(routes.find(ANN, thread.threadId)).toBeUndefined();
    exchange(ANN, mail("later", { references: answer.references }));
    expect(routes.find(ANN, thread.threadId).parent).toBe("<later@x>");
  });

  it("follows a labelled id without saving its label", () => {
    const { state, routes, exchange } = setUp();
    const { thread } = exchange(ANN, mail(1));
    const { messageId } = routes.reply(thread, "secret");
    routes.noteSent(thread, messageId);
    expect(exchange(ANN, mail(2, { inReplyTo: [messageId] })).thread.threadId).toBe(thread.threadId);
    expect(JSON.stringify(state)).not.toContain("secret");
  });

  it.each([1, 2, 40])("survives a replaced Message-ID and an evicted route after %i rounds", (rounds) => {
    const { state, routes, exchange } = setUp();
    let { thread, answer } = exchange(ANN, mail(1));
    const { threadId } = thread;
    for (let round = 2; round <= rounds; round++) {
      ({ thread, answer } = exchange(ANN, mail(round, { references: [...answer.references, `<qq${round}@x>`] })));
    }
    const { references, messageId } = routes.reply(thread, "token");
    expect(references.at(-1)).toBe(`<${rounds}@x>`);
    expect(references.length).toBeLessThanOrEqual(30);
    expect(references).toContain(messageId);
    state.routes = [];
    const next = routes.locate(ANN, mail("next", { inReplyTo: ["<qq@x>"], references: [...references, "<qq@x>"] }));
    expect(next).toMatchObject({ known: false, repliesToUs: true, thread: { threadId } });
  });

  it("asks findThread, without labels, only when no route matches", () => {
    const asked = [];
    const { state, routes, exchange } = setUp("store", (sender, ids) => {
      asked.push([sender, ids]);
      return ids.includes(withoutLabel(sent)) ? thread.threadId : undefined;
    });
    const { thread } = setUp().exchange(ANN, mail(1));
    const sent = routes.reply(thread, "secret").messageId;
    const reply = mail(2, { inReplyTo: [sent] });
    expect(routes.locate(ANN, reply)).toMatchObject({ known: true, repliesToUs: true });
    expect(asked).toEqual([[ANN, [withoutLabel(sent), "<2@x>"]]]);
    exchange(ANN, reply);
    exchange(ANN, mail(3, { inReplyTo: ["<2@x>"] }));
    expect(asked).toHaveLength(2);
    expect(state.routes.map((route) => route.threadId)).toEqual([thread.threadId]);
  });

  it("keeps a stored thread id", () => {
    const { state, exchange } = setUp();
    const threadId = "a".repeat(64);
    state.routes.push({ sender: ANN, threadId, parent: "<1@x>", references: ["<1@x>"], subject: "", ids: ["<1@x>"] });
    expect(exchange(ANN, mail(2, { inReplyTo: ["<1@x>"] })).thread.threadId).toBe(threadId);
  });
});

describe("replies to our mail", () => {
  it("does not count the sender's own id, a look-alike, or ours from another thread", () => {
    const { routes, exchange } = setUp();
    const { answer } = exchange(ANN, mail(1));
    exchange(ANN, mail(2));
    const lookAlike = `<${"0".repeat(16)}.${"0".repeat(20)}@example.com>`;
    exchange(ANN, mail(3, { references: [lookAlike] }));
    for (const references of [["<1@x>"], [lookAlike], [answer.messageId, "<2@x>"]]) {
      expect(routes.locate(ANN, mail(9, { references })).repliesToUs).toBe(false);
    }
  });

  it("counts a labelled notice and an opening mail with no saved route", () => {
    const { routes } = setUp();
    const notice = routes.reply(routes.locate(ANN, mail(1)).thread, "token-1");
    expect(notice.messageId).toMatch(/^<token-1\./);
    for (const { references } of [notice, routes.open(ANN, "News")]) {
      expect(routes.locate(ANN, mail(2, { references })).repliesToUs).toBe(true);
    }
  });
});

it.each([
  ["Fix it", "Re: Fix it"],
  ["RE: re:Re[2]: Fix it", "Re: Fix it"],
  ["回复：AW: Fix it", "Re: Fix it"],
  ["Fix\r\nBcc: eve@example.net", "Re: Fix Bcc: eve@example.net"],
  ["Rif: YNT: Отв: Re(2): Fix it", "Re: Fix it"],
  ["Ref: 1234", "Re: Ref: 1234"],
  ["Resolve: the bug", "Re: Resolve: the bug"],
  [`${"x".repeat(199)}😀`, `Re: ${"x".repeat(199)}`],
  ["", "Re:"],
])("answers the subject %j", (subject, expected) => {
  expect(setUp().exchange(ANN, mail(1, { subject })).answer.subject).toBe(expected);
});

it("keeps any conversation in one thread, with valid state and the root first", async () => {
  const step = fc.record({
    answers: fc.nat(20),
    style: fc.constantFrom("inReplyTo", "references"),
    subject: fc.string(),
  });
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 120, size: "max" }), (steps) => {
      const { state, exchange } = setUp();
      const history = [exchange(ANN, mail("root"))];
      for (const [index, { answers, style, subject }] of steps.entries()) {
        const { answer } = history.at(-1 - (answers % history.length));
        const ids = style === "references" ? answer.references : [answer.messageId];
        const next = exchange(ANN, mail(index, { [style]: ids, subject }));
        expect(next.thread.threadId).toBe(history[0].thread.threadId);
        expect(next.answer.references[0]).toBe("<root@x>");
        expect(next.answer.inReplyTo).toBe(`<${index}@x>`);
        history.push(next);
      }
      expect(z.object(routesStateShape).parse(state).routes[0].ids[0]).toBe("<root@x>");
    }),
    { seed: 1, numRuns: 40 },
  );
});
