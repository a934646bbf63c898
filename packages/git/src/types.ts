export interface Repository {
  /** The top folder of the owner's checkout. */
  readonly root: string;
  /** From the root down to the folder that was opened; "" at the root. */
  readonly prefix: string;
  /** The `.git` folder that all worktrees share. */
  readonly commonDir: string;
}

/** What the caller stores for a thread. */
export interface ThreadBranch {
  readonly name: string;
  /** The owner's commit that the branch began at. */
  readonly base: string;
  readonly worktree: string;
}

export interface Guards {
  /** `names` leads from the root of the repository down to the file. */
  whyPathIsBarred(names: readonly string[]): string | undefined;
  whyContentIsBarred(content: Buffer): string | undefined;
}

export interface Author {
  readonly name: string;
  readonly email: string;
}

export interface CommitOptions {
  /** For what a turn left uncommitted, and the title of a patch that joins several commits. */
  readonly message: string;
  /** Used when the repository has no identity of its own. */
  readonly author: Author;
  readonly guards: Guards;
}
