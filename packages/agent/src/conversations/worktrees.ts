import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  branchName,
  type CommitOptions,
  findObstacle,
  finishTurn,
  headOf,
  openRepository,
  prepareWorktree,
  type Repository,
  removeWorktree,
  type Setup,
} from "@mail/git";
import type { SessionRequest, WorktreeRules } from "../host.ts";
import type { Answer, Privacy } from "../replies/replies.ts";
import type { AgentSettings } from "../settings.ts";
import { messageOf, paragraphs } from "../text.ts";
import { commitGuards, privatePathsIn } from "./commit-guards.ts";
import type { Branch, Conversation } from "./conversation.ts";
import type { Conversations } from "./conversations.ts";
import * as wording from "./worktree-wording.ts";

const SETUP_MILLISECONDS = 15 * 60_000;
const MAX_PATCH_BYTES = 10 * 1024 * 1024;

/** What an answer says of the thread's branch. Call `onReported` once that answer is spooled. */
export interface WorkReport extends Pick<Answer, "patch" | "privateCopies"> {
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

/**
 * The branch and the worktree of each operator's thread. The branch lasts; the worktree comes and goes. We make it
 * ourselves, unless the host accepts only its own: then `prepare` asks for a "new" one, and `adopt` takes that over.
 */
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
    const repository = this.#repositoryOf(conversation);
    if (rules.folderFor) {
      const worktree = branch?.hasWorktree ? branch.worktree : join(rules.folderFor(workspace.path), key.slice(0, 16));
      const remark = await this.#checkOut(conversation, worktree, signal);
      return { worktree: { cwd: join(worktree, repository.prefix) }, remark };
    }
    // Such a host ties each of its worktrees to one session.
    if (branch?.hasWorktree && session && existsSync(branch.worktree)) {
      return { worktree: { cwd: session.cwd }, remark: await this.#checkOut(conversation, branch.worktree, signal) };
    }
    await this.remove(conversation);
    const name = this.#branchNameOf(conversation);
    const obstacle = await findObstacle(repository, name);
    if (obstacle) throw wording.refusalFor(obstacle, name);
    return { worktree: "new" };
  }

  /** Takes over the worktree that the host has just made. Gives a remark for the sender, if there is one. */
  async adopt(conversation: Conversation, worktree: string, signal: AbortSignal): Promise<string | undefined> {
    const { conversations } = this.#needs;
    // The host makes another worktree for each try, so neither a failure nor a crash may lose track of this one.
    conversations.update(conversation.key, { adopting: worktree });
    try {
      await conversations.commit();
      return await this.#checkOut(conversation, worktree, signal);
    } catch (error) {
      await this.remove({ ...conversation, adopting: worktree });
      throw error;
    }
  }

  /**
   * For a new session in a host's own worktree. It starts at the top, even when the workspace is a subfolder, and
   * before we could copy the owner's uncommitted instructions there.
   */
  directionsFor(conversation: Conversation): string | undefined {
    if (!this.appliesTo(conversation) || this.#needs.rules.folderFor) return undefined;
    const { prefix } = this.#repositoryOf(conversation);
    const instructions = conversation.branch?.carried?.filter((path) => path.endsWith(".md")) ?? [];
    return paragraphs(
      prefix !== "" && wording.workInSubfolder(prefix),
      instructions.length > 0 && wording.readInstructions(instructions),
    );
  }

  /** Commits what the agent left, and describes the branch if it has changed since the sender last heard of it. */
  async report(conversation: Conversation | undefined): Promise<WorkReport | undefined> {
    const branch = conversation?.branch;
    if (!conversation || !branch?.hasWorktree || !this.appliesTo(conversation)) return undefined;
    const privatePaths = privatePathsIn(this.#repositoryOf(conversation), this.#needs.privacy);
    const work = await this.#finishTurn(conversation, branch).catch((error) => {
      return { text: wording.notCommitted(branch.name, messageOf(error)) };
    });
    return { ...work, privateCopies: privatePaths.map((path) => join(branch.worktree, path)) };
  }

