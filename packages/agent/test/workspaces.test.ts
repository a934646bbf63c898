import * as fc from "fast-check";
import { expect, it } from "vitest";
import { chooseWorkspace } from "../src/conversations/workspaces.ts";

const folders = { cwd: "/main", address: "agent@example.com", workspaces: { infra: "/infra", web: "/web" } };
const firstMail = { rights: "operator", plusTags: [], subject: "Task", isReply: false };

function outcomeOf(wish, changes = {}) {
  const choice = chooseWorkspace({ ...firstMail, ...wish }, { ...folders, ...changes });
  return choice.kind === "chosen" ? choice.workspace.path : choice.reason;
}

it.for([
  [{}, "/main"],
  [{ plusTags: ["infra"] }, "/infra"],
  [{ subject: " [ INFRA ] Task" }, "/infra"],
  [{ subject: "［infra］任务" }, "/infra"],
  [{ subject: "[infra][PATCH 1/2] Task" }, "/infra"],
  [{ subject: "[constructor] Task" }, "/main"],
  [{ subject: "Fwd: [infra] Task" }, "/main"],
  [{ plusTags: ["infra"], subject: "[web] Task" }, "it names several workspaces"],
  [{ plusTags: ["infar"] }, "unknown workspace"],
  [{ isReply: true }, "its workspace is no longer known"],
  [{ isReply: true, plusTags: ["web"] }, "/web"],
  [{ saved: { name: "infra", path: "/moved" } }, "its workspace is no longer known"],
])("%j gives %s", ([wish, outcome]) => {
  expect(outcomeOf(wish)).toBe(outcome);
});

it("ignores tags without the setting", () => {
  expect(outcomeOf({ plusTags: ["infra"], subject: "[infra]", isReply: true }, { workspaces: {} })).toBe("/main");
});

const names = fc.constantFrom("infra", "web", "other", "__proto__");
const wishes = fc.record({
  plusTags: fc.array(names, { maxLength: 2 }),
  subject: fc.oneof(
    fc.string(),
    names.map((name) => `[${name}] Task`),
  ),
  isReply: fc.boolean(),
});

it.for([
  ["a guest leave the main folder", { rights: "guest", saved: { name: "web", path: "/web" } }, "/main"],
  ["a thread leave its workspace", { saved: { name: "web", path: "/web" } }, "/web"],
])("never lets %s", async ([, fixed, path]) => {
  const property = fc.property(wishes, (wish) => {
    expect([path, "unknown workspace"]).toContain(outcomeOf({ ...wish, ...fixed }));
  });
  await fc.assert(property, { seed: 1 });
});
