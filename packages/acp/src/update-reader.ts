import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import type { SessionEvent, Step } from "@mail/agent";
import { isApproval } from "./permission-request.ts";
import { inputOf } from "./tool-input.ts";

const ACTIONS: Readonly<Record<string, Step["action"]>> = {
  read: "read",
  search: "read",
  edit: "edit",
  delete: "edit",
  move: "edit",
  execute: "command",
};

/** What is known of a call that has not ended. Each update names only the fields that changed. */
interface OpenCall {
  kind?: string;
  title?: string;
  path?: string;
  command?: string;
  isRunning: boolean;
}

/** Turns one session's updates into whole messages and steps. */
export class UpdateReader {
  readonly #onEvent: (event: SessionEvent) => void;
  readonly #calls = new Map<string, OpenCall>();
  #text = "";

  constructor(onEvent: (event: SessionEvent) => void) {
    this.#onEvent = onEvent;
  }

  read(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content.type === "text") this.#text += update.content.text;
        return;
      case "tool_call":
      case "tool_call_update":
        this.#readCall(update);
        return;
      case "plan":
        this.flush();
        return;
    }
  }

  /** Ends the message that the agent is writing. Call it before passing on a request, and at the end of a turn. */
  flush(): void {
    const text = this.#text;
    this.#text = "";
    if (text.trim() !== "") this.#onEvent({ kind: "text", text });
  }

  /**
   * Call it with each answer to a request. Not every agent says that an approved call has begun, and without that a
   * call which ran and failed could not be told from one that was denied.
   */
  answered(request: RequestPermissionRequest, response: RequestPermissionResponse): void {
    this.#readCall({ ...request.toolCall, status: isApproval(request, response) ? "in_progress" : "pending" });
  }

  #readCall(update: ToolCallUpdate): void {
    const { toolCallId: id, status } = update;
    // News of a call that runs beside a message must not cut that message in two.
    if (!this.#calls.has(id)) this.flush();
    const call = this.#remember(update);
    if ((status === "in_progress" || status === "completed") && !call.isRunning) {
      call.isRunning = true;
      this.#announce(id, call, "running");
    }
    if (status !== "completed" && status !== "failed") return;
    this.#calls.delete(id);
    if (status === "completed") this.#announce(id, call, "done");
    else this.#announce(id, call, call.isRunning ? "failed" : "skipped");
  }

  #remember(update: ToolCallUpdate): OpenCall {
    const call = this.#calls.get(update.toolCallId) ?? { isRunning: false };
    const { command } = inputOf(update);
    const path = update.locations?.[0]?.path;
    if (update.kind) call.kind = update.kind;
    if (update.title) call.title = update.title;
    if (path) call.path = path;
    if (typeof command === "string") call.command = command;
    this.#calls.set(update.toolCallId, call);
    return call;
  }

  #announce(id: string, call: OpenCall, status: Step["status"]): void {
    const action = ACTIONS[call.kind ?? ""] ?? "other";
    const subject = exactSubject(call, action) ?? call.title ?? "a tool call";
    this.#onEvent({ kind: "step", step: { id, action, subject, status } });
  }
}

function exactSubject({ kind, command, path }: OpenCall, action: Step["action"]): string | undefined {
  if (action === "command") return command;
  return action === "edit" || kind === "read" ? path : undefined;
}
