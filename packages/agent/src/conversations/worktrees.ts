import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import {
  branchName,
  type CommitOptions,
  finishTurn,
  headOf,
  openRepository,
  prepareWorktree,
  type Repository,
  removeWorktree,
} from "@mail/git";
import { holdsPrivateKey, whyPathIsSensitive } from "@mail/reply-content";
import type { SessionRequest, WorktreeRules } from "../host.ts";
import type { Answer, Privacy } from "../replies/replies.ts";
import type { AgentSettings } from "../settings.ts";
import { messageOf } from "../text.ts";
import type { Conversation } from "./conversation.ts";
import type { Conversations } from "./conversations.ts";
import * as wording from "./worktree-wording.ts";

const SETUP_MILLISECONDS = 15 * 60_000;
const MAX_PATCH_BYTES = 10 * 1024 * 1024;

/** What an answer says of the thread's branch. Call `onReported` once that answer is spooled. */
export interface WorkReport extends Pick<Answer, "patch"> {
  readonly text: string;
  onReported?(): void;
}

export interface Place {
  readonly worktree: SessionRequest["worktree"];
  /** For the sender. */
  readonly remark?: string;
}

interface Needs {
  readonly settings: Pick<AgentSettings, "name" | "address" | "isolation" | "worktreeSetup">;
  readonly rules: WorktreeRules;
  /** By workspace. */
  readonly repositories: ReadonlyMap<string, Repository>;
  readonly conversations: Conversations;
  readonly privacy: Privacy;
}

/** Rejects, with the cause, when isolation is asked for and a workspace is no repository. */
export async function openRepositories({ isolation, cwd, workspaces }: AgentSettings) {
  const repositories = new Map<string, Repository>();
  for (const folder of isolation === "worktree" ? [cwd, ...Object.values(workspaces)] : []) {
    try {
      repositories.set(folder, await openRepository(folder));
    } catch (cause) {
      throw new Error(`"isolation": "worktree" needs a git repository. ${messageOf(cause)}`, { cause });
    }
  }
  return repositories;
}

/** The branch and the worktree of each operator's thread. */
export class Worktrees {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  appliesTo({ rights }: Pick<Conversation, "rights">): boolean {
    return this.#needs.settings.isolation === "worktree" && rights === "operator";
  }

