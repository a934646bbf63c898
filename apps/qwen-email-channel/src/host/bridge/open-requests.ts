import type { RequestPermissionRequest } from "@mail/acp";
import type { SessionEvent } from "@mail/agent";
import type { ChannelAgentBridge, PermissionResolvedEvent } from "@qwen-code/channel-base";
import { type QwenResponse, qwenRequest } from "../requests.ts";
import type { Transcript } from "./transcript.ts";

export const CANCELLED: QwenResponse = { outcome: { outcome: "cancelled" } };

/** The requests of one session that the agent still waits for. */
export class OpenRequests {
  readonly #bridge: ChannelAgentBridge;
  readonly #transcript: Transcript;
  readonly #onEvent: (event: SessionEvent) => void;
  readonly #requests = new Map<string, RequestPermissionRequest>();

  constructor(bridge: ChannelAgentBridge, transcript: Transcript, onEvent: (event: SessionEvent) => void) {
    this.#bridge = bridge;
    this.#transcript = transcript;
    this.#onEvent = onEvent;
  }

  add(id: string, request: RequestPermissionRequest, cwd: string): void {
    this.#requests.set(id, request);
    this.#transcript.endMessage();
    this.#onEvent({
      kind: "request",
      request: qwenRequest(id, request, (response) => this.#respond(id, response), cwd),
    });
  }

  /** It lapsed, its turn was cancelled, or another client of the daemon answered it. */
  resolved({ requestId: id, outcome }: PermissionResolvedEvent): void {
    const request = this.#requests.get(id);
    if (!request) return;
    this.#requests.delete(id);
    this.#onEvent({ kind: "request-ended", id, answeredElsewhere: outcome?.outcome === "selected" });
    if (outcome) this.#transcript.answered(request, { outcome });
  }

  /** For when the host may never say that they have ended. */
  endAll(): void {
    for (const requestId of this.#requests.keys()) this.resolved({ requestId });
  }

  async #respond(id: string, response: QwenResponse): Promise<boolean> {
    const request = this.#requests.get(id);
    if (!request) return false;
    this.#requests.delete(id);
    this.#transcript.answered(request, response);
    return (await this.#bridge.respondToPermission?.(id, response).catch(() => false)) ?? false;
  }
}
