interface ContentPart {
  readonly text?: string;
  readonly image_url?: { readonly url: string };
}

export interface ChatMessage {
  readonly role: string;
  readonly content?: string | ContentPart[] | null;
}

export interface ChatRequest {
  readonly model: string;
  readonly stream?: boolean;
  readonly messages: ChatMessage[];
  readonly tools?: { readonly function: { readonly name: string } }[];
}

export interface ModelRequest {
  readonly model: string;
  /** The newest user text, without the reminders that the host adds. */
  readonly prompt: string;
  /** The whole of that message, with the host's reminders and any earlier prompt that got no answer. */
  readonly userMessage: string;
  readonly messages: ChatMessage[];
  /** The data URLs of the images in that message. */
  readonly images: string[];
  /** The text of each tool result since that message. */
  readonly toolResults: string[];
  /** The names of the tools on offer. */
  readonly tools: string[];
  /** Aborted when the host gives up on the request. */
  readonly signal: AbortSignal;
}

const partsOf = ({ content }: ChatMessage): ContentPart[] =>
  typeof content === "string" ? [{ text: content }] : (content ?? []);

export const textOf = (message: ChatMessage): string =>
  partsOf(message)
    .flatMap(({ text }) => text ?? [])
    .join("\n");

const HOST_NOTES = /<system-reminder>.*?<\/system-reminder>|^User attachment stored on the daemon host.*/gs;

/** Only the last part: the host puts the prompt of a failed or cancelled turn in front of the next one. */
const userText = (message: ChatMessage): string =>
  partsOf(message)
    .map(({ text = "" }) => text.replaceAll(HOST_NOTES, "").trim())
    .findLast(Boolean) ?? "";

export function readRequest({ model, messages, tools = [] }: ChatRequest, signal: AbortSignal): ModelRequest {
  const newest = messages.findLastIndex((message) => message.role === "user" && userText(message));
  const message = messages[newest] ?? { role: "user" };
  return {
    model,
    prompt: userText(message),
    userMessage: textOf(message),
    messages,
    images: partsOf(message).flatMap((part) => part.image_url?.url ?? []),
    toolResults: messages.slice(newest + 1).flatMap((later) => (later.role === "tool" ? [textOf(later)] : [])),
    tools: tools.map((tool) => tool.function.name),
    signal,
  };
}