  /** Readies the place where the conversation's next turn works. Throws a `Refusal` when there can be none. */
  async prepare(conversation: Conversation, signal: AbortSignal): Promise<Place> {
    const { rules } = this.#needs;
    const { key, workspace, branch, session } = conversation;
    if (rules.folderFor) {
      const worktree = branch?.hasWorktree ? branch.worktree : join(rules.folderFor(workspace.path), key.slice(0, 16));
      const remark = await this.adopt(conversation, worktree, signal);
      return { worktree: { cwd: join(worktree, this.#repositoryOf(conversation).prefix) }, remark };
    }
    // Such a host ties each of its worktrees to one session.
    if (branch?.hasWorktree && session && existsSync(branch.worktree)) {
      return { worktree: { cwd: session.cwd }, remark: await this.adopt(conversation, branch.worktree, signal) };
    }
    await this.remove(conversation);
    return { worktree: "new" };
  }

  /** Puts the thread's branch into the worktree at this path. Gives a remark for the sender, if there is one. */
  async adopt(conversation: Conversation, worktree: string, signal: AbortSignal): Promise<string | undefined> {
    const { rules, conversations, privacy } = this.#needs;
    const { key, subject, branch: earlier } = conversation;
    const repository = this.#repositoryOf(conversation);
    const name = earlier?.name ?? branchName(privacy.secrets().redact(subject), key);
    const options = { name, worktree, base: earlier?.base, setup: this.#setup(), carry: rules.carry, signal };
    const prepared = await prepareWorktree(repository, options);
    if (prepared.kind !== "ready") {
      // A host would make another worktree for each try.
      if (!rules.folderFor && !earlier?.hasWorktree) await this.#remove(conversation, { name, worktree, base: "HEAD" });
      throw wording.refusalFor(prepared, name);
    }
    const reported = earlier && !prepared.startedOver ? earlier.reported : prepared.branch.base;
    conversations.update(key, { branch: { ...prepared.branch, reported, hasWorktree: true } });
    const hadWork = earlier !== undefined && earlier.reported !== earlier.base;
    return prepared.startedOver && hadWork ? wording.startedOver(name) : undefined;
  }

  /** Commits what the agent left, and describes the branch if it has changed since the sender last heard of it. */
  async report(conversation: Conversation | undefined): Promise<WorkReport | undefined> {
    const branch = conversation?.branch;
    if (!conversation || !branch?.hasWorktree || !this.appliesTo(conversation)) return undefined;
    const repository = this.#repositoryOf(conversation);
    try {
      const options = { ...this.#commitOptions(conversation), since: branch.reported, maxBytes: MAX_PATCH_BYTES };
      const work = await finishTurn(repository, branch, options);
      const text = wording.aboutWork(work, branch.name);
      if (work.kind === "unchanged") return { text };
      const reported = await headOf(repository, branch);
      const onReported = () => this.#needs.conversations.update(conversation.key, { branch: { ...branch, reported } });
      if (work.patch.kind !== "patch") return { text, onReported };
      const place = `the branch ${branch.name} in ${repository.root}`;
      const patch = {
        name: wording.patchName(branch.name),
        mimeType: "text/plain",
        content: work.patch.content,
        place,
      };
      return { text, patch, onReported };
    } catch (error) {
      return { text: wording.notCommitted(branch.name, messageOf(error)) };
    }
  }

  /** A branch with changes stays. The conversation's session must be closed. */
  async remove(conversation: Conversation): Promise<void> {
    const { rules, conversations } = this.#needs;
    const { key, branch, session } = conversation;
    const isGone = branch?.hasWorktree && (await this.#remove(conversation, branch)) === "branch-removed";
    conversations.update(key, {
      branch: branch && !isGone ? { ...branch, hasWorktree: false } : undefined,
      session: rules.folderFor ? session : undefined,
    });
  }

  /** Whether the workspace is still in the settings. */
  hasRepository({ workspace }: Conversation): boolean {
    return this.#needs.repositories.has(workspace.path);
  }

  #remove(conversation: Conversation, branch: { name: string; worktree: string; base: string }) {
    return removeWorktree(this.#repositoryOf(conversation), branch, this.#commitOptions(conversation));
  }

  #repositoryOf({ workspace }: Conversation): Repository {
    const repository = this.#needs.repositories.get(workspace.path);
    if (!repository) throw new Error(`${workspace.path} is no longer one of the agent's workspaces`);
    return repository;
  }

  #setup() {
    const { settings, privacy } = this.#needs;
    if (!settings.worktreeSetup) return undefined;
    const secrets = privacy.secrets();
    const harmless = Object.entries(process.env).filter(([, value = ""]) => secrets.redact(value) === value);
    return {
      command: settings.worktreeSetup,
      env: Object.fromEntries(harmless),
      timeoutMilliseconds: SETUP_MILLISECONDS,
    };
  }

  #commitOptions(conversation: Conversation): CommitOptions {
    const { settings, rules, privacy } = this.#needs;
    const { root } = this.#repositoryOf(conversation);
    const secrets = privacy.secrets();
    const privatePaths = privacy.privatePaths();
    function whyPathIsBarred(names: readonly string[]): string | undefined {
      const path = join(root, ...names);
      const isInRepository = (barred: string) => barred.startsWith(`${root}${sep}`);
      const isPrivate = privatePaths.some(
        (barred) => isInRepository(barred) && `${path}${sep}`.startsWith(`${barred}${sep}`),
      );
      if (isPrivate || rules.isSettings(names)) return "it is one of the agent's private files";
      return whyPathIsSensitive(names);
    }
    function whyContentIsBarred(content: Buffer): string | undefined {
      if (holdsPrivateKey(content)) return "it holds a private key";
      return secrets.foundIn(content) ? "it holds a password or token" : undefined;
    }
    return {
      message: secrets.redact(conversation.subject) || "Work on a mailed task",
      author: { name: settings.name, email: settings.address },
      guards: { whyPathIsBarred, whyContentIsBarred },
      carry: rules.carry,
    };
  }
}
