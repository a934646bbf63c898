import type {
  PermissionOption,
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallContent,
} from "@agentclientprotocol/sdk";
import type { PermissionRequest, ToolCall } from "@mail/agent";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { inputOf } from "./tool-input.ts";

const DIFF_TIMEOUT_MILLISECONDS = 300;

type Decision = Parameters<PermissionRequest["respond"]>[0];

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

/**
 * `respond` gives the agent its answer, and says whether it still waited. `tool` is for a caller who knows the tool's
 * name: the protocol promises only its kind, such as "execute".
 */
export function toPermissionRequest(
  id: string,
  request: RequestPermissionRequest,
  respond: (response: RequestPermissionResponse) => Promise<boolean>,
  tool: string = request.toolCall.kind ?? "unknown",
): PermissionRequest {
  const { toolCall, options } = request;
  const input = inputOf(toolCall);
  const call = { tool, input: Object.keys(input).length > 0 ? input : { title: toolCall.title } };
  const always = optionOfKind(options, "allow_always");
  const reads = fileRead(request);
  return {
    kind: "permission",
    id,
    call,
    title: toolCall.title || tool,
    details: detailsOf(call, toolCall.content ?? []),
    ...(reads && { reads }),
    ...(always && { always: `chooses the agent's option "${always.name.replace(/\s+/g, " ")}"` }),
    respond: (decision) => respond(responseFor(options, decision)),
  };
}

/** Whether `response` lets the call run. */
export function isApproval({ options }: RequestPermissionRequest, { outcome }: RequestPermissionResponse): boolean {
  if (outcome.outcome !== "selected") return false;
  return options.some(({ optionId, kind }) => optionId === outcome.optionId && kind.startsWith("allow_"));
}

/** The first of a kind is the narrowest. */
function optionOfKind(options: readonly PermissionOption[], kind: PermissionOption["kind"]) {
  return options.find((option) => option.kind === kind);
}

function optionFor(options: readonly PermissionOption[], decision: Decision): PermissionOption | undefined {
  switch (decision) {
    case "once":
      return optionOfKind(options, "allow_once");
    case "always":
      return optionOfKind(options, "allow_always") ?? optionOfKind(options, "allow_once");
    case "deny":
      return optionOfKind(options, "reject_once");
    case "cancel":
      return undefined;
  }
}

function responseFor(options: readonly PermissionOption[], decision: Decision): RequestPermissionResponse {
  const option = optionFor(options, decision);
  return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : CANCELLED;
}

function fileRead({ toolCall: { kind, locations } }: RequestPermissionRequest): string | undefined {
  return kind === "read" && locations?.length === 1 ? locations[0]?.path : undefined;
}

function patchOf({ path, oldText, newText }: Extract<ToolCallContent, { type: "diff" }>): string {
  const options = { timeout: DIFF_TIMEOUT_MILLISECONDS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(path, path, oldText ?? "", newText, undefined, undefined, options);
  return patch ?? `${path} becomes:\n${newText}`;
}

/** The change as a patch, or else the command and its arguments. Then what the agent says about the call. */
function detailsOf({ input }: ToolCall, content: readonly ToolCallContent[]): string[] {
  const texts = content.flatMap((part) =>
    part.type === "content" && part.content.type === "text" ? part.content.text : [],
  );
  const patches = content.filter((part) => part.type === "diff").map(patchOf);
  if (patches.length > 0) return [...patches, ...texts].filter(Boolean);

  const { command = "", ...rest } = input;
  const fields = Object.entries(rest)
    .filter(([, value]) => !texts.some((text) => text === value))
    .map(([key, value]) => `${key}: ${asText(value)}`);
  return [asText(command), fields.join("\n"), ...texts].filter(Boolean);
}

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
