import { describe, expect, it } from "vitest";
import { toPermissionRequest, UpdateReader } from "../src/index.ts";

const option = (kind, optionId = kind) => ({ kind, optionId, name: `The ${optionId}\noption` });
const requestFor = (toolCall, options = [option("allow_once"), option("reject_once")]) => ({
  sessionId: "session",
  toolCall: { toolCallId: "call", ...toolCall },
  options,
});
const translate = (toolCall) => toPermissionRequest("id", requestFor(toolCall), async () => true);

describe("toPermissionRequest", () => {
  it("shows a command with its other arguments", () => {
    const request = translate({ kind: "execute", title: "List", rawInput: { command: "ls", timeout: 5 } });

    expect(request).toMatchObject({ title: "List", call: { tool: "execute" }, details: ["ls", "timeout: 5"] });
    expect(request).not.toHaveProperty("always");
  });

  it("shows a change as a patch", () => {
    const { details } = translate({ content: [{ type: "diff", path: "/a", oldText: "old\n", newText: "new\n" }] });

    expect(details).toEqual(["--- /a\n+++ /a\n@@ -1,1 +1,1 @@\n-old\n+new\n"]);
  });

  it("names the file only of a call that reads just one", () => {
    const locations = [{ path: "/a" }];

    expect(translate({ kind: "read", locations }).reads).toBe("/a");
    expect(translate({ kind: "edit", locations }).reads).toBeUndefined();
    expect(translate({ kind: "read", locations: [...locations, { path: "/b" }] }).reads).toBeUndefined();
  });

  it.each([
    ["always", [option("allow_always", "project"), option("allow_always", "user")], { optionId: "project" }],
    ["always", [option("allow_once")], { optionId: "allow_once" }],
    ["once", [option("allow_always")], { outcome: "cancelled" }],
    ["deny", [option("reject_always"), option("reject_once")], { optionId: "reject_once" }],
    ["cancel", [option("reject_once")], { outcome: "cancelled" }],
  ])("never grants more than %s", async (decision, options, outcome) => {
    const responses = [];

    await toPermissionRequest("id", requestFor({}, options), async (each) => responses.push(each) > 0).respond(
      decision,
    );

    expect(responses).toMatchObject([{ outcome }]);
  });
});

describe("UpdateReader", () => {
  const chunk = (text) => ({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
  const call = (status) => ({ sessionUpdate: "tool_call_update", toolCallId: "call", title: "Build", status });

  function startReading() {
    const told = [];
    return { told, reader: new UpdateReader((event) => told.push(event.text ?? event.step.status)) };
  }

  it.each([
    [
      ["pending", "in_progress", "in_progress", "completed"],
      ["running", "done"],
    ],
    [["completed"], ["running", "done"]],
    [
      ["in_progress", "failed"],
      ["running", "failed"],
    ],
    [["pending", "failed"], ["skipped"]],
  ])("makes of %j the steps %j", (statuses, steps) => {
    const { told, reader } = startReading();

    for (const status of statuses) reader.read(call(status));

    expect(told).toEqual(steps);
  });

  it("knows that an approved call ran", () => {
    const { told, reader } = startReading();

    reader.answered(requestFor({}), { outcome: { outcome: "selected", optionId: "allow_once" } });
    reader.read(call("failed"));

    expect(told).toEqual(["running", "failed"]);
  });

  it("ends a message at a new call, and not at news of a running one", () => {
    const { told, reader } = startReading();

    for (const update of [chunk("First."), call("in_progress"), chunk("Sec"), call("in_progress"), chunk("ond.")]) {
      reader.read(update);
    }
    reader.flush();

    expect(told).toEqual(["First.", "running", "Second."]);
  });
});
