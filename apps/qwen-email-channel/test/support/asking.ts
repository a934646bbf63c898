import { vi } from "vitest";
import { startChannel } from "./channel.ts";

/** The log line of a turn that ends with its request unanswered. */
export const ENDED = /has ended, and its request can still be answered/;

export const shell = (command, description = "") => ({
  title: command,
  rawInput: { command, description },
  _meta: { toolName: "run_shell_command" },
});

export const edit = (path) => ({ title: path, kind: "edit", locations: [{ path }], _meta: { toolName: "edit" } });

export const ask = (...questions) => ({
  kind: "think",
  rawInput: { questions },
  _meta: { toolName: "ask_user_question" },
});

export const COLOUR = {
  question: "Which colour?",
  options: ["Red", "Blue"].map((label) => ({ label, description: `All ${label}` })),
};

/**
 * An agent that asks for each call that `plan` gives it, and says each text. `rig.ran` has the outcomes. Like the real
 * one, it ends on a refusal.
 */
export async function startAsking(plan, settings) {
  const rig = await startChannel(settings);
  const emit = vi.spyOn(rig.agent, "emit");
  rig.ran = [];
  rig.agent.answer = async ({ text, say, step, askPermission }) => {
    for (const move of plan(text)) {
      if (typeof move === "string") {
        say(move);
        continue;
      }
      const call = { toolCallId: crypto.randomUUID(), ...move };
      const { outcome, answers } = await askPermission(call);
      if (!outcome.optionId?.startsWith("proceed")) return "";
      await step(call);
      rig.ran.push(answers ?? `${call.title} ${outcome.optionId}`);
    }
    return "Finished";
  };
  const lastRequest = () => emit.mock.calls.findLast(([name]) => name === "permissionRequest")[1];
  rig.expire = () => rig.agent.respondToPermission(lastRequest().requestId, { outcome: { outcome: "cancelled" } });
  return rig;
}
