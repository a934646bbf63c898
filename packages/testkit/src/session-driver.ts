import { randomUUID } from "node:crypto";
import { waitUntil } from "./support.ts";

// These types repeat a little of @mail/agent's, because that package's own tests depend on this one.

interface Request {
  readonly kind: string;
  readonly details?: readonly string[];
  respond(answer: unknown): Promise<boolean>;
}

interface SessionEvent {
  readonly kind: string;
  readonly text?: string;
  readonly step?: object;
  readonly request?: Request;
}

interface TurnEnd {
  readonly kind: string;
  readonly contextFull?: boolean;
}

interface Session {
  readonly id: string;
  readonly cwd: string;
  run(prompt: { text: string; images: [] }, signal: AbortSignal): Promise<TurnEnd>;
  close(): Promise<void>;
}

export interface HostUnderTest {
  open(request: object): Promise<{ readonly kind: string; readonly reason?: string; readonly session?: Session }>;
}

export interface DrivenSession {
  readonly session: Session;
  readonly events: SessionEvent[];
  run(text: string, signal?: AbortSignal): Promise<TurnEnd>;
  /** Waits for the next request that it has not given yet. */
  request(): Promise<Request>;
  texts(): string[];
  steps(): object[];
}

const OPEN_WAIT_MILLISECONDS = 90_000;

/** Opens a session as the engine does, waiting while none can be had. Any other opening is the `cause` of an error. */
export async function openSession(
  host: HostUnderTest,
  options: { workspace: string; resume?: string; rights?: "operator" | "guest" },
): Promise<DrivenSession> {
  const events: SessionEvent[] = [];
  const request = {
    thread: { sender: "alice@example.com", threadId: randomUUID() },
    rights: "operator",
    signal: new AbortController().signal,
    onEvent: (event: SessionEvent) => events.push(event),
    ...options,
  };
  const opening = await waitUntil(async () => {
    const attempt = await host.open(request);
    return attempt.kind !== "unavailable" && attempt;
  }, OPEN_WAIT_MILLISECONDS);
  const { session } = opening;
  if (!session) throw new Error(`The opening was ${opening.kind}: ${opening.reason}`, { cause: opening });

  let requestsGiven = 0;
  return {
    session,
    events,
    run: (text, signal = new AbortController().signal) => session.run({ text, images: [] }, signal),
    request() {
      const index = requestsGiven++;
      return waitUntil(() => events.flatMap((event) => event.request ?? [])[index]);
    },
    texts: () => events.flatMap((event) => event.text ?? []),
    steps: () => events.flatMap((event) => event.step ?? []),
  };
}
