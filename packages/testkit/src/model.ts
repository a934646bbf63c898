import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { type ChatRequest, type ModelRequest, readRequest } from "./model-request.ts";
import { isSideRequest } from "./model-side-requests.ts";
import { LOOPBACK, listen } from "./support.ts";

export interface ModelCall {
  readonly tool: string;
  readonly args: object;
}

/** Text, one tool call or several, with or without text before them, or an HTTP error. */
export type ModelAnswer =
  | { readonly text: string }
  | (ModelCall & { readonly text?: string })
  | { readonly text?: string; readonly calls: readonly ModelCall[] }
  | { readonly status: number; readonly message?: string };

export type ModelScript = (request: ModelRequest) => ModelAnswer | Promise<ModelAnswer>;

export interface Model {
  readonly url: string;
  /** The variables that point a host at this model. */
  readonly env: Record<string, string>;
  /** Those that went to the script. */
  readonly requests: ModelRequest[];
  /** The host's own, such as memory extraction. */
  readonly sideRequests: ModelRequest[];
  script: ModelScript;
  close(): Promise<void>;
}

/** To the classifier of the `auto` approval mode this is no verdict, so the host asks the user. */
const SIDE_ANSWER = { text: "Nothing to do." };

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function callsIn(answer: ModelAnswer): readonly ModelCall[] {
  if ("calls" in answer) return answer.calls;
  return "tool" in answer ? [answer] : [];
}

function sendAnswer(response: ServerResponse, { model, stream }: ChatRequest, answer: ModelAnswer): void {
  if ("status" in answer) {
    sendJson(response, answer.status, { error: { message: answer.message ?? "Scripted model error" } });
    return;
  }
  const id = randomUUID();
  const calls = callsIn(answer).map(({ tool, args }, index) => ({
    index,
    id: `call_${randomUUID()}`,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(args) },
  }));
  const message = { role: "assistant", content: answer.text ?? null, ...(calls.length > 0 && { tool_calls: calls }) };
  const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const head = { id, model, created: Math.floor(Date.now() / 1000) };
  if (!stream) {
    sendJson(response, 200, {
      ...head,
      object: "chat.completion",
      choices: [{ index: 0, message, finish_reason }],
      usage,
    });
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const chunk of [
    { choices: [{ index: 0, delta: message, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ]) {
    response.write(`data: ${JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk })}\n\n`);
  }
  response.end("data: [DONE]\n\n");
}

/** A chat-completions endpoint that answers from a script. */
export async function startModel(script: ModelScript = ({ prompt }) => ({ text: `Echo: ${prompt}` })): Promise<Model> {
  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!incoming.url?.endsWith("/chat/completions")) return sendJson(response, 404, {});
    const abandoned = new AbortController();
    response.on("close", () => response.writableEnded || abandoned.abort());
    const body = (await json(incoming)) as ChatRequest;
    const request = readRequest(body, abandoned.signal);
    const isSide = isSideRequest(request);
    (isSide ? model.sideRequests : model.requests).push(request);
    sendAnswer(response, body, isSide ? SIDE_ANSWER : await model.script(request));
  }

  const listener = await listen(
    createServer((incoming, response) =>
      // A 400, because the host would retry a 500 and hide the script's error.
      handle(incoming, response).catch((error) => sendJson(response, 400, { error: { message: String(error) } })),
    ),
  );
  const url = `http://${LOOPBACK}:${listener.port}/v1`;
  const model: Model = {
    url,
    // The host sends images only to a model whose name it knows to take them.
    env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: "test-model-key", OPENAI_MODEL: "qwen3-vl-scripted" },
    requests: [],
    sideRequests: [],
    script,
    close: listener.close,
  };
  return model;
}
