import * as z from "zod";

const mailRef = z.object({ uid: z.number(), uidValidity: z.string() });

/** The files that one task brought, and the mails that they can be had from again. */
const fileSet = z.object({
  threadId: z.string(),
  /** The name of their private folder. */
  folder: z.string(),
  mails: z.array(mailRef),
  isSeries: z.boolean(),
  files: z.array(z.object({ name: z.string(), fileName: z.string(), size: z.number(), sha256: z.string() })),
});

const branch = z.object({
  name: z.string(),
  /** The owner's commit that the branch began at. */
  base: z.string(),
  worktree: z.string(),
  /** The commit that the sender was last told of. */
  reported: z.string(),
  /** The owner's uncommitted files that were copied into the worktree. */
  carried: z.array(z.string()).optional(),
  /** False once the idle worktree was removed. */
  hasWorktree: z.boolean(),
});

const session = z.object({
  id: z.string(),
  cwd: z.string(),
  /** It works in a worktree. */
  isolated: z.boolean(),
  /** A hash of the instructions that it was given. */
  instructions: z.string().optional(),
});

/** The lasting record of a thread. Its session and its worktree can be rebuilt from it. */
export const conversationSchema = z.object({
  /** The thread's id, or "shared" for the one conversation of `sessionScope: "single"`. */
  key: z.string(),
  sender: z.string(),
  subject: z.string(),
  /** The rights that it ran with. */
  rights: z.enum(["operator", "guest"]),
  /** Changes whenever it starts afresh, which puts its earlier mail out of the agent's reach. */
  chapter: z.string(),
  /** In epoch milliseconds. */
  usedAt: z.number(),
  /** The latest Message-IDs in the thread. */
  ids: z.array(z.string()),
  /** `name` is absent for `cwd`. */
  workspace: z.object({ name: z.string().optional(), path: z.string() }),
  /** Whether the agent has had a prompt in this chapter. */
  hasHistory: z.boolean(),
  session: session.optional(),
  /** Why its earlier session is gone. The next task gets the history, and its answer says so. */
  lostSession: z.enum(["lost", "full", "rights"]).optional(),
  /** How its last turn ended, if not with the agent's own last word. A running turn counts as interrupted. */
  cutShort: z.enum(["cancelled", "failed", "interrupted"]).optional(),
  /** Oldest first. */
  fileSets: z.array(fileSet),
  branch: branch.optional(),
  /** A worktree that the host has made, and that does not hold the branch yet. */
  adopting: z.string().optional(),
});

export type Conversation = Readonly<z.infer<typeof conversationSchema>>;
export type FileSet = z.infer<typeof fileSet>;
export type Branch = z.infer<typeof branch>;
export type Workspace = Conversation["workspace"];
