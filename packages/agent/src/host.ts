// All that the engine knows of an agent. A host needs only `open`, and its sessions only `run` and `close`.

/** An operator may approve tools. A guest is any other admitted sender. */
export type Rights = "operator" | "guest";

/** One sender's mail thread. */
export interface ThreadRef {
  readonly sender: string;
  readonly threadId: string;
}

export interface AgentHost {
  /** Never rejects. The engine has at most one session open for a conversation. */
  open(request: SessionRequest): Promise<Opening>;
  /** The agent's own slash commands, without the slash. Empty while they are unknown. */
  commandNames?(): readonly string[];
  /** Commands that the host answers without a turn, by their name. */
  readonly commands?: Readonly<Record<string, HostCommand>>;
  /** The jobs that are scheduled in a thread, one line each. */
  scheduledJobs?(thread: ThreadRef): Promise<string[]>;
  /** The thread was cleared. For a host that can find a thread's earlier session without `resume`. */
  forget?(thread: ThreadRef): void;
  readonly worktrees?: WorktreeRules;
}

export interface HostCommand {
  /** Its line in `/help`. One named "status" needs none: its output opens the engine's own `/status`. */
  readonly help?: string;
  /** It takes the mail's text, may have effects, and is for operators. Any other stands alone on its line. */
  readonly takesText?: boolean;
  run(thread: ThreadRef, context: { readonly text: string; readonly hasConversation: boolean }): Promise<string>;
}

/** How a host gets on with a git worktree for each thread. */
export interface WorktreeRules {
  /** The folder in which the engine makes a workspace's worktrees. Absent when the host accepts only its own. */
  folderFor?(workspace: string): string;
  /** The agent's own files in a workspace. They are copied into each worktree, and never committed. */
  readonly carry: readonly string[];
  /** Whether a path, as its names from the repository's root down, holds the agent's settings. */
  isSettings(names: readonly string[]): boolean;
}

export interface SessionRequest {
  readonly thread: ThreadRef;
  readonly rights: Rights;
  /** The owner's folder. The agent works in it, unless there is a `worktree`. */
  readonly workspace: string;
  /** The folder to work in instead. "new" asks a host that accepts only its own worktrees to make one. */
  readonly worktree?: "new" | { readonly cwd: string };
  /** The id of an earlier session, to go on with its history. */
  readonly resume?: string;
  /** Nobody waits for the opening any more. */
  readonly signal: AbortSignal;
  /** Gets all of the session's events, during its turns and between them, until it is closed. */
  onEvent(event: SessionEvent): void;
}

export type Opening =
  | { readonly kind: "open"; readonly session: AgentSession }
  /** The session in `resume` cannot be loaded. The engine starts a fresh one. */
  | { readonly kind: "lost"; readonly reason: string }
  /** No session can be had now, as at a cap or while the agent restarts. The task waits. */
  | { readonly kind: "unavailable"; readonly reason: string }
  /** Waiting would not help, as when a guest cannot be confined. The task does not run. */
  | { readonly kind: "refused"; readonly reason: string };

export interface AgentSession {
  readonly id: string;
  /** The folder that the agent works in. */
  readonly cwd: string;
  /** The root of the worktree, when the host made it. */
  readonly worktree?: string;
  /**
   * Gives the agent the prompt at once, so the engine saves its claim first. Never rejects, and settles even when the
   * agent dies. Aborting `signal` cancels the turn; the session is ready for another prompt when this resolves.
   */
  run(prompt: Prompt, signal: AbortSignal): Promise<TurnEnd>;
  /** Asks about the session's work without disturbing it. */
  askAside?(question: string): Promise<string | undefined>;
  /** Resolves when `commandNames` holds what this session's agent has. */
  commandsListed?(): Promise<void>;
  /** Frees the session, and keeps its history for `resume`. Never rejects. */
  close(): Promise<void>;
}

export interface Prompt {
  /** It names the path of each file that is no image. */
  readonly text: string;
  readonly images: readonly { readonly mimeType: string; readonly base64: string }[];
}

export type TurnEnd =
  /** The agent has finished, perhaps because a request was denied or lapsed. */
  | { readonly kind: "done" }
  | { readonly kind: "cancelled" }
  /** `contextFull` says that the session has outgrown the model's context, so that no further turn can work. */
  | { readonly kind: "failed"; readonly cause: string; readonly contextFull?: boolean };

export type SessionEvent =
  /** One whole message of the agent's. It comes before the step or request that follows it, and before the turn's end. */
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "step"; readonly step: Step }
  | { readonly kind: "request"; readonly request: AgentRequest }
  /** The agent no longer waits for a request that the engine did not answer. */
  | { readonly kind: "request-ended"; readonly id: string; readonly answeredElsewhere: boolean }
  /** Work that goes on after the turn, such as a server or a subagent. The session stays open for it. */
  | { readonly kind: "background-started"; readonly id: string; readonly label: string }
  /** `text` is the agent's whole report on it. It may come for work whose start was never announced. */
  | { readonly kind: "background-ended"; readonly id: string; readonly text: string }
  /** The session is gone with its agent. It may still be resumed. */
  | { readonly kind: "died" };

/** One tool call. It is announced when it begins to run, which is after any approval, and again when it has ended. */
export interface Step {
  readonly id: string;
  readonly action: "read" | "edit" | "command" | "other";
  /** The file's path, the command line, or a title. */
  readonly subject: string;
  /** A call that was denied or blocked ends as "skipped", and one that ran and went wrong as "failed". */
  readonly status: "running" | "done" | "failed" | "skipped";
}

export type AgentRequest = PermissionRequest | QuestionRequest;

export interface ToolCall {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
}

export interface PermissionRequest {
  /** A plan asks for leave to begin the work, and `details` holds its text. */
  readonly kind: "permission" | "plan";
  readonly id: string;
  readonly call: ToolCall;
  /** One line: the command, or the tool and its file. */
  readonly title: string;
  /** The exact command or change, in blocks of text. */
  readonly details: readonly string[];
  /** The absolute path, when the call does nothing but read that one file. */
  readonly reads?: string;
  /** What "always" saves and where, as a clause such as "saves the rule X in Y". Absent when it is not on offer. */
  readonly always?: string;
  /** False when the agent no longer waits. "cancel" withdraws the request without an answer. */
  respond(decision: "once" | "always" | "deny" | "cancel"): Promise<boolean>;
}

export interface Question {
  readonly question: string;
  readonly options: readonly { readonly label: string; readonly description: string }[];
  readonly multiSelect?: boolean;
}

export interface QuestionRequest {
  readonly kind: "question";
  readonly id: string;
  readonly questions: readonly Question[];
  /** One answer for each question, in their order. False when the agent no longer waits. */
  respond(answers: readonly string[] | "deny" | "cancel"): Promise<boolean>;
}
