import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { ToolCall } from "@mail/agent";
import * as z from "zod";

export interface HookHandlers {
  /** Text for the system prompt of a session in `cwd`. */
  instructions(cwd: string): string;
  /** What the model is told in place of running the call. With nothing, the agent goes on to ask for permission. */
  answerInstead(cwd: string, call: ToolCall): Promise<string | undefined>;
}

export interface HookServer {
  /** Its path is a secret, since any local user can reach the port. */
  readonly url: string;
  close(): void;
}

const eventSchema = z.discriminatedUnion("hook_event_name", [
  z.object({ hook_event_name: z.literal("SessionStart"), cwd: z.string() }),
  z.object({
    hook_event_name: z.literal("PermissionRequest"),
    cwd: z.string(),
    tool_name: z.string(),
    tool_input: z.record(z.string(), z.unknown()),
  }),
]);

/**
 * Serves the agent's HTTP hooks on loopback. Qwen Code ends a turn when a permission request is denied, but goes on
 * after a hook's refusal, so this is how a guest still gets an answer. It never allows a call: a hook that fails
 * leaves the decision to the permission request.
 */
export async function startHookServer(handlers: HookHandlers): Promise<HookServer> {
  const secretPath = `/${randomUUID()}`;
  const server = createServer((request, response) => {
    if (request.url !== secretPath) return void response.writeHead(404).end();
    outputFor(request, handlers).then(
      (output) => response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(output)),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${secretPath}`,
    close: () => server.close().closeAllConnections(),
  };
}

async function outputFor(request: IncomingMessage, handlers: HookHandlers): Promise<object> {
  const event = eventSchema.parse(await json(request));
  const hookEventName = event.hook_event_name;
  if (event.hook_event_name === "SessionStart") {
    return { hookSpecificOutput: { hookEventName, additionalContext: handlers.instructions(event.cwd) } };
  }
  const message = await handlers.answerInstead(event.cwd, { tool: event.tool_name, input: event.tool_input });
  return message ? { hookSpecificOutput: { hookEventName, decision: { behavior: "deny", message } } } : {};
}