  /** Whether it has a worktree, in a workspace that is still in the settings. */
  hasWorktree({ workspace, branch, adopting }: Conversation): boolean {
    return Boolean(branch?.hasWorktree || adopting) && this.#needs.repositories.has(workspace.path);
  }

  /** A branch with changes stays. No turn may be using the conversation's session. */
  async remove(conversation: Conversation): Promise<void> {
    const { rules, conversations } = this.#needs;
    const { key, branch, session, adopting } = conversation;
    const repository = this.#repositoryOf(conversation);
    const options = this.#commitOptions(conversation);
    if (adopting) {
      // No commit has the id "HEAD", so the branch stays, whatever it holds.
      const unfinished = { name: this.#branchNameOf(conversation), worktree: adopting, base: "HEAD" };
      await removeWorktree(repository, unfinished, options);
      conversations.update(key, { adopting: undefined });
    }
    if (branch?.hasWorktree) {
      const outcome = await removeWorktree(repository, branch, options);
      conversations.update(key, { branch: outcome === "branch-kept" ? { ...branch, hasWorktree: false } : undefined });
    }
    if (session && !rules.folderFor) conversations.update(key, { session: undefined, lostSession: "lost" });
  }

  /** Puts the thread's branch into the worktree at this path. Gives a remark for the sender, if there is one. */
  async #checkOut(conversation: Conversation, worktree: string, signal: AbortSignal): Promise<string | undefined> {
    const { rules, conversations } = this.#needs;
    const { key, branch: earlier } = conversation;
    const name = this.#branchNameOf(conversation);
    const options = { name, worktree, base: earlier?.base, setup: this.#setup(), carry: rules.carry, signal };
    const prepared = await prepareWorktree(this.#repositoryOf(conversation), options);
    if (prepared.kind !== "ready") throw wording.refusalFor(prepared, name);

    const reported = earlier && !prepared.startedOver ? earlier.reported : prepared.branch.base;
    const branch = { ...prepared.branch, reported, carried: prepared.carried, hasWorktree: true };
    conversations.update(key, { branch, adopting: undefined });
    const hadWork = earlier !== undefined && earlier.reported !== earlier.base;
    return prepared.startedOver && hadWork ? wording.startedOver(name) : undefined;
  }

  async #finishTurn(conversation: Conversation, branch: Branch): Promise<WorkReport> {
    const repository = this.#repositoryOf(conversation);
    const options = { ...this.#commitOptions(conversation), since: branch.reported, maxBytes: MAX_PATCH_BYTES };
    const work = await finishTurn(repository, branch, options);
    const text = wording.aboutWork(work, branch.name);
    if (work.kind === "unchanged") return { text };

    const reported = await headOf(repository, branch);
    const onReported = () => this.#needs.conversations.update(conversation.key, { branch: { ...branch, reported } });
    if (work.patch.kind !== "patch") return { text, onReported };
    const { content } = work.patch;
    const mimeType = isUtf8(content) ? "text/plain; charset=utf-8" : "text/plain";
    const place = `the branch ${branch.name} in ${repository.root}`;
    return { text, onReported, patch: { name: wording.patchName(branch.name), mimeType, content, place } };
  }

  #repositoryOf({ workspace }: Conversation): Repository {
    const repository = this.#needs.repositories.get(workspace.path);
    if (!repository) throw new Error(`${workspace.path} is no longer one of the agent's workspaces`);
    return repository;
  }

  #titleOf({ subject }: Conversation): string {
    return wording.titleOf(this.#needs.privacy.secrets().redact(subject));
  }

  #branchNameOf(conversation: Conversation): string {
    return conversation.branch?.name ?? branchName(this.#titleOf(conversation), conversation.key);
  }

  #setup(): Setup | undefined {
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
    return {
      message: this.#titleOf(conversation),
      author: { name: settings.name, email: settings.address },
      guards: commitGuards(this.#repositoryOf(conversation), privacy, rules),
    };
  }
}
